"""The share of a set that is automatic, and the causes of the rest."""

import pytest

from cards import automation
from cards.selectors import report_of
from tests.cards.making import bring, in_set, set_of
from tests.fixtures.people import client_for
from tests.fixtures.running import run_command

SHEET = """\
name,type,printing,text
Ox,creature,,
Peek,spell,,Draw two cards.
Hunt,spell,,Destroy target Wyvern.
Hunt,spell,promo,Destroy target Wyvern.
Ride,spell,,Draw a card. Draw a horse.
Bake,spell,,Draw a cake.
Feast,spell,,Destroy target cake.
"""


def outline(report):
    return [
        (group.cause, group.cards, group.stop_words, [each.card for each in group.sentences])
        for group in report.causes
    ]


@pytest.mark.parametrize("draft", [False, True])
def test_names_are_counted_and_the_largest_cause_comes_first(db, draft):
    previewed = bring(SHEET, draft=draft).report
    for report in previewed, report_of(set_of()):
        assert (report.cards, report.automatic, report.partly_automatic) == (6, 2, 1)
        assert outline(report) == [
            ("word", 3, ["cake", "horse"], ["Bake", "Feast", "Ride"]),
            ("kind", 1, ["wyvern"], ["Hunt"]),
        ]
    assert [each.line for each in previewed.causes[0].sentences] == [7, 8, 6]


def test_a_long_list_is_cut_and_all_of_it_is_counted(db, monkeypatch):
    monkeypatch.setattr(automation, "MAX_LISTED", 1)
    group = bring(SHEET).report.causes[0]
    assert (group.cards, len(group.sentences), group.unlisted) == (3, 1, 2)


def test_a_card_that_is_manual_for_its_cost_has_a_cause_too(db):
    sheet = "name,type,cost,text\nBolt,effect,1R,Draw a horse."
    causes = bring(sheet, game="battlegrounds").report.causes
    assert [group.cause for group in causes] == ["other", "word"]
    assert causes[0].sentences[0].message.endswith('as in "2 fire".')


def test_the_sets_page_leads_an_editor_to_the_editor_and_others_to_the_card(db, editor, client):
    bring(SHEET)
    printing, url = in_set("Bake").printing, set_of().get_absolute_url()
    assert "33% automatic" in client.get(url).text
    assert f'"/cards/{printing.card_id}/">Bake</a>' in client.get(url).text
    assert f'"/cards/printings/{printing.pk}/#id_text">Bake' in client_for(editor).get(url).text


def test_the_api_has_the_report(db, client):
    bring(SHEET)
    data = client.get(f"/api/v1/sets/{set_of().pk}/report/").json()
    assert (data["automatic"], data["manual"], data["share"]) == (2, 4, 2 / 6)
    first = data["causes"][0]["sentences"][0]
    assert (first["sentence"], first["word"], first["start"]) == ("Draw a cake.", "cake", 7)
    assert first["printing"] == in_set("Bake").printing.pk


def test_the_command_gives_every_program_in_a_dry_run_an_import_and_a_repeat(db, tmp_path):
    (sheet := tmp_path / "core.csv").write_text(SHEET)
    command = ("cards_import", sheet, "--game", "mythrel", "--set", "CORE")
    programs = dict.fromkeys(["Ox", "Hunt", "Bake", "Feast"], "")
    programs |= {"Peek": "Draw two cards.", "Ride": "Draw a card."}
    for more, unchanged in (["--dry-run"], 0), ([], 0), ([], 7):
        [data] = run_command(*command, "--json", *more).objects
        assert (data["unchanged"], data["plays_as"]) == (unchanged, programs)
        assert data["manual"] == ["Hunt", "Ride", "Bake", "Feast"]
    said = run_command(*command).out
    assert "Automatic: 2 of 6 cards (33%)." in said
    assert '3  Unknown word, at "cake", "horse"' in said
