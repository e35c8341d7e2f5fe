"""The tags that games' boards are built from. See docs/adding-a-game.md."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.core.cards import CardData
from games.core.events import SHARED
from games.core.game import AnyGame
from games.core.views import PieceView, SeatView, View, ZoneView
from hall.art.addresses import card_art
from matches.board.layout import Board
from matches.board.pieces import draw_piece, draw_portrait

register = template.Library()

#: The numbers of pieces for which the stylesheet can size a row. A longer row scrolls.
ROW_SIZES = (*range(1, 11), 12, 14, 16, 18, 21, 24, 28, 32, 40)
#: The most card backs in a hand's fan.
FAN = 12
#: Marks that share a picture with another, and differ from it in colour and shape.
ICON_ALIASES = {"frost": "frozen", "attacking": "sword", "shield": "blocker"}


@register.simple_tag
def board(
    game: AnyGame,
    view: View[Any],
    near: int | None,
    live: object = False,
    ids: bool = True,
    backs: Sequence[str] = (),
) -> SafeString:
    """Draw the position, with the seat `near` at the bottom. A `live` board takes taps."""
    drawn = Board(game, view, near or 0, bool(live), ids, backs or [""] * len(view.seats))
    context = {"board": drawn, "game": game, "view": view}
    return render_to_string(f"matches/boards/{game.key}.html", context)


@register.simple_tag(takes_context=True)
def portrait(context: template.Context, seat: SeatView[Any]) -> SafeString:
    return draw_portrait(context["board"], seat)


@register.simple_tag(takes_context=True)
def piece(context: template.Context, piece: PieceView[Any]) -> SafeString:
    return _draw_pieces(context["board"], [piece])


@register.simple_tag(takes_context=True)
def picture(context: template.Context, card: CardData) -> str:
    """Return the address of the card's uploaded picture, or else of its art."""
    drawn: Board = context["board"]
    return drawn.picture_of(card) or card_art(drawn.game, card)


@register.simple_tag(takes_context=True)
def total(context: template.Context, seat: SeatView[Any], key: str, of: str = "") -> SafeString:
    """Draw one of a seat's totals, with buttons to change it at a physical table."""
    return _render(
        "_total.html",
        seat=seat.id,
        name=seat.name,
        ref=seat.ref,
        key=key,
        label=spaced(key),
        value=seat.totals[key],
        of=seat.totals.get(of),
        adjustable=context["board"].live and not context["view"].dealt,
    )


@register.simple_tag(takes_context=True)
def row(
    context: template.Context,
    cards: ZoneView[Any] | Sequence[PieceView[Any]],
    label: str,
    room: int = 4,
    slots: int = 0,
    kind: str = "",
    empty: str = "",
) -> SafeString:
    """Draw a zone, or some of its pieces, in a row. They shrink only beyond `room` of them."""
    pieces = cards.pieces if isinstance(cards, ZoneView) else cards
    return format_html(
        '<div class="zone {}" role="group" aria-label="{}"{} data-empty="{}">'
        '<div class="pieces" data-count="{}">{}{}</div></div>',
        kind,
        label,
        format_html(' data-zone="{}"', zone_key(cards)) if isinstance(cards, ZoneView) else "",
        empty,
        next((size for size in ROW_SIZES if size >= max(len(pieces), room, slots)), "many"),
        _draw_pieces(context["board"], pieces),
        SafeString('<span class="slot"></span>' * (slots - len(pieces))),
    )


@register.simple_tag(takes_context=True)
def hand(context: template.Context, seat: SeatView[Any]) -> SafeString:
    """Draw a hand as a row."""
    zone, order = seat.zones["hand"], context["game"].looks.hand_order
    known = sorted((p for p in zone.pieces if p.card), key=lambda piece: order(piece.card))
    pieces = known + [piece for piece in zone.pieces if not piece.card]
    return row(context, replace(zone, pieces=pieces), label=f"{seat.name}’s hand", kind="hand")


@register.simple_tag(takes_context=True)
def pile(
    context: template.Context,
    zone: ZoneView[Any],
    label: str = "",
    short: str = "",
    count: int | None = None,
) -> SafeString:
    """Draw a zone as a pile with its count. It opens to show the cards that the viewer can see."""
    drawn: Board = context["board"]
    known = [piece for piece in zone.pieces if piece.card]
    count = zone.count if count is None else count
    owner = "" if zone.seat == SHARED else f"{drawn.view.seats[zone.seat].name}’s "
    is_hand = zone.name == "hand"
    top = known[-1].card if known and zone.visible and not is_hand else None
    shell = _render(
        "_pile.html",
        key=zone_key(zone),
        id=f"pile-{zone_key(zone).replace('/', '-')}" if drawn.ids else "",
        label=short or label or zone.name,
        title=f"{owner}{label or zone.name}",
        count=count,
        hidden=None if count is None else count - len(known),
        top=top and picture(context, top),
        backs=range(min(count or 0, FAN)) if is_hand else None,
    )
    # The pieces go in afterwards, so that the cache does not keep a copy of every graveyard.
    return SafeString(shell.replace("<!-- pieces -->", _draw_pieces(drawn, known)))


@register.simple_tag
@lru_cache(maxsize=256)
def mark_icon(name: str) -> SafeString:
    return format_html('<svg aria-hidden="true"><use href="{}"/></svg>', mark_url(name))


@register.simple_tag
def mark_url(name: str) -> str:
    return f"{static('vendor/game-icons/marks.svg')}#{ICON_ALIASES.get(name, name)}"


@register.filter
def zone_key(zone: ZoneView[Any]) -> str:
    return zone.name if zone.seat == SHARED else f"{zone.seat}/{zone.name}"


@register.filter
def of_types(zone: ZoneView[Any], types: str) -> list[PieceView[Any]]:
    """Return the zone's pieces of these types, in that order."""
    return [p for type in types.split() for p in zone.pieces if p.card and p.card.type == type]


@register.filter
def minus(value: int, other: int | None) -> int:
    return value - (other or 0)


@register.filter
def spaced(key: str) -> str:
    return key.replace("_", " ")


def _draw_pieces(drawn: Board, pieces: Iterable[PieceView[Any]]) -> SafeString:
    return SafeString("".join(draw_piece(drawn, piece) for piece in pieces))


@lru_cache(maxsize=2048)
def _render(name: str, /, **context: object) -> SafeString:
    return render_to_string(f"matches/boards/{name}", context)
