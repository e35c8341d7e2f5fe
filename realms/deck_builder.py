"""Shows players in the deck builder which of the cards they own."""

from collections.abc import Collection

from accounts.actors import Actor
from decks.access import VisibleDeck
from decks.hooks import DeckPanel
from games.core.game import AnyGame
from realms.models import Item, RealmSettings
from realms.registry import get_realm
from realms.selectors.collection import holdings, missing_cards, owned_counts


def owned_notes(viewer: Actor, game: AnyGame, keys: Collection[str]) -> dict[str, str]:
    owned = owned_counts(viewer.player, game, keys) if viewer.player else {}
    return {key: f"you own {count}" for key, count in owned.items()}


def missing_panel(viewer: Actor, visible: VisibleDeck) -> DeckPanel | None:
    player, game = viewer.player, visible.game
    if player is None or not visible.lines:
        return None
    demanding = RealmSettings.objects.filter(game=game.key, demands_owned=True).order_by("pk")
    realms = [get_realm(game, settings.realm).name for settings in demanding]
    if not realms and not holdings(player, Item.Kind.CARD).filter(item__game=game.key).exists():
        return None
    missing, size = missing_cards(player, game, visible.lines), sum(n.count for n in visible.lines)
    owned, lacking = size - missing.total(), sorted(missing.items())
    context = {"missing": lacking, "owned": owned, "size": size, "realms": realms}
    return DeckPanel("realms/_owned.html", context)
