"""Moves items between players and the hall. The callers check permissions."""

from collections import Counter
from collections.abc import Sequence

from django.core.exceptions import ValidationError

from accounts.models import Player
from cards.models import CardSet, Printing
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from realms.cosmetics import Cosmetic
from realms.models import Holding, Inventory, Item, LedgerEntry, Transfer

MAX_KEY_LENGTH = 64


def lock_inventories(*players: Player) -> list[Inventory]:
    """Lock these players' inventories. Pass them all at once, to avoid deadlocks."""
    ids = sorted({player.pk for player in players})
    Inventory.objects.bulk_create([Inventory(player_id=pk) for pk in ids], ignore_conflicts=True)
    return list(Inventory.objects.select_for_update().filter(pk__in=ids).order_by("pk"))


def request_key(reason: str, asker: int | None, key: str) -> str:
    """Return the ledger key for a sender's request key, unique to that sender and reason."""
    if len(key) > MAX_KEY_LENGTH:
        raise ValidationError({"key": f"A key has at most {MAX_KEY_LENGTH} characters."})
    return key and f"{reason} {asker} {key}"


def find_entry(key: str) -> LedgerEntry | None:
    return LedgerEntry.objects.filter(key=key).first() if key else None


def post_entry(reason: str, transfers: Sequence[Transfer], key: str = "") -> LedgerEntry:
    """Make all the transfers, or none. A `key` already in the ledger returns its old entry."""
    changes: Counter[tuple[Player, Item]] = Counter()
    for transfer in transfers:
        for player, sign in ((transfer.giver, -1), (transfer.taker, 1)):
            if player:
                changes[player, transfer.item] += sign * transfer.count
    lock_inventories(*(player for player, _ in changes))
    if earlier := find_entry(key):
        return earlier
    for (player, item), change in changes.items():
        holding, _ = Holding.objects.get_or_create(player=player, item=item, defaults={"count": 0})
        if holding.count + change < 0:
            raise ValidationError(f"That needs {-change} × {item}, and you have {holding.count}.")
        holding.count += change
        holding.save(update_fields=["count"])
    entry = LedgerEntry.objects.create(reason=reason, key=key)
    for transfer in transfers:
        transfer.entry = entry
    Transfer.objects.bulk_create(transfers)
    return entry


def scales_item() -> Item:
    return _saved_items(Item(kind=Item.Kind.SCALES, name=Item.Kind.SCALES.label))[0]


def cosmetic_item(cosmetic: Cosmetic) -> Item:
    return _saved_items(Item(kind=Item.Kind.COSMETIC, key=cosmetic.key, name=cosmetic.name))[0]


def booster_item(game: AnyGame, card_set: CardSet | None) -> Item:
    code = card_set.code if card_set else ""
    name = f"{game.name} booster ({code})" if code else f"{game.name} booster"
    return _saved_items(Item(kind=Item.Kind.BOOSTER, game=game.key, set_code=code, name=name))[0]


def card_items(printings: Sequence[Printing]) -> list[Item]:
    return _saved_items(*map(_card_item, printings))


def _card_item(printing: Printing) -> Item:
    return Item(
        kind=Item.Kind.CARD,
        game=printing.set.game,
        set_code=printing.set.code,
        key=printing.key,
        rarity=printing.rarity,
        promo=printing.kind == PrintingKind.PROMO,
        name=str(printing),
    )


def _saved_items(*wanted: Item) -> list[Item]:
    """Return the saved items. New ones are created in sorted order, to avoid deadlocks."""
    fields = ("kind", "game", "key", "set_code", "rarity", "promo")
    names = [(tuple(getattr(item, field) for field in fields), item.name) for item in wanted]
    stored = {
        values: Item.objects.get_or_create(
            {"name": name}, **dict(zip(fields, values, strict=True))
        )[0]
        for values, name in sorted(set(names))
    }
    return [stored[values] for values, _ in names]
