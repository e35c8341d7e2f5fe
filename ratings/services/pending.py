"""Marks ratings as out of date, in the same transaction as the change that caused it."""

from collections.abc import Sequence

from accounts.models import Player
from hall.background import enqueue
from hall.bulk import insert_rows
from matches.models import Match
from ratings.models import PendingRating
from ratings.tasks import rate


def add_pending_matches(matches: Sequence[Match]) -> None:
    # A match may be unrated now but rated before, so every finished match is recomputed.
    if finished := [(match.pk,) for match in matches if match.finished_at is not None]:
        insert_rows(PendingRating, ["match_id"], finished)
        enqueue(rate)


def add_pending_merge(kept: Player, duplicate: Player) -> None:
    PendingRating.objects.create(player_id=duplicate.pk)
    enqueue(rate)
