"""A long job takes as many queries for a large event as for a small one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import audit
from accounts.models import AuditEntry
from games.registry import get_game
from matches.models import Match
from ratings.models import Rating
from ratings.services.rating import update_ratings
from tournaments.services import clock, entries, events, rounds
from tournaments.services.imports import import_event

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_too]
HEADER = "round,player,opponent,wins,losses,draws\n"
SIZES = (13, 33)


def queries(job, *arguments, **options):
    with CaptureQueriesContext(connection) as captured:
        job(*arguments, **options)
    # The hall's clock reads its row now and then, whatever the job.
    return sum("hall_timemark" not in query["sql"] for query in captured)


def names(size, first="Player"):
    return [f"{first} {size}x{n}" for n in range(size)]


def test_importing_and_rating(organiser):
    def count(size):
        *rest, odd = names(size)
        rows = [f"1,{a},{b},2,1,0" for a, b in zip(rest[::2], rest[1::2], strict=True)]
        sheet = (HEADER + "\n".join([*rows, f"1,{odd},bye,2,0,0"])).encode()
        options = {"by": organiser, "rated": True, "pair": True, "name": f"Of {size}"}
        return queries(import_event, sheet, get_game("mythrel"), **options), queries(update_ratings)

    count(3)  # The organiser's permissions are read once.
    small, large = map(count, SIZES)
    assert small == large


@pytest.mark.parametrize("game", ["mythrel", "myth"])
def test_every_step_of_an_event(day, game):
    def count(size):
        friday = day(game=game, cap=2, round_minutes=50, rated=False, missed_rounds_lost=True)
        pk, by = friday.pk, friday.by
        steps = {"paste": queries(friday.enter, *names(size))}
        steps["promote"] = queries(events.update_event, pk, by=by, cap=None)
        steps["check in"] = queries(entries.check_in_everyone, pk, by=by)
        steps["pair"] = queries(friday.preview)
        first = friday.preview().pk
        steps["publish"] = queries(rounds.publish_round, first, by=by, with_clock=True)
        steps["pause"] = queries(clock.pause_clock, first, by=by)
        steps["resume"] = queries(clock.start_clock, first, by=by)
        friday.report_open_tables()
        steps["rate"] = queries(events.update_event, pk, by=by, rated=True)
        steps["paste late"] = queries(friday.enter, *names(size, "Late"))
        steps["drop"] = queries(friday.drop, names(size)[0])
        steps["finish"] = queries(events.finish_event, pk, by=by)
        events.reopen_event(pk, by=by)
        steps["take back"] = queries(rounds.take_back_round, first, by=by, discard_results=True)
        steps["delete"] = queries(events.delete_event, pk, by=by)
        return steps

    small, large = map(count, SIZES)
    assert small == large


def test_an_imported_result_is_stored_as_one_that_was_entered(day, organiser):
    def stored(event):
        match = Match.objects.get(pairing__round__event=event)
        line = AuditEntry.objects.get(subject=audit.subject_key(match, match.pk))
        return (
            (match.version, match.title, match.ladder, match.options, bool(match.finished_at)),
            list(match.seats.values_list("position", "side", "player", "deck", "plays_as")),
            match.results.values("number", "wins", "status", "reported_by", "agreed", "keys").get(),
            (line.player, line.action, line.text),
            list(line.mentions.order_by("start").values_list("player", "start", "end")),
            event.log_subjects.filter(subject=line.subject).count(),
        )

    friday = day(["Ana", "Zoë"], rated=True)
    friday.pair()
    first, second = map(str, friday.table("Ana").entries)
    friday.score(first, 2, 1)
    sheet = f"{HEADER}1,{first},{second},2,1,0".encode()
    imported = import_event(
        sheet, get_game("mythrel"), by=organiser, name="Friday Night", rated=True
    )
    assert stored(imported.event) == stored(friday.event)
    update_ratings()
    assert Rating.objects.get(player__name=first).won == 2
