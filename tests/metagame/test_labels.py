"""What the API says of imported results with `deck` and `opponent_deck`."""

from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import escape

from accounts.actors import SPECTATOR, SYSTEM
from files.errors import UnreadableInput
from matches.scores import Score
from metagame.tasks import follow_running_events
from series.models import Series
from tests.fixtures.events import Day
from tests.fixtures.people import api_for
from tests.metagame.conftest import HEADER, ask, grid, imported, table
from tournaments.models import Event
from tournaments.selectors.exports import export_event
from tournaments.services import events, results
from tournaments.services.imports import import_event

pytestmark = pytest.mark.django_db
TEAMS = "round,player,partner,opponent,opponent_partner,wins,losses,deck,opponent_deck"


def test_mirrors_byes_assigned_losses_and_forfeits_do_not_count():
    imported(
        *("1,Ana,Ben,2,1,0,Burn,Control", "1,Cleo,Dev,2,0,0,Burn,Burn", "1,Eli,,2,0,0,Ramp,"),
        *(
            "2,Ben,Cleo,1,1,1,Control,Burn",
            "2,Ana,Eli,2,0,0,Burn,Ramp,forfeit",
            "2,Dev,,0,2,0,Burn",
        ),
        header=f"{HEADER},ruling",
    )
    assert table() == {"Burn": (3, 1, 0, 1), "Control": (1, 0, 1, 1), "Ramp": (1, 0, 0, 0)}
    assert grid() == {("Burn", "Control"): (1, 0, 1), ("Control", "Burn"): (0, 1, 1)}
    burn, _, ramp = ask()
    assert (burn["share"], burn["matches"], ramp["win_rate"]) == (0.6, 2, None)
    assert burn["win_rate"] == pytest.approx(
        {"value": 0.5, "low": 0.0945, "high": 0.9055}, abs=1e-4
    )


def test_labels_that_differ_by_case_or_spacing_are_one_in_the_commonest_spelling():
    imported("1,Ana,Ben,2,0,0, mono  red,Fen", "1,Cleo,Dev,2,0,0,Mono Red,Mono Red")
    imported("1,Ana,Ben,2,0,0,MONO-RED,fen")
    assert table() == {"Mono Red": (4, 2, 0, 0), "Fen": (2, 0, 2, 0)}


def test_a_label_holds_for_a_players_rows_without_one_until_it_changes():
    imported(
        *("4,Ana,Ben,2,0,0,,", "1,Ana,Ben,2,0,0,,", "2,Ben,Ana,2,0,0,Fen,Burn"),
        "3,Ana,Ben,2,0,0,Ramp,",
    )
    assert table() == {"Burn": (1, 1, 1, 0), "Ramp": (1, 2, 0, 0), "Fen": (1, 1, 3, 0)}


@pytest.mark.parametrize("unknown", ["", "-", "?", "N/A", "Unknown"])
def test_a_match_against_an_unknown_deck_counts_but_is_no_matchup(unknown):
    imported(f"1,Ana,Ben,2,0,0,Burn,{unknown}")
    assert (table(), grid()) == ({"Burn": (1, 1, 0, 0)}, {})


def test_a_bye_in_the_players_column_keeps_the_opponents_label():
    imported("1,BYE,Ana,0,2,0,,Burn", "1,Ben,Cleo,2,0,0,,")
    assert table() == {"Burn": (1, 0, 0, 0)}


def test_in_a_pod_the_losers_have_no_result_against_each_other():
    rows = ["1,Ana,Ben,1,0,0,Burn,Fen,1", "1,Ana,Cleo,1,0,0,Burn,Ramp,1"]
    rows += ["1,Dev,Eli,1,0,0,Burn,Burn,2", "1,Dev,Finn,1,0,0,,Fen,2"]
    imported(*rows, header=f"{HEADER},pod", game="challenge")
    assert table(game="challenge") == {
        "Burn": (3, 2, 1, 0),
        "Fen": (2, 0, 2, 0),
        "Ramp": (1, 0, 1, 0),
    }
    met = grid(game="challenge")
    assert (met["Burn", "Fen"], met["Ramp", "Burn"], len(met)) == ((2, 0, 0), (0, 1, 0), 4)


def test_a_team_counts_once_for_each_of_its_archetypes_that_the_other_lacks():
    rows = "1,Ana,Ben,Cleo,Dev,1,0,Burn,Fen & Ramp", "2,Ben,Ana,Dev,Cleo,1,0,Ramp & Burn,"
    imported(*rows, header=TEAMS, game="myth")
    assert table(game="myth") == {"Burn": (1, 2, 0, 0), "Fen": (1, 0, 2, 0), "Ramp": (2, 0, 1, 0)}
    assert grid(game="myth")["Burn", "Fen"] == (2, 0, 0)


