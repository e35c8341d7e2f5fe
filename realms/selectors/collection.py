"""Reads collections, the ledger, and the cards that boosters can hold."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from accounts.models import Player
from cards.models import CardSet, Printing
from decks.lists.lines import DeckLine
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from games.registry import all_games, get_game
from realms.models import Holding, Item, LedgerEntry, Transfer
from realms.odds import RarityOdds, rarity_odds


def holdings(player: Player, kind: str = "") -> QuerySet[Holding]:
    held = Holding.objects.filter(player=player, count__gt=0).select_related("item")
    held = held.filter(item__kind=kind) if kind else held
    return held.order_by("item__game", "item__key", "item__set_code", "item_id")


def scales_of(player: Player) -> int:
    return sum(holding.count for holding in holdings(player, Item.Kind.SCALES))


def owned_counts(player: Player, game: AnyGame, keys: Collection[str]) -> dict[str, int]:
    """Return the copies owned of these cards, by normalized name, over all printings."""
    held = holdings(player, Item.Kind.CARD).filter(item__game=game.key).order_by()
    counts = held.values_list("item__key").annotate(Sum("count"))
    return {key: count for key, count in counts if key in keys}


def missing_cards(player: Player, game: AnyGame, lines: Iterable[DeckLine]) -> Counter[str]:
    """Return the copies of each card that a deck list needs and the player does not own."""
    needed: Counter[str] = Counter()
    names: dict[str, str] = {}
    for line in lines:
        needed[line.key] += line.count
        names.setdefault(line.key, line.name)
    lacking = needed - Counter(owned_counts(player, game, needed))
    return Counter({names[key]: count for key, count in lacking.items()})


def ledger_of(player: Player) -> QuerySet[LedgerEntry]:
    """Return the ledger entries that involve the player, newest first."""
    own = Transfer.objects.filter(Q(giver=player) | Q(taker=player)).values("entry")
    related = ("transfers__item", "transfers__giver", "transfers__taker")
    return LedgerEntry.objects.filter(pk__in=own).prefetch_related(*related)


def ledger_imbalances() -> dict[tuple[int, int], int]:
    """Return how far each wrong holding is from the sum of its transfers, by (player, item)."""
    sides = (
        Holding.objects.values_list("player", "item").annotate(off=Sum("count")),
        Transfer.objects.exclude(giver=None)
        .values_list("giver", "item")
        .annotate(off=Sum("count")),
        Transfer.objects.exclude(taker=None)
        .values_list("taker", "item")
        .annotate(off=-Sum("count")),
    )
    first, *others = (side.order_by() for side in sides)
    totals: dict[tuple[int, int], int] = defaultdict(int)
    # One query, so that holdings and transfers are read at the same moment.
    for player, item, off in first.union(*others, all=True):
        totals[player, item] += off
    return {holder: off for holder, off in totals.items() if off}


def released_printings(game: AnyGame, kind: PrintingKind) -> QuerySet[Printing]:
    printings = Printing.objects.live().filter(set__game=game.key, kind=kind).exclude(card=None)
    return printings.filter(set__removed_at=None).select_related("card", "set").order_by("pk")


def booster_sets() -> QuerySet[CardSet]:
    """Return the released sets of the games that have decks, newest first."""
    standard = Printing.objects.live().filter(set=OuterRef("pk"), kind=PrintingKind.STANDARD)
    games = [game.key for game in all_games() if game.deck_rules]
    sets = CardSet.objects.live().filter(Exists(standard), game__in=games)
    return sets.exclude(released_at=None).order_by("-released_at", "-pk")


def booster_pool(game: AnyGame, set_code: str) -> dict[str, list[Printing]]:
    """Return a set's standard printings by rarity, or all the game's if the set is gone."""
    printings = released_printings(game, PrintingKind.STANDARD)
    pool = defaultdict(list)
    for printing in printings.filter(set__code=set_code) or printings:
        pool[printing.rarity].append(printing)
    return dict(pool)


def set_odds(card_set: CardSet) -> list[RarityOdds]:
    game = get_game(card_set.game)
    return rarity_odds(game.schema.rarities, booster_pool(game, card_set.code))
