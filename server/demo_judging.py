"""Gives the demo's running event something for its judges to look at."""

from accounts.actors import SYSTEM
from tournaments.models import DeckCheck, Infraction, Penalty, Round
from tournaments.services import announcements, calls, conduct, deck_checks, infractions


def add_judging(round: Round) -> None:
    infractions.add_first_infractions()
    first, second = round.pairings.all()[:2]
    slow_play = Infraction.objects.get(name="Slow play")
    conduct.penalise(first.entries[0].pk, Penalty.Kind.WARNING, infraction=slow_play.pk, by=SYSTEM)
    deck_checks.check_table(first.pk, by=SYSTEM)
    passed = {entry.pk: (DeckCheck.Outcome.PASSED.value, "") for entry in first.entries}
    deck_checks.record_check(first.pk, passed, by=SYSTEM)
    calls.call_judge(second.pk, by=SYSTEM)
    announcements.announce(round.event_id, "There is a short break after this round.", by=SYSTEM)
