"""What the boards show, without a browser."""

import re
from contextlib import suppress
from html import unescape
from random import Random

import pytest
from django.conf import settings

from accounts.actors import SYSTEM
from cards.services.editing import save_card
from games.core.errors import MoveRefusal
from games.core.events import EVERYONE
from games.core.history import replay_steps
from games.core.simulation import random_move
from games.core.views import SPECTATOR, build_view
from games.registry import all_games, get_game
from matches.board.name_fit import fit_name
from matches.templatetags.boards import board
from tests.cards.making import bring, in_set, picture, rename
from tests.fixtures.boards import crowded, dealt, draw
from tests.games.battlegrounds.table import Table
from tests.games.scripted_game import ScriptedGame
from tests.games.test_overrides import random_override

pytestmark = pytest.mark.django_db

SPRITE = (settings.BASE_DIR / "static/vendor/game-icons/marks.svg").read_text()


def heard(game, name, viewer=SPECTATOR):
    """What a screen reader says of the first piece or player of this name."""
    html = draw(game.referee, viewer=viewer)
    tag = re.search(f'<button[^>]* data-name="{name}"[^>]*>', html)[0]
    return [unescape(words) for words in re.findall(r'aria-(?:label|description)="([^"]*)"', tag)]


def mythrel(*cards):
    """A table at which Ana has the mana for these cards, each a name, a type and a text."""
    columns = {"creature": {"attack": "2", "defense": "3"}, "spell": {}}
    read = get_game("mythrel").schema.read
    made = [
        read({"name": n, "type": t, "text": text, "cost": "1", **columns[t]})
        for n, t, text in cards
    ]
    game = ScriptedGame("mythrel", cards=made)
    return game.play("Ana: keep", "Ben: keep", "Ana: adjust Ana -> mana 10")


@pytest.mark.parametrize(
    ("key", "seats", "options"),
    [
        ("mythrel", 2, {}),
        ("battlegrounds", 3, {}),
        ("myth", 4, {}),
        ("challenge", 4, {"sour_joker": "on", "teams": "on"}),
        ("mon", 2, {"silhouette_truce": "on", "dark_bonus": "on"}),
    ],
)
def test_a_spectator_sees_every_card_in_play_and_no_hidden_one(key, seats, options):
    referee, random = dealt(key, seats, **options), Random(1)
    rules, state = referee.rules, referee.state
    while not state.outcome and len(referee.steps) < 120:
        referee.make(random_move(rules, state, random))
        html = draw(referee, viewer=SPECTATOR)
        drawn = [state.pieces[int(id)] for id in re.findall(r'id="piece-(\d+)"', html)]
        assert len(drawn) == len(set(drawn))
        assert {p for seat in state.seats for p in rules.in_play(state, seat.id)} <= set(drawn)
        assert all(piece.audience & SPECTATOR for piece in drawn)
        assert all(f'id="{icon}"' in SPRITE for icon in set(re.findall(r"marks[.\w]*#(\w+)", html)))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_an_overruled_position_is_drawn_alike_at_the_table_and_in_its_replay(game):
    referee, random = dealt(game.key, seed=1), Random(1)
    for _ in range(40):
        if not referee.state.outcome:
            referee.make(random_move(game.rules, referee.state, random))
        with suppress(MoveRefusal):
            referee.submit(f"Ana: {random_override(game.rules, referee.state, random)}")
        replayed = replay_steps(referee.state.setup, referee.steps)
        view = build_view(game.rules, replayed, EVERYONE)
        assert board(game, view, 0) == draw(referee, viewer=EVERYONE)


def test_a_piece_tells_each_change_with_its_source_and_how_long_it_lasts():
    game = mythrel(
        ("Ox", "creature", ""),
        ("Drum", "creature", "Your other creatures get +1/+0."),
        ("Rage", "spell", "Target creature gets +2/+0 until end of turn."),
    )
    game.play(
        "Ana: play Ox", "Ana: play Drum", "Ana: play Rage -> Ox", "Ana: adjust Ox -> damage 1"
    )
    label, description = heard(game, "Ox")
    assert label == "Ox, attack 5 (printed 2), defense 2 (printed 3), Asleep"
    assert "+2 attack: From Rage, until this turn ends." in description
    assert "+1 attack: From Drum, while it is in play." in description
    assert "1 damage: It has 2 left of 3." in description
    assert heard(game, "Drum")[0] == "Drum, attack 2, defense 3, Asleep"
    assert draw(game.referee).count('class="stat bottom-left up"') == 1


def test_bonuses_that_add_up_name_all_of_their_sources():
    spells = [(name, "spell", "Target creature gets +1/+0.") for name in ("Oats", "Hay")]
    game = mythrel(("Ox", "creature", ""), *spells)
    game.play("Ana: play Ox", "Ana: play Oats -> Ox", "Ana: play Hay -> Ox")
    assert "+2 attack: From Oats and Hay." in heard(game, "Ox")[1]


