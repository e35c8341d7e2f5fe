"""A prepared query or write does what the ORM's own would."""

from datetime import datetime, timedelta

import pytest
from django.db import IntegrityError, transaction
from django.forms.models import model_to_dict

from accounts.models import Player
from hall.prepared import attach, prepared
from hall.prepared_writes import insert, update, upsert
from matches.models import Match, Seat
from tournaments.models import EntryVersion

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_too]


def seats_since(name: str, since: datetime):
    seats = Seat.objects.filter(player__name=name, match__created_at__gte=since)
    return seats.select_related("match__result").order_by("pk")


def options_of(pk: int):
    return Match.objects.filter(pk=pk).values_list("options", "created_at", "uploaded")


def test_it_gives_the_same_rows_for_each_value(day, django_assert_num_queries):
    name = "O'Neil 100%s"
    day([name, "Ben"]).play()
    match, asked = Match.objects.get(), prepared(seats_since)
    with django_assert_num_queries(1):
        [seat] = asked(name, match.created_at)
        assert (seat.player.name, seat.match.score) == (name, seat.match.result.score)
    assert model_to_dict(seat) == model_to_dict(seats_since(name, match.created_at).get())
    assert [each.player.name for each in asked("Ben", match.created_at)] == ["Ben"]
    assert asked("Ben", match.created_at + timedelta(microseconds=1)) == []
    assert prepared(options_of)(match.pk) == list(options_of(match.pk))


@pytest.mark.parametrize("pk", [0, -1, 2**31, 2**63, 10**30])
def test_no_id_is_too_large_to_ask_for(pk):
    assert prepared(options_of).first(pk) is None


def test_attached_rows_need_no_query(day, django_assert_num_queries):
    day(4).pair()
    matches, seats = list(Match.objects.all()), list(Seat.objects.all())
    with django_assert_num_queries(0):
        attach(matches, "seats", seats)
        found = [match.side_names for match in matches]
        assert all(seat.match is match for match in matches for seat in match.seats.all())
    assert found == [match.side_names for match in Match.objects.all()]


def test_writes_store_what_save_would(day):
    match = insert(Match(game="myth", options={"é": [1, None]}, title="50% off"))
    assert model_to_dict(Match.objects.get(pk=match.pk)) == model_to_dict(match)
    match.title, match.best_of = "Final", 3
    update(match, "title")
    assert Match.objects.values_list("title", "best_of").get() == ("Final", 1)
    event = day().pk
    for number in (1, 2):
        upsert(EntryVersion(entry_id=7, event_id=event, number=number), "entry_id")
    assert EntryVersion.objects.get().number == 2


def test_a_broken_constraint_raises_djangos_error(ana):
    twin = Player.objects.get(pk=ana.player_id)
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(twin)
