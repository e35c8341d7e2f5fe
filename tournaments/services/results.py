"""Reports a table's result to its match, with the extra checks that an event needs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet

from accounts.actors import Actor
from hall.errors import Conflict, Question
from hall.last_steps import atomic_with_last_steps
from hall.prepared import prepared
from matches.models import Match, Result
from matches.scores import Score, describe_score
from matches.services.results import report_result, withdraw_result
from matches.services.seating import lock_match
from tournaments.access import require_scorekeeper, require_staff
from tournaments.models import Entry, Pairing, Penalty, Round
from tournaments.selectors.penalties import contradiction
from tournaments.selectors.rounds import slip_boxes_for, tables_of
from tournaments.services.changes import lock_round
from tournaments.services.entries import drop
from tournaments.services.staleness import (
    ensure_same_players,
    slip_doubt,
    table_is_gone,
)


@atomic_with_last_steps()
def report_table(
    pairing_id: int,
    score: Score,
    *,
    by: Actor,
    reason: str = "",
    key: str = "",
    ruling: bool = False,
    replaces: int | None = None,
    despite_penalty: bool = False,
) -> Result:
    """Report a table's score, with its sides in the order of the table's places."""
    with _match_of(pairing_id) as match_id:
        return report_result(
            match_id,
            score,
            by=by,
            reason=reason,
            key=key,
            ruling=ruling,
            replaces=replaces,
            despite_penalty=despite_penalty,
        )


@atomic_with_last_steps()
def withdraw_table(pairing_id: int, *, by: Actor, replaces: int | None = None) -> None:
    with _match_of(pairing_id) as match_id:
        withdraw_result(match_id, by=by, replaces=replaces)


def check_score(match: Match, score: Score, despite_penalty: bool) -> None:
    """Refuse a knockout's draw, and ask about a score that leaves a penalty out."""
    if (table := _table_of.first(match.pk)) is None:
        return
    pairing_id, knockout, has_losses = table
    if knockout and len(score.leaders) > 1:
        raise ValidationError(
            "A knockout match needs a winner: at time, the lead in games, then the higher "
            "total, then the higher seed."
        )
    if despite_penalty or not has_losses:
        return
    if problem := contradiction(Pairing.objects.get(pk=pairing_id), score):
        advice = "Only the staff can enter it as it is, on the table's page."
        raise Question(f"{problem} {advice}", despite_penalty=True)


@prepared
def _table_of(match_id: int) -> QuerySet[Pairing, tuple[int, bool, bool]]:
    has_losses = Exists(Penalty.objects.filter(pairing=OuterRef("pk")))
    return Pairing.objects.filter(match=match_id).values_list("pk", "round__knockout", has_losses)


@atomic_with_last_steps()
def enter_slip(
    round: Round,
    table: int,
    key: str,
    *,
    by: Actor,
    entries: Sequence[int] | None = None,
    edition: int | None = None,
    names_checked: bool = True,
    replace: bool = False,
    replaces: int | None = None,
    despite_penalty: bool = False,
) -> Result:
    """Enter a paper slip, which names these `entries`.

    In case of a typo, changing a confirmed result needs `replace`. At a table that has had other
    players, the slip must have the table's `edition`, or someone must have checked its names.
    """
    pairing = _lock_table_of_slip(round, table, entries, by)
    match = pairing.match = lock_match(pairing.require_match_id())
    score = dict(slip_boxes_for(pairing)).get(key.upper())
    if score is None:
        raise ValidationError(f'The slip of table {table} has no box "{key.upper()}".')
    doubts: list[str] = []
    answer: dict[str, object] = {}
    if (doubt := slip_doubt(pairing, edition)) and not names_checked:
        doubts.append(doubt)
        answer |= {"names_checked": True}
    if match.score and match.score != score and not replace:
        standing = describe_score(match.score, match.side_names)
        doubts.append(f"Table {table} has a result already: {standing}.")
        answer |= {"replace": True, "replaces": match.result and match.result.number}
    if match.score != score and not despite_penalty and (problem := contradiction(pairing, score)):
        doubts.append(problem)
        answer |= {"despite_penalty": True}
    if doubts:
        raise Question(" ".join(doubts), **answer)
    return report_table(
        pairing.pk,
        score,
        by=by,
        reason="From the slip.",
        ruling=True,
        replaces=replaces,
        despite_penalty=despite_penalty,
    )


@atomic_with_last_steps()
def drop_from_slip(
    round: Round,
    table: int,
    seat: int,
    *,
    by: Actor,
    entries: Sequence[int] | None = None,
    edition: int | None = None,
    confirmed: bool = False,
) -> Entry:
    """Drop the entry that ticked "drops" on a slip. `seat` counts the slip's names from 1.

    It asks first, because "2-1" looks like a score.
    """
    pairing = _lock_table_of_slip(round, table, entries, by)
    require_scorekeeper(by, round.event, "drop a player")
    if not 1 <= seat <= len(pairing.entries):
        raise ValidationError(f'{round} has no slip for table {table} with a box "-{seat}".')
    entry, doubt = pairing.entries[seat - 1], slip_doubt(pairing, edition)
    if not (confirmed or entry.has_left):
        problem = f"This would drop {entry} from the event. A score is a letter, such as {table}A."
        raise Question(f"{doubt} {problem}".strip(), confirmed=True)
    return drop(entry.pk, by=by)


def _lock_table_of_slip(
    round: Round, table: int, entries: Sequence[int] | None, by: Actor
) -> Pairing:
    round = lock_round(round.pk)
    require_staff(by, round.event, "key in slips")
    pairing = tables_of(round).filter(table=table).exclude(match=None).first()
    if pairing is None and any(entries or ()):
        raise table_is_gone(round.event, entries)
    if pairing is None:
        raise ValidationError(f"{round} has no table {table}.")
    ensure_same_players(pairing, entries)
    return pairing


@contextmanager
def _match_of(pairing_id: int) -> Iterator[int]:
    """Yield the id of the table's match, which may be gone by the time that it is locked."""
    try:
        yield _match_at.first(pairing_id) or 0
    except Match.DoesNotExist:
        raise Conflict(
            "This table is not being played. The round may have been paired again."
        ) from None


@prepared
def _match_at(pairing_id: int) -> QuerySet[Pairing, int | None]:
    return Pairing.objects.filter(pk=pairing_id).values_list("match", flat=True)