def test_a_card_in_a_hand_shows_what_it_costs_now():
    game = mythrel(("Ox", "creature", ""), ("Market", "creature", "Your creatures cost 1 less."))
    game.play("Ana: play Ox", "Ana: move Ox from Ana/field -> Ana/hand", "Ana: play Market")
    assert heard(game, "Ox", EVERYONE)[0].startswith("Ox, cost 0 (printed 1),")


def test_an_entity_and_its_armament_name_each_other():
    game = Table(ana=["Elite Succubus"])
    game.play("Ana: move Wolfskull Axe from Ana/deck -> Ana/field")
    game.play("Ana: force equip Wolfskull Axe -> Elite Succubus")
    assert heard(game, "Wolfskull Axe")[0].endswith("Wielded by Elite Succubus")
    label, description = heard(game, "Elite Succubus")
    assert label.endswith("Armed")
    assert "Armed: Wolfskull Axe" in description


def test_the_chain_and_the_ladder_are_on_the_board():
    game = Table(ana=["Elite Succubus"], ben=["Levy Spearman"], live=True)
    game.play("Ana: attack Elite Succubus -> Levy Spearman")
    assert "Ana’s Elite Succubus attacks Levy Spearman for" in draw(game.referee)
    assert "Under attack" in heard(game, "Levy Spearman")[0]
    assert "Entities guard Ben" in heard(game, "Ben")[1]


def test_myth_names_the_source_of_a_bonus_and_the_leader_of_a_pantheon():
    game = ScriptedGame("myth").play("Ana: play Argonaut", "Ben: play Tyr", "Ana: play Prometheus")
    assert "+3: From Prometheus." in heard(game, "Argonaut")[1]
    assert 'data-ref="Zeus"' in draw(game.referee)


@pytest.mark.parametrize(
    ("seats", "table", "named"),
    [
        (2, False, ["Ben", "You"]),
        (4, False, ["Ben’s team", "Your team"]),
        (2, True, ["Ben", "Ana"]),
    ],
)
def test_myths_forecast_says_you_to_a_player_with_a_screen_of_their_own(seats, table, named):
    html = draw(dealt("myth", seats, names=("Ana", "Ben", "Cy", "Di")), table=table)
    assert re.findall(r"<span>([^<]*)</span> would take", html) == named


def test_a_playing_card_has_its_pips_and_is_spoken_in_words():
    game = ScriptedGame("challenge").play("Ana: play 7S")
    assert heard(game, "7S")[0] == "7S, 7 of spades"
    assert re.search('<svg class="pips".*?</svg>', draw(game.referee))[0].count("<use") == 7


def test_mon_shows_the_sums_of_a_battle_and_who_won_the_last():
    game = ScriptedGame("mon").play("Ana: attack candle Lonar")
    assert "Lonar" not in draw(game.referee, table=True)
    assert "Ana attacks: candle against humour" in draw(game.referee, table=True)
    game.play("Ben: defend Silver", "Ana: roll Ulg")
    lonar = game.state.cards["Lonar"]
    assert f"= <b>{lonar.candle + 1}</b>" in draw(game.referee, table=True)
    assert "Last battle: Ben won" in draw(game.play("Ben: roll Donolen").referee)


def test_a_board_says_when_it_shows_sample_cards():
    game = ScriptedGame("myth")
    assert "unofficial sample" not in draw(game.referee)
    assert "unofficial sample cards" in draw(game.play("Ana: play Ares").referee)


def test_a_board_among_others_has_no_ids():
    referee = crowded("battlegrounds")
    view = build_view(referee.rules, referee.state, EVERYONE)
    assert " id=" not in board(referee.game, view, 0, ids=False)


def test_names_stay_text():
    game = mythrel(('<i a="b">', "creature", "")).play('Ana: play "<i a=""b"">"')
    assert "<i a=" not in draw(game.referee)
    assert "&lt;i a=" in draw(game.referee)


def test_an_uploaded_picture_replaces_the_art_at_one_query_a_board(django_assert_num_queries):
    bring("name,type,cost,attack,defense\nOx,creature,1,2,3")
    game, ox = mythrel(("Ox", "creature", "")).play("Ana: play Ox"), in_set("Ox")
    assert "/art-" not in draw(game.referee)
    image = picture((300, 400))
    save_card(ox.printing.set_id, ox.cells, printing_id=ox.printing.pk, image=image, by=SYSTEM)
    rename("Ox", "Aurochs")
    assert re.search(r'class="art">\s*<img src="[^"]*/art-', draw(game.referee))
    with django_assert_num_queries(1):
        draw(game.referee)


@pytest.mark.parametrize(
    ("name", "narrow", "low"),
    [("Ox", 1, 1), ("Obsidian-Wing", 2, 2), ("Marlessa, Empress of Night", 3, 2), ("W" * 99, 3, 3)],
)
def test_a_name_takes_the_lines_that_let_it_be_largest(name, narrow, low):
    assert [fit.lines for fit in fit_name(name)] == [narrow, low]
