"""Weekly seasons, and their prizes."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import SYSTEM
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from games.core.realms import Realm
from games.registry import get_game
from realms.models import Item, LedgerEntry, Placing, Season, Transfer
from realms.selectors.collection import booster_sets, released_printings
from realms.selectors.rankings import season_at, season_table
from realms.services import ledger

#: The number of boosters that each place wins, starting with the first.
PRIZES = (5, 4, 3, 2, 1)


def open_season(game: AnyGame, realm: Realm, moment: datetime) -> Season:
    """Return the open season for a result, locked so that it cannot close meanwhile."""
    week = season_at(game, realm, moment)
    season, _ = Season.objects.select_for_update().get_or_create(
        {"ends_at": week.ends_at}, game=game.key, realm=realm.key, starts_at=week.starts_at
    )
    return open_season(game, realm, season.ends_at) if season.closed_at else season


def close_seasons() -> None:
    """Close every season that has ended, and give out its prizes."""
    ended = Season.objects.filter(closed_at=None, ends_at__lte=timezone.now())
    for pk in list(ended.order_by("ends_at").values_list("pk", flat=True)):
        _close(pk)


@transaction.atomic
def _close(season_id: int) -> None:
    season = Season.objects.select_for_update().get(pk=season_id)
    if season.closed_at:
        return
    game, table = get_game(season.game), season_table(season)
    sets = sorted(booster_sets().filter(game=game.key), key=lambda each: each.is_sample)
    booster = ledger.booster_item(game, sets[0] if sets else None)
    promo = _random_promo(game) or booster
    ledger.lock_inventories(*(placing.player for placing in table[: len(PRIZES)]))
    for placing, boosters in zip(table, PRIZES, strict=False):
        prizes = [Transfer(item=booster, count=boosters, taker=placing.player)]
        if placing.place == 1:
            prizes.append(Transfer(item=promo, count=1, taker=placing.player))
        placing.prize = ledger.post_entry(
            LedgerEntry.Reason.PRIZE, prizes, f"prize {season.pk} {placing.place}"
        )
    Placing.objects.bulk_create(table)
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    audit.record(season, "season", f"{game.name}, {season}: closed.", by=SYSTEM)


def _random_promo(game: AnyGame) -> Item | None:
    promos = list(released_printings(game, PrintingKind.PROMO))
    return ledger.card_items([secrets.choice(promos)])[0] if promos else None
