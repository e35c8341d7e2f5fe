import gzip
import io
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from decks.pdf.proxies import Proxy, draw_proxies
from decks.pdf.writer import PdfWriter
from games.core.cards import CardData
from games.core.schema import CardFace
from games.registry import all_games, get_game
from hall.art.addresses import card_art, read_code
from hall.art.choosing import CardWords, choose_art, subject_word
from hall.art.colours import COLOURS, PALETTES
from hall.art.icons import CREDIT, icons
from hall.art.playing_cards import PlayingCard
from hall.art.scenery import SCENERIES
from hall.art.vendor import needed_icons
from hall.art.vocabulary import read_lines, settings, subjects
from hall.templatetags.hall import card_face

pytestmark = pytest.mark.once


def art_at(address):
    return read_code(address.removeprefix("/art/").partition(".svg")[0])


@pytest.mark.parametrize(
    ("name", "type_line", "word"),
    [
        ("Marsh Adder", "Creature · Beast", "adder"),
        ("Adder Fang", "Equipment", "fang"),
        ("Gold Coffer", "Item", "coffer"),
        ("Staff of Embers", "Armament", "staff"),
        ("Mother of Adders", "Creature", "adder"),
        ("Frostwolves", "Creature", "wolf"),
        ("DRÁGON", "Creature", "dragon"),
        ("Observant Ulg", "Creature · Goblin", "goblin"),
        ("Ледяной волк", "Entity · Human Archer", "archer"),
        ("Xqzzt", "Spell", "spell"),
        ("火", "", "creature"),
    ],
)
def test_the_subject_comes_from_the_name_then_the_species_then_the_type(name, type_line, word):
    assert subject_word(CardWords.of(CardData(name=name), CardFace(type_line=type_line))) == word


def test_a_names_other_words_set_the_scene_before_its_faction_does():
    art = choose_art(CardData(name="Bronze Marsh Owl of the Lantern"), CardFace(tint="norse"))
    assert (art.colour, art.palette, art.scenery) == ("bronze", "fen", "marsh")
    assert art.emblem in subjects()["lantern"].icons
    assert choose_art(CardData(name="Ulg"), CardFace(tint="egyptian")).scenery in (
        "pyramids",
        "dunes",
    )


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_each_sample_has_a_picture_of_its_own(game):
    cards = {card.name: card for card, _ in game.samples.printings}.values()
    pictures = {art_at(card_art(game, card)).for_screen() for card in cards}
    assert len(pictures) == len(cards)
    assert all(len(ElementTree.fromstring(picture)) > 1 for picture in pictures)


def test_challenges_cards_are_playing_cards_with_a_pip_for_each_point():
    game = get_game("challenge")
    drawn = {card.name: art_at(card_art(game, card)) for card, _ in game.samples.printings}
    assert drawn["QS"] == PlayingCard("queen", "spades")
    assert drawn["Imp"] == PlayingCard("joker", "dark")
    for number in range(2, 11):
        assert drawn[f"{number}H"].for_screen().count(icons()["hearts"]) == number


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
@pytest.mark.parametrize("name", ["", "<script>zzz</script>", "\ud800", "wolf" * 5000], ids=len)
def test_any_name_has_art_that_holds_none_of_it(game, name):
    for card in (CardData(name=name), game.schema.card_type(name=name)):
        assert "zzz" not in art_at(card_art(game.key, card)).for_screen()


def test_art_is_served_compressed_and_for_good_with_no_session_or_query(client, settings):
    # The test has no database, so a query would fail it.
    client.cookies[settings.SESSION_COOKIE_NAME] = "a" * 32
    address = card_art("mythrel", CardData(name="Marsh Adder"))
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.content).decode() == art_at(address).for_screen()
    assert response["Content-Type"] == "image/svg+xml"
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    assert response["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("place", range(7))
@pytest.mark.parametrize("odd", ["zzz", "", "65536", "-1", "07"])
def test_an_address_with_any_part_that_is_not_ours_names_nothing(place, odd):
    parts = ["snake", "leaf", "fen", "marsh", "owl", "gold", "7"]
    assert read_code("_".join(parts))
    parts[place] = odd
    assert read_code("_".join(parts)) is None


def test_unknown_art_is_not_found(client, db):
    assert client.get("/art/11_hearts.svg").status_code == 404


def test_a_face_shows_art_unless_the_card_has_a_picture():
    game = get_game("mythrel")
    card = game.samples.printings[0][0]
    assert card_art(game, card) in card_face(game, card)
    assert "/art/" not in card_face(game, card, image="/picture.webp")


def test_the_lists_name_only_what_there_is_and_no_icon_is_spare():
    assert needed_icons() == icons().keys()
    words = [word for _, (line, _, _) in read_lines("subjects.txt") for word in line]
    assert sorted(words) == sorted(subjects())
    assert {colour for each in subjects().values() for colour in each.colours} <= COLOURS.keys()
    known = {"palettes": PALETTES, "sceneries": SCENERIES, "colours": COLOURS}
    for section, lines in settings().items():
        assert set().union(*lines.values()) <= known[section.split()[0]].keys()


def test_a_proxys_art_is_drawn_in_vectors_with_its_credit():
    def page(*arts):
        proxies = [Proxy("Card", CardFace(), art=art) for art in arts]
        return PdfReader(io.BytesIO(draw_proxies(PdfWriter("", "a4"), proxies))).pages[0]

    scene = choose_art(CardData(name="Archive Owl"), CardFace())
    drawn, bare = page(scene, PlayingCard("king", "clubs")), page(None, None)
    assert drawn.extract_text().count(CREDIT) == 2
    assert not drawn.images
    curves = [each.get_contents().get_data().count(b" c") for each in (drawn, bare)]
    assert curves[0] > curves[1] + 100
