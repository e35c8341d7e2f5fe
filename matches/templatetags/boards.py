"""The tags that games' boards are built from. See docs/adding-a-game.md."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django import template

from games.core.game import AnyGame
from games.core.notation import quote
from games.core.views import PieceView, SeatView, View, ZoneView

register = template.Library()


@register.inclusion_tag("matches/_board.html")
def board(game: AnyGame, view: View[Any], near: int | None, live: bool = False) -> dict[str, Any]:
    """Draw the position, with the seat `near` at the bottom. A `live` board takes taps."""
    after = (near or 0) + 1
    seats = [*view.seats[after:], *view.seats[:after]]
    name = f"matches/boards/{game.key}.html"
    return {"template": name, "game": game, "view": view, "seats": seats, "live": bool(live)}


@register.inclusion_tag("matches/boards/_total.html", takes_context=True)
def total(context: template.Context, seat: SeatView[Any], key: str, of: str = "") -> dict[str, Any]:
    """Draw one of a seat's totals, with buttons to change it at a physical table."""
    return {
        "seat": seat,
        "key": key,
        "label": spaced(key),
        "value": seat.totals[key],
        "of": seat.totals.get(of),
        "adjustable": context["live"] and not context["view"].dealt,
    }


@register.inclusion_tag("matches/boards/_hand.html", takes_context=True)
def hand(
    context: template.Context, seat: SeatView[Any], verb: str = "play", zone: str = "hand"
) -> dict[str, Any]:
    """Draw the cards of a hand that the viewer can see."""
    pieces = [piece for piece in seat.zones[zone].pieces if piece.card]
    return {"game": context["game"], "seat": seat, "pieces": pieces, "verb": verb}


@register.inclusion_tag("matches/boards/_pile.html")
def pile(zone: ZoneView[Any], label: str = "") -> dict[str, Any]:
    """Draw a zone's count, which opens to list the cards that the viewer can see."""
    pieces = [piece for piece in zone.pieces if piece.card]
    return {"zone": zone, "label": label or zone.name, "pieces": pieces}


@register.filter
def teams(seats: Sequence[SeatView[Any]]) -> list[list[SeatView[Any]]]:
    """Group seats by team, in turn order, with the last seat's team last."""
    order = reversed(dict.fromkeys(seat.team for seat in reversed(seats)))
    return [sorted((s for s in seats if s.team == team), key=lambda s: s.id) for team in order]


@register.filter
def seen(zone: ZoneView[Any], order: str) -> list[PieceView[Any]]:
    """Return the pieces that the viewer can see, sorted by these fields of their cards."""
    key = attrgetter(*(f"card.{field}" for field in order.split()))
    return sorted((piece for piece in zone.pieces if piece.card), key=key)


@register.filter
def shows_samples(view: View[Any]) -> bool:
    zones = [*view.zones.values(), *(zone for seat in view.seats for zone in seat.zones.values())]
    return any(piece.card and piece.card.sample for zone in zones for piece in zone.pieces)


register.filter("quoted", quote)


@register.filter
def minus(value: int, other: int | None) -> int:
    return value - (other or 0)


@register.filter
def spaced(key: str) -> str:
    return key.replace("_", " ")
