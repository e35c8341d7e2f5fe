"""Noting that ratings are out of date, in the transaction of the cause."""

from accounts.models import Player
from hall.background import enqueue
from matches.models import Match
from ratings.models import PendingRating
from ratings.tasks import rate


def add_pending_match(match: Match) -> None:
    # Even with no ladder or score now, it may have had them, and a worker may be rating it.
    if match.finished_at is not None:
        _save_and_enqueue(PendingRating(match_id=match.pk))


def add_pending_merge(kept: Player, duplicate: Player) -> None:
    _save_and_enqueue(PendingRating(player_id=duplicate.pk))


def _save_and_enqueue(pending: PendingRating) -> None:
    pending.save()
    enqueue(rate)
