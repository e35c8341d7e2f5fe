import pytest
from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.services.bans import ban_player
from series.selectors.regulars import qualifiers_of
from series.services.finals import create_final
from series.services.series import add_event
from tests.fixtures.events import Day
from tests.fixtures.people import client_for
from tournaments.services import events


def seeds(event):
    return [entry.name for entry in event.entries.order_by("starting_seed")]


@pytest.fixture
def played(league):
    """Dev, Cleo and Ben lead in that order, and Ana and Elif are level on nothing."""
    made = league(tiebreakers="")
    made.last = made.week("Dev Ana", "Cleo Elif", "Ben")
    made.week("Dev Ben", "Cleo Ana")
    made.week("Dev Cleo", cut_size=2, cap=2)
    return made


def test_a_final_is_seeded_by_the_table_and_gives_no_points(played):
    before, final = played.table(), Day(create_final(played.series, top=3, by=played.by), played.by)
    assert (seeds(final.event), final.event.structure) == (["Dev", "Cleo", "Ben"], "single")
    final.pair()
    assert {"Cleo", "Ben"} in final.seating()
    final.score("Ben", 2, 0)
    final.pair()
    final.score("Ben", 2, 0)
    events.finish_event(final.pk, by=played.by)
    assert played.table() == before
    assert "<b>Ben</b> won" in client_for().get(f"/series/{played.pk}/").text


def test_a_tie_for_the_last_place_is_left_to_the_organiser(played):
    with pytest.raises(ValidationError, match="Ana and Elif are level for the last place"):
        create_final(played.series, top=4, by=played.by)
    page = client_for(played.by).get(f"/series/{played.pk}/final/?top=4")
    assert "Ana and Elif are level on everything" in page.text
    chosen = [[played.last.actor(name).player_id] for name in ("Elif", "Ben", "Dev")]
    final = create_final(played.series, finalists=chosen, by=played.by)
    assert seeds(final) == ["Dev", "Ben", "Elif"]


def test_a_banned_players_place_in_the_final_goes_to_the_next(played):
    ban_player(played.last.actor("Dev").player_id, "Rude", by=SYSTEM)
    assert seeds(create_final(played.series, top=2, by=played.by)) == ["Cleo", "Ben"]


def test_each_player_of_a_team_scores_and_a_final_takes_their_best_team(league, day):
    made = league()
    for teams in (
        ["Ana & Ben", "Cleo & Dev"],
        ["Ana & Ben", "Elif & Finn"],
        ["Ana & Cleo", "Dev & Finn"],
    ):
        week = day(teams, game="myth", team_size=2)
        add_event(made.series, week.pk, by=made.by)
        week.play()
        events.finish_event(week.pk, by=made.by)
    assert made.table()[:3] == [(1, "Ana", 9, 3), (2, "Ben", 6, 2), (3, "Cleo", 3, 2)]
    ranked = [(each.name, each.points) for each in qualifiers_of(made.series, 2)]
    assert ranked[:3] == [("Ana & Ben", 15), ("Ana & Cleo", 12), ("Cleo & Dev", 3)]
    assert seeds(create_final(made.series, top=2, by=made.by)) == ["Ana & Ben", "Cleo & Dev"]
