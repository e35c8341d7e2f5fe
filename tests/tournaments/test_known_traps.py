"""Cases that tournament programs are known to get wrong."""

import pytest
from django.core.exceptions import ValidationError

from matches.models import Match
from ratings.models import Rating
from ratings.services.rating import update_ratings
from tournaments.models import Pairing, Round
from tournaments.selectors.review import review_round
from tournaments.services import arrangements, manual_pairing, previews, results, rounds


def tables(*groups):
    return {frozenset(group.split()) for group in groups}


def byes(round, kind="bye"):
    return [pairing.names for pairing in round.pairings.filter(kind=kind)]


def test_five_players_and_a_sixth_with_an_awarded_bye(day):
    friday = day(6)
    finn = friday.entry("Finn")
    arrangements.arrange_entry(finn.pk, by=friday.by, awarded_byes=[1], fixed_table=None)
    round = friday.play()
    assert byes(round, "awarded") == ["Finn"]
    assert len(byes(round)) == 1
    assert round.pairings.filter(kind="table").count() == 2
    assert sorted(friday.points().values()) == [0, 0, 3, 3, 3, 3]


def test_the_player_who_is_always_last_gets_no_second_bye(day):
    friday = day(5)
    sat_out = [name for _ in range(5) for name in byes(friday.play())]
    assert sorted(sat_out) == ["Ana", "Ben", "Cleo", "Dev", "Elif"]


def test_with_bottom_scores_4_4_4_2_the_bye_goes_to_the_2(day):
    friday = day(8)
    friday.pair("Ana Elif", "Ben Finn", "Cleo Gus", "Dev Hana")
    for name in ("Ana", "Ben", "Cleo"):
        friday.score(name, 2, 0)
    friday.score("Dev", 1, 1)
    friday.pair("Ana Finn", "Ben Gus", "Cleo Hana", "Dev Elif")
    friday.score("Ana", 1, 1), friday.score("Ben", 1, 1), friday.score("Cleo", 1, 1)
    friday.score("Dev", 1, 1)
    friday.drop("Elif", "Finn", "Gus", "Hana")
    friday.enter("Ivo")
    for missed in friday.entry("Ivo").places.all():
        manual_pairing.correct_bye(missed.pairing_id, "awarded", by=friday.by)
    points = friday.points()
    assert [points[name] for name in ("Ivo", "Ana", "Ben", "Cleo", "Dev")] == [6, 4, 4, 4, 2]
    assert byes(friday.pair()) == ["Dev"]


def test_round_four_finds_the_only_pairing_without_a_rematch(day):
    """Sides halve the choices: after three rounds each Legion has one Coalition left to meet."""
    legion, coalition = ["Ana", "Ben", "Cleo", "Dev"], ["Elif", "Finn", "Gus", "Hana"]
    lines = [f"{n} (Legion)" for n in legion] + [f"{n} (Coalition)" for n in coalition]
    friday = day(lines, game="battlegrounds")
    for shift in range(3):
        friday.pair(*(f"{one} {coalition[(n + shift) % 4]}" for n, one in enumerate(legion)))
        friday.report_open_tables()
    friday.pair()
    assert friday.seating() == tables("Ana Hana", "Ben Elif", "Cleo Finn", "Dev Gus")


def test_two_who_drew_intentionally_do_not_meet_again(day):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    friday.score("Ana", 0, 0, 3)
    friday.score("Cleo", 2, 0)
    friday.pair()
    assert frozenset({"Ana", "Ben"}) not in friday.seating()
    assert friday.standings()["Ana"].record == (0, 0, 1)


def test_two_who_both_need_the_other_side_and_have_met_do_not_meet_again(day):
    friday = day(4, game="battlegrounds")
    friday.pair("Ana Ben", "Cleo Dev")
    friday.score("Ana", 1, 1)
    friday.score("Cleo", 2, 0)
    friday.pair()
    assert not friday.seating() & tables("Ana Ben", "Cleo Dev")


