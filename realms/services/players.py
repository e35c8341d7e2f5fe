"""Updates online play when a player is banned, merged, exported or erased."""

from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from hall import steady
from matches.services.seating import lock_match
from realms.models import (
    BotPlayer,
    Holding,
    Inventory,
    Invitation,
    LedgerEntry,
    OnlineSeat,
    Placing,
    Ticket,
    Transfer,
)
from realms.selectors.collection import holdings, ledger_of
from realms.selectors.play import unfinished_seats
from realms.services import ledger
from realms.services.leaving import remove_from_game
from realms.services.lobby import cancel_waiting, lock_lobby
from realms.services.records import count_again


def remove_from_games(player: Player, by: Actor) -> None:
    # A move locks its match before its player, so wait until the player's lock is released. If this
    # callback is lost, the match's clock removes the player a little later.
    transaction.on_commit(partial(_leave_everything, player), robust=True)


@transaction.atomic
def _leave_everything(player: Player) -> None:
    lock_lobby()
    cancel_waiting(player)
    for online_seat in unfinished_seats(player):
        match = lock_match(online_seat.bout_id)
        remove_from_game(match, online_seat.seat, "has been taken out of the game", by=SYSTEM)


def merge_collections(kept: Player, duplicate: Player) -> None:
    """Move the duplicate's items and placings. Its ticket and invitations are deleted with it."""
    if bot := BotPlayer.objects.filter(player__in=(kept, duplicate)).first():
        raise ValidationError(f"{bot.player} is one of the hall's bots.")
    inventories = {row.pk: row for row in ledger.lock_inventories(kept, duplicate)}
    for holding in Holding.objects.filter(player=duplicate):
        own, _ = Holding.objects.get_or_create({"count": 0}, player=kept, item=holding.item)
        own.count += holding.count
        own.save(update_fields=["count"])
        holding.delete()
    Transfer.objects.filter(giver=duplicate).update(giver=kept)
    Transfer.objects.filter(taker=duplicate).update(taker=kept)
    Placing.objects.filter(player=duplicate).update(player=kept)
    count_again([kept, duplicate])
    inventory, other = inventories[kept.pk], inventories[duplicate.pk]
    inventory.back, inventory.mat = inventory.back or other.back, inventory.mat or other.mat
    inventory.save()


def export_online_data(player: Player) -> dict[str, object]:
    seats = OnlineSeat.objects.filter(seat__player=player).order_by("pk")
    placings = Placing.objects.filter(player=player).select_related("season").order_by("season")
    tickets = Ticket.objects.filter(player=player)
    return {
        "online_matches": [
            {"match": s.bout_id, "realm": s.bout.realm, "preset": s.preset, "verdict": s.verdict}
            for s in seats.select_related("bout")
        ],
        "seasons": [
            {"season": str(each.season), "place": each.place, "rating": each.rating}
            for each in placings
        ],
        "collection": [
            {"item": str(h.item), "game": h.item.game, "set": h.item.set_code, "count": h.count}
            for h in holdings(player)
        ],
        "ledger": [
            {
                "at": entry.at,
                "reason": entry.reason,
                "item": str(transfer.item),
                "count": transfer.count if transfer.taker == player else -transfer.count,
            }
            for entry in ledger_of(player)
            for transfer in entry.transfers.all()
            if player in (transfer.giver, transfer.taker)
        ],
        "invitations": steady.rows_to_wall(
            Invitation.objects.filter(host=player).values("game", "created_at"), "created_at"
        ),
        "waiting": next(
            iter(steady.rows_to_wall(tickets.values("game", "realm", "joined_at"), "joined_at")),
            None,
        ),
        "cosmetics": Inventory.objects.filter(player=player).values("back", "mat").first(),
    }


def erase_collection(player: Player, old_name: str) -> None:
    """Return the player's items to the hall. The transfers stay, so the ledger balances."""
    if BotPlayer.objects.filter(player=player).exists():
        raise ValidationError(f"{old_name} is one of the hall's bots.")
    ledger.lock_inventories(player)
    if owned := [Transfer(item=h.item, count=h.count, giver=player) for h in holdings(player)]:
        ledger.post_entry(LedgerEntry.Reason.CLOSING, owned)
    Holding.objects.filter(player=player).delete()
    Inventory.objects.filter(player=player).update(back="", mat="")
    remove_from_games(player, SYSTEM)
