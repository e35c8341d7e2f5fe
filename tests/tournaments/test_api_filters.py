"""Finding an entry by name, and an event's matches."""

import pytest

from tests.fixtures.people import api_for


def found(event, name):
    answer = api_for().get(f"/api/v1/events/{event.pk}/entries/", {"name": name})
    return [entry["name"] for entry in answer.json()["results"]]


def test_an_entry_is_found_by_any_part_of_its_name_and_a_whole_name_comes_first(day):
    friday = day(["Anastasia", "Zoë O’Neil", "Ana", "Ben"])
    day(["Anatole"])
    assert found(friday, " ANA ") == ["Ana", "Anastasia"]
    assert found(friday, "zoe  o'neil") == ["Zoë O’Neil"]
    assert found(friday, "%") == []
    assert len(found(friday, "")) == 4


@pytest.mark.parametrize("name", ["ben", "Ana & Ben", "ben & ana"])
def test_a_team_is_found_by_either_player_or_by_both(day, name):
    friday = day(["Ana & Ben", "Cleo & Dev"], game="challenge", team_size=2)
    assert found(friday, name) == ["Ana & Ben"]


def test_matches_are_found_by_event(day):
    friday, other = day(4), day(2)
    own = {table.match_id for table in friday.play().pairings.all()}
    other.pair()
    friday.preview()
    listed = api_for().get(f"/api/v1/matches/?event={friday.pk}").json()["results"]
    assert {match["id"] for match in listed} == own