def test_a_late_entry_during_a_round_with_a_bye_leaves_the_bye_alone(day):
    friday = day(3)
    round = friday.pair("Ana Ben", "Cleo")
    friday.enter("Dev")
    assert (byes(round), byes(round, "loss")) == (["Cleo"], ["Dev"])
    friday.report_open_tables()
    assert friday.points() == {"Ana": 3, "Cleo": 3, "Ben": 0, "Dev": 0}
    assert byes(friday.pair()) == []


def test_a_late_entry_can_be_seated_against_the_bye(day):
    friday = day(3)
    round = friday.pair("Ana Ben", "Cleo")
    kept = friday.table("Ana").match_id
    [dev] = friday.enter("Dev")
    manual_pairing.seat_together(round.pk, [friday.entry("Cleo").pk, dev.pk], by=friday.by)
    assert friday.seating() == tables("Ana Ben", "Cleo Dev")
    assert friday.table("Ana").match_id == kept
    friday.score("Dev", 2, 1)
    assert (friday.points()["Dev"], friday.points()["Cleo"]) == (3, 0)


def test_pairing_after_everyone_has_dropped_is_refused_and_makes_no_round(day):
    friday = day(4)
    friday.play()
    friday.drop("Ana", "Ben", "Cleo", "Dev")
    with pytest.raises(ValidationError, match="needs two entries"):
        friday.preview()
    assert Round.objects.count() == 1
    assert len(friday.standings()) == 4


def test_a_pairing_that_fails_leaves_no_empty_round(day, monkeypatch):
    friday = day(4)
    monkeypatch.setattr(previews, "pair_swiss", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        friday.preview()
    assert not Round.objects.exists()


def test_saving_a_result_again_swaps_nothing_whichever_side_the_first_player_has(day):
    friday = day(["Ana (Coalition)", "Ben (Legion)"], game="battlegrounds")
    for _ in range(2):
        friday.pair()
        friday.score("Ana", 2, 1)
        before = friday.table("Ana")
        results.report_table(before.pk, before.score, by=friday.by)
        after = friday.table("Ana")
        assert after.match.results.count() == 1
        assert {str(p): p.sides for p in after.places.all()} == {
            "Ana": ["Coalition"],
            "Ben": ["Legion"],
        }
    assert sorted(place.position for place in friday.entry("Ana").places.all()) == [0, 1]
    assert friday.points() == {"Ana": 6, "Ben": 0}


def test_the_next_player_takes_the_place_of_a_qualifier_who_drops(day):
    friday = day(8, cut_size=4)
    friday.play(3)
    first, second, third, fourth, fifth, *_ = friday.standings()
    preview = friday.preview()
    assert friday.seating(preview) == tables(f"{first} {fourth}", f"{second} {third}")
    friday.drop(second)
    rounds.publish_round(preview.pk, by=friday.by)
    assert friday.seating() == tables(f"{first} {fifth}", f"{third} {fourth}")


def test_correcting_round_one_in_round_four_moves_standings_and_ratings_but_no_table(day):
    friday = day(8, planned_rounds=4)
    first = friday.play()
    friday.play(2)
    friday.pair()
    update_ratings()
    ana = Rating.objects.filter(player=friday.actor("Ana").player)
    rating, seated = ana.get().value, list(Pairing.objects.values_list("pk", "match", "places"))
    assert friday.points()["Ana"] == 9

    friday.score("Ana", 0, 2, round=first)
    update_ratings()
    assert friday.points()["Ana"] == 6
    assert ana.get().value < rating
    assert list(Pairing.objects.values_list("pk", "match", "places")) == seated
    assert Match.objects.count() == 16


def test_the_organiser_is_told_of_a_rematch_that_cannot_be_avoided(day):
    friday = day(2)
    friday.play()
    [warning] = review_round(friday.preview()).warnings
    assert "have met before" in warning
