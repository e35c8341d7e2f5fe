"""Records what a result means in a realm: a win or loss, a season, and Dragon Scales."""

import secrets
from collections.abc import Sequence

from django.utils import timezone

from accounts.models import Player
from matches.models import Match
from matches.scores import Score
from ratings.models import MatchOutcome
from realms.models import LedgerEntry, OnlineMatch, Transfer
from realms.selectors.collection import scales_of
from realms.services import ledger
from realms.services.records import count_again
from realms.services.seasons import open_season

MAX_SCALES_WON = 4


def record_outcomes(matches: Sequence[Match]) -> None:
    """Record each seat's outcome. A correction takes back the Scales paid, if any are left."""
    if dealt := {match.pk: match for match in matches if match.mode == Match.Mode.DEALT}:
        for online_match in OnlineMatch.objects.filter(pk__in=dealt).order_by("pk"):
            _record_outcome(dealt[online_match.pk], online_match)


def _record_outcome(match: Match, online_match: OnlineMatch) -> None:
    if not (realm := online_match.realm_of(match)).ranked:
        return
    if realm.seasonal and match.score and online_match.season_id is None:
        finished_at = match.finished_at or timezone.now()
        online_match.season = open_season(match.definition, realm, finished_at)
        online_match.save(update_fields=["season"])
    online_seats = list(online_match.parts.select_related("seat__player"))
    players = [online_seat.seat.player for online_seat in online_seats]
    if realm.pays_scales:
        ledger.scales_item()
    ledger.lock_inventories(*players)
    for online_seat in online_seats:
        verdict = _outcome_of(match.score, online_seat.seat.side)
        if verdict == online_seat.verdict:
            continue
        if realm.pays_scales:
            player = online_seat.seat.player
            _pay(player, -online_seat.scales, LedgerEntry.Reason.CORRECTION)
            online_seat.scales = _pay(player, _earnings(verdict), LedgerEntry.Reason.MATCH)
        online_seat.verdict = verdict
        online_seat.save(update_fields=["verdict", "scales"])
    count_again(players)


def _outcome_of(score: Score | None, side: int) -> str:
    return "" if score is None or score.forfeit else MatchOutcome.of(score, side)


def _earnings(verdict: str) -> int:
    if verdict == MatchOutcome.WON:
        return 1 + secrets.randbelow(MAX_SCALES_WON)
    return -1 if verdict == MatchOutcome.LOST else 0


def _pay(player: Player, amount: int, reason: str) -> int:
    """Add or take Dragon Scales, never going below 0, and return the amount actually moved."""
    amount = 0 if player.erased_at else max(amount, -scales_of(player))
    if amount:
        side = {"taker" if amount > 0 else "giver": player}
        ledger.post_entry(reason, [Transfer(item=ledger.scales_item(), count=abs(amount), **side)])
    return amount
