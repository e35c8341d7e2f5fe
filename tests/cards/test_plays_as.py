"""What editors are shown of a card's reading, and the wording that they may give in its place."""

from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from accounts.actors import SYSTEM
from cards.automation import explain
from cards.exporting import FILE_KINDS, export_set
from cards.services.editing import save_card
from cards.vocabulary import cached_vocabulary
from decks.models import Notice
from decks.services.decks import create_deck
from tests.cards.making import MYTHREL, bring, card, counts, in_set, names, rows_of, set_of
from tests.fixtures.people import api_for, client_for

GERMAN, JAPANESE = "Ziehe zwei Karten.", "カードを１枚引く。"
SHEET = f"""\
name,type,cost,text,Plays as
Einsicht,spell,2,{GERMAN},Draw two cards.
洞察,spell,1,{JAPANESE},Draw a card.
"""


def explained(text, **cells):
    words = cached_vocabulary(MYTHREL)
    plain = MYTHREL.schema.read_columns({"name": "Try", "type": "spell", "text": text, **cells})
    return explain(MYTHREL, words.read(plain), words)


def page_of(name, actor=None):
    return client_for(actor).get(f"/cards/{in_set(name).printing.card_id}/").text


def test_a_card_keeps_its_understood_sentences_and_is_offered_a_wording_for_the_rest(db):
    understood, [unread], _ = explained("Draw a card.\nDestroy target\ncreture.")
    assert understood == ["Draw a card."]
    assert (unread.before, unread.word, unread.after) == ("Destroy target ", "creture", ".")
    assert unread.reworded == "Draw a card.\nDestroy target creature."


def test_a_wording_that_is_nothing_like_the_sentence_is_only_an_example(db):
    [unread] = explained("Whoever sings the loudest picks a colour for everybody.").unread
    assert (explained(unread.nearest).unread, unread.reworded) == ([], "")
    assert unread.nearest


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("Draw a a card.", "Draw a "),
        ("Draw to a card to it.", "Draw "),
        ("Draw a card card.", "Draw a card "),
    ],
)
def test_of_a_word_that_stands_twice_the_one_that_stopped_the_reading_is_marked(db, text, before):
    assert explained(text).unread[0].before == before


def test_the_card_page_and_the_api_say_the_same(db, client):
    bring("name,type,text\nPeek,spell,Draw a card. Destroy target <b>creture.")
    page = page_of("Peek")
    assert "Partly manual" in page
    assert "<li>Draw a card.</li>" in page
    assert "Destroy target <mark>&lt;</mark>b&gt;creture." in page
    data = client.get(f"/api/v1/cards/{in_set('Peek').printing.card_id}/").json()
    [unread] = data["unread"]
    assert (data["plays_as"], unread["word"], unread["start"]) == ("Draw a card.", "<", 15)
    assert f"<q>{unread['nearest']}</q>" in page


def test_the_printed_text_stays_in_any_language_and_the_editors_wording_is_played(db):
    summary = bring(SHEET)
    assert summary.plays_as == {"Einsicht": "Draw two cards.", "洞察": "Draw a card."}
    assert (summary.manual, card("Einsicht").text, card("洞察").text) == ([], GERMAN, JAPANESE)
    assert JAPANESE in page_of("洞察")
    assert (names("o:ziehe"), names("plays_as:two")) == (["Einsicht"], ["Einsicht"])


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_an_export_carries_it(db, kind):
    bring(SHEET, draft=True)
    data = export_set(set_of(), kind).content
    assert counts(bring(data)) == (0, 0, 2)
    bring(data, "COPY", draft=True)
    assert rows_of("COPY") == rows_of()
    assert in_set("洞察", "COPY").card.program == "Draw a card."


