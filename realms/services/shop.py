"""Buys cosmetics with Dragon Scales, and chooses which ones to use."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.models import Player
from realms.cosmetics import SLOTS, Cosmetic, get_cosmetic
from realms.models import Inventory, Item, LedgerEntry, Transfer
from realms.selectors.collection import holdings
from realms.services import ledger


@transaction.atomic
def buy_cosmetic(key: str, *, by: Actor) -> Inventory:
    """Buy a cosmetic and start using it. If the player already owns it, it costs nothing."""
    player, cosmetic = by.require_player("buy a cosmetic"), get_cosmetic(key)
    scales, item = ledger.scales_item(), ledger.cosmetic_item(cosmetic)
    ledger.lock_inventories(player)
    if not _owns(player, cosmetic):
        price = Transfer(item=scales, count=cosmetic.price, giver=player)
        ledger.post_entry(
            LedgerEntry.Reason.PURCHASE, [price, Transfer(item=item, count=1, taker=player)]
        )
    return equip_cosmetic(cosmetic.slot, key, by=by)


@transaction.atomic
def equip_cosmetic(slot: str, key: str, *, by: Actor) -> Inventory:
    """Use an owned cosmetic in a slot. A blank `key` goes back to the plain look."""
    player = by.require_player("choose a cosmetic")
    if slot not in SLOTS:
        raise ValidationError({"slot": f"A slot is {' or '.join(SLOTS)}."})
    (inventory,) = ledger.lock_inventories(player)
    if key:
        cosmetic = get_cosmetic(key)
        if cosmetic.slot != slot:
            raise ValidationError({slot: f"The {cosmetic.name} is no {slot}."})
        if not _owns(player, cosmetic):
            raise ValidationError({slot: f"Buy the {cosmetic.name} first."})
    setattr(inventory, slot, key)
    inventory.save(update_fields=[slot])
    return inventory


def _owns(player: Player, cosmetic: Cosmetic) -> bool:
    return holdings(player, Item.Kind.COSMETIC).filter(item__key=cosmetic.key).exists()