@pytest.mark.parametrize("kind", ["csv", "json"])
@pytest.mark.parametrize(
    ("game", "header", "rows"),
    [
        ("mythrel", HEADER, ["1,Ana,Ben,2,0,0,=Salt & Ash,", "2,Ben,Ana,2,1,0,,Ramp"]),
        ("myth", TEAMS, ["1,A,B,C,D,1,0,X & Y & X & Y,? & Z", "2,A,B,C,D,0,1,X & W,"]),
    ],
)
def test_labels_survive_a_strangers_export_and_its_import(kind, game, header, rows):
    event = imported(*rows, header=header, game=game)
    once = table(game=game)
    import_event(export_event(event, kind, by=SPECTATOR)[1], event.definition, by=SYSTEM)
    assert len(once) > 1
    assert table(game=game) == {name: tuple(2 * n for n in row) for name, row in once.items()}


def test_a_label_that_cannot_be_used_is_refused_with_its_line():
    with pytest.raises(UnreadableInput, match="at most 120 characters") as refusal:
        imported("1,Ana,Ben,2,0,0,,", f"2,Ana,Ben,2,0,0,{'x' * 121},")
    assert refusal.value.line == 3
    pod = "1,Ana,Ben,1,0,0,Burn,,1", "1,Ana,Cleo,1,0,0,Fen,,1"
    with pytest.raises(UnreadableInput, match="Ana has two decks in round 1"):
        imported(*pod, header=f"{HEADER},pod", game="challenge")


def test_an_unfinished_import_counts_and_its_labels_go_on_into_later_rounds():
    day = Day(imported("1,Ana,Ben,2,0,0,Burn,Fen", pair=True), SYSTEM)
    assert table()["Burn"] == (1, 1, 0, 0)
    Event.objects.get().rounds.last().delete()
    day.pair("Ana Ben")
    day.score("Ben", 2, 0)
    follow_running_events()
    assert table()["Burn"] == (1, 1, 1, 0)


def test_a_correction_flows_through_at_once_and_reopening_keeps_the_labels():
    day = Day(imported("1,Ana,Ben,2,0,0,Burn,Fen"), SYSTEM)
    results.report_table(day.table("Ana").pk, Score((0, 2)), by=SYSTEM)
    assert grid()["Fen", "Burn"] == (1, 0, 0)
    events.reopen_event(day.pk, by=SYSTEM)
    assert grid()["Fen", "Burn"] == (1, 0, 0)


def test_the_filters_choose_events_by_local_day_series_and_format():
    late, other = imported("1,Ana,Ben,2,0,0,Late,"), imported("1,Ana,Ben,2,0,0,Other,")
    for event, hour in (late, 14), (other, 15):
        Event.objects.filter(pk=event.pk).update(
            starts_at=datetime(2026, 3, 6, hour, 30, tzinfo=UTC)
        )
    Event.objects.filter(pk=other.pk).update(format="casual")
    Series.objects.create(name="Friday League").parts.create(event=late)
    with timezone.override("Asia/Tokyo"):
        assert [*table(**{"from": "2026-03-06", "to": "2026-03-06"})] == ["Late"]
        assert [*table(**{"from": "2026-03-07", "to": "9999-12-31"})] == ["Other"]
    assert [*table(series="friday  LEAGUE")] == ["Late"]
    assert [*table(format="casual")] == ["Other"]
    assert (len(table(format="json")), table(game="myth")) == (2, {})


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("series=Friday+Legue", "series", 'Did you mean "Friday League"'),
        ("format=vintage", "format", 'has no format "vintage"'),
        ("from=03/04/2026", "from", "YYYY-MM-DD"),
        ("from=2026-03-02&to=2026-03-01", "to", "before the first"),
    ],
)
def test_a_bad_filter_is_refused(query, field, words):
    Series.objects.create(name="Friday League")
    response = api_for().get(f"/api/v1/metagame/?game=mythrel&{query}")
    assert response.status_code == 400
    assert words in response.json()[field][0]


def test_a_trend_has_each_weeks_share():
    for day, deck in (2, "Burn"), (8, "Fen"), (9, "Fen"):
        event = imported(f"1,Ana,Ben,2,0,0,Burn,{deck}")
        Event.objects.filter(pk=event.pk).update(starts_at=datetime(2026, 3, day, 12, tzinfo=UTC))
    assert [(r["archetype"], r["start"], r["share"]) for r in ask("trends/")] == [
        ("Burn", "2026-03-02", 0.75),
        ("Burn", "2026-03-09", 0.5),
        ("Fen", "2026-03-02", 0.25),
        ("Fen", "2026-03-09", 0.5),
    ]


@pytest.mark.parametrize(("share", "shown"), [(0, "0%"), (1 / 258, "<1%"), (0.01, "1%")])
def test_a_rare_archetype_is_not_shown_as_unplayed(share, shown):
    page = render_to_string(
        "metagame/_share.html", {"row": {"share": share}, "part": 1, "whole": 1}
    )
    assert f"<b>{escape(shown)}</b>" in page
