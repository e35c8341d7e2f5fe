"""What a result means in a realm: a win or loss on record, a season, and Dragon Scales."""

import secrets

from django.utils import timezone

from accounts.models import Player
from matches.models import Match
from matches.scores import Score
from ratings.models import Verdict
from realms.models import LedgerEntry, OnlineMatch, Transfer
from realms.selectors.collection import scales_of
from realms.services import ledger
from realms.services.seasons import open_season

MOST_SCALES_WON = 4


def record_outcome(match: Match) -> None:
    """Follows corrections too: what an earlier verdict paid is taken back, as far as it is left."""
    if match.mode != Match.Mode.DEALT:
        return
    bout = OnlineMatch.objects.filter(pk=match.pk).first()
    if bout is None or not (realm := bout.realm_of(match)).ranked:
        return
    if realm.seasonal and match.score and bout.season_id is None:
        bout.season = open_season(match.definition, realm, match.finished_at or timezone.now())
        bout.save(update_fields=["season"])
    parts = list(bout.parts.select_related("seat__player"))
    if realm.pays_scales:
        ledger.scales()
        ledger.lock(*(part.seat.player for part in parts))
    for part in parts:
        verdict = _verdict(match.score, part.seat.side)
        if verdict == part.verdict:
            continue
        if realm.pays_scales:
            _pay(part.seat.player, -part.scales, LedgerEntry.Reason.CORRECTION)
            part.scales = _pay(part.seat.player, _earnings(verdict), LedgerEntry.Reason.MATCH)
        part.verdict = verdict
        part.save(update_fields=["verdict", "scales"])


def _verdict(score: Score | None, side: int) -> str:
    if score is None or score.forfeit:
        return ""
    if side not in score.leaders:
        return Verdict.LOST
    return Verdict.DREW if score.winner is None else Verdict.WON


def _earnings(verdict: str) -> int:
    if verdict == Verdict.WON:
        return 1 + secrets.randbelow(MOST_SCALES_WON)
    return -1 if verdict == Verdict.LOST else 0


def _pay(player: Player, amount: int, reason: str) -> int:
    """What was really paid: nobody goes below 0."""
    amount = 0 if player.erased_at else max(amount, -scales_of(player))
    if amount:
        side = {"taker" if amount > 0 else "giver": player}
        ledger.post(reason, [Transfer(item=ledger.scales(), count=abs(amount), **side)])
    return amount
