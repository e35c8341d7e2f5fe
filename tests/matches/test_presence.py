"""A device that has gone silent at a physical table counts as gone."""

import pytest
from django.core.exceptions import PermissionDenied

from matches.services.games import sit_down, start_game
from tests.fixtures.people import client_for


@pytest.fixture
def seated(playing, laptop, ana, ben):
    def begin(key="mythrel", **settings):
        table = playing(key, ana, ben, ladder="events", **settings)
        for by in (ana, ben):
            sit_down(table.pk, by=by)
        return table

    return begin


def test_a_beat_changes_the_page_only_when_somebody_goes_or_returns(seated, laptop, ana, ben):
    table = seated()

    def beat(by):
        return list(client_for(by).post(f"{table.url}sit/", headers=table.redraw).json())

    laptop.wait(80)
    assert beat(ana) == []
    laptop.wait(20)
    assert [beat(ana), beat(ana), beat(ben), beat(ben)] == [["html"], [], ["html"], []]


def test_a_move_counts_as_a_beat(seated, laptop, ana):
    table = seated()
    laptop.wait(80)
    table.enter("Ben: keep")
    laptop.wait(80)
    with pytest.raises(PermissionDenied, match="has a device"):
        table.enter("Ben: concede", by=ana)


@pytest.mark.parametrize(
    ("line", "asked_before"),
    [("Ben: concede", False), ("Ben: deckout", True), ("Ana: adjust Ben -> life 0", True)],
)
def test_a_side_that_has_gone_is_spoken_for_but_still_asked_about_the_result(
    seated, laptop, ana, line, asked_before
):
    table = seated()
    if asked_before:
        assert table.enter(line, by=ana, agreed=True).proposed
        laptop.wait(91)
        sit_down(table.pk, by=ana)
    else:
        laptop.wait(91)
        table.enter(line, by=ana, agreed=True)
    assert (table.game.finished, table.match.result.status) == (True, "reported")


def test_what_was_vouched_for_is_made_and_the_rest_lapses(seated, laptop, ana):
    table = seated()
    table.enter("Ana: adjust Ana -> life 30", agreed=True, reason="Typo")
    table.enter("Ana: adjust Ben -> life 30")
    laptop.wait(91)
    sit_down(table.pk, by=ana)
    assert [outcome for outcome, _ in table.answered(ana)] == ["made", "lapsed"]
    note = table.shown_to(ana).log[0].note
    assert note == "Typo. Vouched for, since a phone that was asked had left (by Ana)"


def test_the_next_game_does_not_wait_for_a_side_that_has_gone(seated, laptop, ana, ben):
    table = seated("battlegrounds", decks=True, best_of=3)
    table.enter("Ben: concede")
    assert start_game(table.pk, by=ana).number == 1
    assert (
        f'hx-post="{table.url}sit/"' in client_for(ben).get(f"/matches/{table.pk}/sideboard/").text
    )
    laptop.wait(91)
    assert start_game(table.pk, by=ana).number == 2


def test_in_a_dealt_game_silence_is_not_consent(seated, laptop, ana):
    table = seated(mode="dealt")
    table.enter("Ana: adjust Ben -> life 0", agreed=True)
    laptop.wait(600)
    sit_down(table.pk, by=ana)
    assert (table.lines, len(table.waiting(ana))) == ([], 1)
