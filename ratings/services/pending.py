"""Marks ratings as out of date, in the same transaction as the change that caused it."""

from accounts.models import Player
from hall.background import enqueue
from matches.models import Match
from ratings.models import PendingRating
from ratings.tasks import rate


def add_pending_match(match: Match) -> None:
    # The match may be unrated now but rated before, so every finished match is recomputed.
    if match.finished_at is not None:
        _save_and_enqueue(PendingRating(match_id=match.pk))


def add_pending_merge(kept: Player, duplicate: Player) -> None:
    _save_and_enqueue(PendingRating(player_id=duplicate.pk))


def _save_and_enqueue(pending: PendingRating) -> None:
    pending.save()
    enqueue(rate)