@pytest.mark.parametrize("draft", [False, True])
def test_a_sheet_without_the_column_keeps_it_while_the_text_is_the_same(db, draft):
    bring(SHEET, draft=draft)
    assert counts(bring(f"name,type,text\nEinsicht,spell,{GERMAN}")) == (0, 0, 1)
    assert bring("name,cost\nEinsicht,3").notes == []
    assert bring(f"name,text\nEinsicht,{GERMAN.upper()}").notes == []
    assert in_set("Einsicht").card.plays_as == "Draw two cards."


def test_it_is_kept_on_a_card_whose_text_comes_from_the_rulebook(db):
    bring("name,text,plays_as\nZeus,,Double the defense of one card in play.", game="myth")
    assert counts(bring("name,text\nZeus,", game="myth")) == (0, 0, 1)


def test_a_new_text_is_never_played_as_the_old_one_and_the_import_says_so(db):
    bring(SHEET)
    summary = bring("name,text\nEinsicht,Ziehe drei Karten.")
    assert (summary.manual, card("Einsicht").program) == (["Einsicht"], "")
    assert summary.notes == [
        'The text is new, so it is read in place of the old "plays as" wording: Einsicht.'
    ]
    assert ("plays_as", "Draw two cards.", "") in summary.changes[0].differences


def test_a_new_text_beside_the_old_wording_is_pointed_out(db, editor):
    bring(SHEET)
    [note] = bring(SHEET.replace("zwei", "drei"), dry_run=True).notes
    assert note.endswith("is the same, and it decides: Einsicht.")
    shown = in_set("Einsicht")
    url = f"/cards/sets/{set_of().pk}/preview/?printing={shown.printing.pk}"
    preview = partial(client_for(editor).post, url)
    assert "You have changed the text" not in preview(shown.cells).text
    assert "You have changed the text" in preview(shown.cells | {"text": "Ziehe drei."}).text


def test_the_api_sets_it_and_clears_it_with_the_text_that_it_was_for(db, editor):
    bring(SHEET, draft=True)

    def patch(**cells):
        url = f"/api/v1/printings/{in_set('Einsicht').printing.pk}/"
        return api_for(editor).patch(url, {"cells": cells}).json()["plays_as"]

    assert patch(cost="4") == "Draw two cards."
    assert patch(text="Ziehe drei Karten.") == ""
    assert patch(text="Ziehe vier Karten.", plays_as="Draw four cards.") == "Draw four cards."


def test_on_a_released_card_it_is_an_erratum_that_needs_no_reason(db, ana):
    bring(SHEET)
    create_deck(MYTHREL, "Blau", "4 Einsicht", by=ana)
    began, shown = timezone.now(), in_set("Einsicht")
    save = partial(save_card, set_of().pk, printing_id=shown.printing.pk, by=SYSTEM)
    with pytest.raises(ValidationError, match="Give a reason"):
        save(shown.cells | {"plays_as": "Draw a card.", "cost": "1"})
    save(shown.cells | {"plays_as": "Draw a card."})
    programs = [card("Einsicht", as_of=at).program for at in (began, None)]
    assert (programs, names("is:errata")) == (["Draw two cards.", "Draw a card."], ["Einsicht"])
    assert 'plays as was "Draw two cards."' in Notice.objects.get().text


def test_a_wording_that_is_not_understood_is_shown_as_that_and_the_text_is_not_used(db):
    summary = bring("name,type,text,plays_as\nPeek,spell,Draw a card.,Draw a horse.")
    assert (summary.plays_as, summary.report.unread_plays_as) == ({"Peek": ""}, ["Peek"])
    assert "wording is not all understood" in page_of("Peek")
    assert (
        "is itself not understood: Peek." in client_for(None).get(set_of().get_absolute_url()).text
    )


def test_the_editor_links_to_the_page_on_wording(core, editor, client):
    url = reverse("manual-page", args=["card-text"])
    assert f'href="{url}"' in client_for(editor).get(f"/cards/sets/{core.pk}/add/").text
    assert client.get(url).status_code == 200
