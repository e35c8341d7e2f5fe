import io

import pytest
from pypdf import PdfReader

from decks.pdf.proxies import Proxy, draw_proxies
from decks.pdf.registration import RegistrationSheet, draw_registration
from decks.pdf.writer import PdfWriter
from decks.services.decks import create_deck
from games.core.schema import CardFace
from tests.fixtures.people import client_for

MM = 72 / 25.4


def pages_of(data):
    return PdfReader(io.BytesIO(data)).pages


def text_of(data):
    return "\n".join(page.extract_text() for page in pages_of(data))


@pytest.mark.parametrize(("paper", "width"), [("a4", 210), ("letter", 215.9)])
def test_proxies_are_of_real_size_and_nine_to_a_page(deck, ana, paper, width):
    data = client_for(ana).get(f"/decks/{deck.pk}/proxies.pdf?paper={paper}").content
    pages = pages_of(data)
    assert [page.get_contents().get_data().count(b" Do") for page in pages] == [9, 9, 7]
    assert pages[0].mediabox.width / MM == pytest.approx(width, abs=0.01)
    for card in pages[0]["/Resources"]["/XObject"].values():
        assert [side / MM for side in card["/BBox"][2:]] == pytest.approx([63, 88], abs=0.01)
    assert "Deal 2 damage to target creature." in text_of(data)


def test_only_the_ticked_cards_are_printed_and_too_many_are_refused(examples, ana):
    deck, client = create_deck(examples, "", "1 Spark\n300 Unmake", by=ana).deck, client_for(ana)
    text = text_of(client.get(f"/decks/{deck.pk}/proxies.pdf?only=1&card=spark").content)
    assert ("Spark" in text, "Unmake" in text) == (True, False)
    assert "270 at most" in client.get(f"/decks/{deck.pk}/proxies.pdf", follow=True).text


def test_the_registration_sheet_has_the_player_the_list_and_the_verdict(deck, ana):
    text = text_of(client_for(ana).get(f"/decks/{deck.pk}/registration.pdf?event=<b>(Cup").content)
    for words in ["Ana", "<b>(Cup", "Deck: 25 cards", "Legal in Tournament", *deck.latest.names()]:
        assert words in text


def test_a_long_list_runs_on_to_more_pages_and_loses_no_card():
    cards = [(1, f"Card {number}.") for number in range(150)]
    text = text_of(
        draw_registration(PdfWriter("", "a4", []), RegistrationSheet("G", {}, {"Deck": cards}, ""))
    )
    assert [name for _, name in cards if name not in text] == []


def test_a_letter_that_no_font_has_is_named_and_never_dropped():
    text = text_of(draw_proxies(PdfWriter("", "a4", []), [Proxy("Séance 火", CardFace())]))
    assert "Séance" in text
    assert "[U+706B]" in text
