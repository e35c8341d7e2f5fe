"""Who goes on when the field is narrowed between Swiss rounds, as for a second day."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Q

from files.names import join_names
from tournaments.models import Entry, Event, Round, Structure
from tournaments.models.rounds import Advance
from tournaments.selectors.listings import StandingsRow, standings_rows
from tournaments.selectors.rounds import current_round, open_tables
from tournaments.selectors.standings import playing_filter


@dataclass(frozen=True)
class AdvancePlan:
    round: Round
    rule: Advance
    advancing: list[StandingsRow]
    staying_behind: list[StandingsRow]
    #: Those who had left already, and are ranked below all who advance.
    gone: list[StandingsRow]

    @property
    def split_tie(self) -> list[StandingsRow]:
        """Those who miss out on tiebreakers alone."""
        least = self.advancing[-1].standing.points if self.advancing else None
        return [row for row in self.staying_behind if row.standing.points == least]


class AdvanceMade(NamedTuple):
    round: Round
    advanced: int
    stayed_behind: int


def round_to_advance_after(event: Event) -> Round:
    """Return the round just played, or refuse unless the event is between Swiss rounds."""
    event.ensure_unfinished()
    round = current_round(event)
    if event.structure != Structure.SWISS or round is None or round.knockout:
        raise ValidationError("Entries advance between two Swiss rounds.")
    if out := list(open_tables(event)):
        raise ValidationError(f"A result is still missing: {join_names(out)}.")
    return round


def plan_advance(round: Round, rule: Advance) -> AdvancePlan:
    """Apply the rule to the standings, as if nobody had advanced after this round yet."""
    rows, contending = standings_rows(round.event, round.number), _contending_ids(round)
    contenders = [row for row in rows if row.entry.pk in contending]
    count = rule.top or sum(row.standing.points >= (rule.points or 0) for row in contenders)
    advancing, behind = contenders[:count], contenders[count:]
    below = rows[advancing[-1].place :] if advancing else []
    gone = [r for r in below if r.entry.pk not in contending and not r.standing.kept_from]
    return AdvancePlan(round, rule, advancing, behind, gone)


def counts_by_points(round: Round) -> list[tuple[int, int]]:
    """Return each number of points, from the highest, with how many have that many or more."""
    everyone = plan_advance(round, Advance(points=0)).advancing
    counts = Counter(row.standing.points for row in everyone)
    return list(zip(counts, accumulate(counts.values()), strict=True))


def advance_made(round: Round | None) -> AdvanceMade | None:
    if round is None or round.advance is None:
        return None
    entries = round.event.entries
    playing = entries.filter(playing_filter(round.event))
    return AdvanceMade(round, playing.count(), entries.filter(_stayed_behind(round)).count())


def banned_or_deleted(event: Event) -> Q:
    """Return the filter for the entries with a banned player, or a deleted account."""
    members = event.members.exclude(player__banned_at=None, player__erased_at=None)
    return Q(pk__in=members.values("entry"))


def _contending_ids(round: Round) -> set[int]:
    event = round.event
    contending = event.entries.filter(playing_filter(event) | _stayed_behind(round))
    return set(contending.exclude(banned_or_deleted(event)).values_list("pk", flat=True))


def _stayed_behind(round: Round) -> Q:
    return Q(status=Entry.Status.NOT_ADVANCED, out_after=round.number)
