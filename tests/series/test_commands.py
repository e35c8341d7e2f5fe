"""`event_import --series --date`, and `series_standings`."""

from datetime import date

import pytest
from django.utils import timezone

from accounts.actors import SYSTEM
from ratings.models import Rating
from ratings.services.rating import update_ratings
from series.models import Series
from tests.fixtures.people import api_for
from tests.fixtures.running import run_command
from tournaments.models import Event
from tournaments.selectors.exports import export_event

pytestmark = pytest.mark.django_db

HEADER = "round,player,opponent,wins,losses,draws\n"
FIRST = f"{HEADER}1,Ana,Ben,2,1,0\n1,Cleo,,2,0,0\n2,Ana,Cleo,2,0,0\n2,Ben,,2,0,0\n"
SECOND = f"{HEADER}1,ben,Ana,2,0,0\n1,Dev,,0,2,0\n2,ben,Ana,1,1,1\n"


@pytest.fixture
def imported(tmp_path):
    def run(text, *options):
        path = tmp_path / "week.csv"
        path.write_text(text, encoding="utf-8")
        return run_command("event_import", path, "--game", "mythrel", "--json", *options)

    return run


def standings(*arguments):
    [answer] = run_command("series_standings", *arguments, "--json").objects
    return [(r["rank"], r["player"], r["points"], r["events"]) for r in answer["standings"]]


def test_a_series_made_by_imports_adds_up_match_points(imported):
    imported(FIRST, "--series", "Spring League", "--date", "2024-03-01")
    imported(SECOND, "--series", "spring  LEAGUE", "--date", "2024-03-08")
    everything = [(1, "Ana", 7, 2), (1, "Ben", 7, 2), (3, "Cleo", 3, 1), (4, "Dev", 0, 1)]
    assert standings("Spring League") == everything
    assert standings("spring league", "--best", "99") == everything
    assert standings("Spring League", "--best", "1")[:2] == [(1, "Ana", 6, 2), (2, "Ben", 4, 2)]
    assert "   1  Ben          7       2" in run_command("series_standings", "Spring League").out


def test_a_date_is_that_day_in_the_halls_zone(imported, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    imported(FIRST, "--date", "2024-03-01")
    assert timezone.localdate(Event.objects.get().starts_at) == date(2024, 3, 1)


def test_an_exported_event_keeps_the_day_of_its_matches(imported):
    imported(FIRST, "--date", "2024-03-01")
    event = Event.objects.get()
    imported(export_event(event, "json", by=SYSTEM)[1].decode())
    url = f"/api/v1/players/{event.members.get(player__name='Ana').player_id}/matches/"
    assert api_for().get(url, {"from": "2024-03-01", "to": "2024-03-01"}).json()["count"] == 4


def test_dated_events_are_rated_in_the_order_of_their_dates(imported):
    def ratings_after(game, *weeks):
        for text, day in weeks:
            imported(text, "--rated", "--date", day, "--game", game)
            update_ratings()
        return dict(Rating.objects.filter(game=game).values_list("player", "value"))

    weeks = (FIRST, "2024-03-01"), (SECOND, "2024-03-08")
    in_order = ratings_after("mythrel", *weeks)
    assert ratings_after("challenge", *reversed(weeks)) == in_order
    assert ratings_after("mon", (SECOND, "2024-03-01"), (FIRST, "2024-03-08")) != in_order


def test_a_table_with_no_result_counts_once_it_is_entered(imported, administrator):
    sheet = f"{HEADER.strip()},ruling\n1,Ana,Ben,2,0,0,\n2,Ana,Ben,,,,playing\n"
    [answer] = imported(sheet, "--series", "League").objects
    assert "No result is given for Ana v Ben" in answer["warnings"][0]
    assert standings("League") == [(1, "Ana", 3, 1), (2, "Ben", 0, 1)]
    table = Event.objects.get().rounds.last().pairings.get()
    url = f"/api/v1/events/{answer['event']}/tables/{table.pk}/result/"
    api_for(administrator).post(url, {"wins": [2, 0], "draws": 0})
    assert standings("League")[0] == (1, "Ana", 6, 1)


def test_a_week_that_is_imported_twice_counts_once(imported):
    options = "--series", "League", "--date", "2024-03-01"
    assert imported(FIRST, *options).objects[0]["warnings"] == []
    again = imported(FIRST.replace("Ana,Ben,2,1", "Ben,Ana,1,2"), *options)
    assert again.exit == 2
    assert "League already has week on 2024-03-01" in again.objects[0]["error"]["message"]
    assert (Event.objects.count(), standings("League")[0]) == (1, (1, "Ana", 6, 1))


@pytest.mark.parametrize(
    ("second", "warned"),
    [
        ({"name": "Copy"}, True),
        ({"text": SECOND}, True),
        ({"name": "Evening", "text": SECOND}, False),
        ({"date": "2024-03-08"}, False),
    ],
)
def test_an_event_that_may_be_one_of_that_day_is_warned_of(organiser, second, warned):
    body = {"game": "mon", "text": FIRST, "series": "League", "date": "2024-03-01"}
    api_for(organiser).post("/api/v1/events/import/", body)
    warnings = api_for(organiser).post("/api/v1/events/import/", body | second).json()["warnings"]
    assert ("League already had Imported event on 2024-03-01" in "".join(warnings)) == warned


@pytest.mark.parametrize(
    ("text", "options", "problem"),
    [
        (FIRST, ["--date", "2024-02-30"], "YYYY-MM-DD"),
        (FIRST, ["--date", "01/03/2024"], "YYYY-MM-DD"),
        (FIRST, ["--date", "0001-01-01"], "from 1900"),
        (FIRST, ["--series", " "], "needs a name"),
        (FIRST, ["--series", "x" * 101], "at most 100 characters"),
        (FIRST, ["--pair"], "Choose one of the two"),
        (f"{HEADER}1,Ana,Ana,2,0,0\n", [], "own opponent"),
    ],
)
def test_a_refused_import_stores_nothing(imported, text, options, problem):
    ran = imported(text, "--series", "League", *options)
    assert (ran.exit, problem in ran.objects[0]["error"]["message"]) == (2, True)
    assert not Event.objects.exists()
    assert not Series.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["Leage"], 'There is no series called "Leage". Did you mean "League"?'),
        (["League", "--best", "0"], '--best takes a number of events, such as 4, and not "0".'),
        (["League", "--best", "x"], '--best takes a number of events, such as 4, and not "x".'),
    ],
)
def test_standings_that_cannot_be_given_say_why(league, arguments, problem):
    league()
    ran = run_command("series_standings", *arguments, "--json")
    error = {"line": None, "message": problem}
    assert (ran.exit, ran.objects) == (2, [{"series": None, "standings": [], "error": error}])
