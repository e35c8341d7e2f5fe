"""Stores the results of a round that was played elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from accounts import audit
from accounts.actors import Actor
from accounts.sentences import Sentence
from hall.bulk import insert_rows
from matches import hooks
from matches.models import Match, Result
from matches.scores import Score
from matches.services.results import finishing_time, result_sentence


class PastResult(NamedTuple):
    match_id: int
    score: Score
    #: The names of each side.
    sides: Sequence[Sentence]


def store_past_results(game: str, ladder: str, results: Sequence[PastResult], *, by: Actor) -> None:
    """Confirm the first results of matches that this transaction has created.

    They finish at the same moment, so they are rated in the order of their ids.
    """
    if not results:
        return
    confirmed = Result.Status.CONFIRMED.value
    insert_rows(
        Result,
        ["match_id", "wins", "draws", "forfeit", "all_lose"],
        ((pk, s.wins, s.draws, s.forfeit, s.all_lose) for pk, s, _ in results),
        number=1,
        status=confirmed,
        reported_by_id=by.player_id,
    )
    matches = Match.objects.filter(pk__in=[result.match_id for result in results])
    matches.update(
        result=Subquery(Result.objects.filter(match=OuterRef("pk")).order_by().values("pk")),
        finished_at=finishing_time(game, ladder),
        version=F("version") + 1,
    )
    texts = [
        (audit.subject_key(Match, pk), result_sentence(sides, score, f"{confirmed}."))
        for pk, score, sides in results
    ]
    audit.record_all("result", texts, by=by)
    hooks.results_changed(list(matches.only("mode", "finished_at").order_by("pk")))
