"""Draws pieces and portraits. A table draws the same ones after every move, so they are cached."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any
from zlib import crc32

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.looks import Look, Number
from games.core.marks import Mark
from games.core.notation import quote
from games.core.schema import CardFace
from games.core.views import PieceView, SeatView
from matches.board.layout import Board
from matches.board.name_fit import fit_name

FACE_DOWN = '<span class="face-down" role="img" aria-label="A face-down card"></span>'
#: How many symbols `portraits.svg` has.
PORTRAITS = 12

#: Where a playing card's pips lie: the rows of each outer column, and those of the middle one.
_PIP_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (0, 6)),
    3: ((), (0, 3, 6)),
    4: ((0, 6), ()),
    5: ((0, 6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (1,)),
    8: ((0, 3, 6), (1, 5)),
    9: ((0, 2, 4, 6), (3,)),
    10: ((0, 2, 4, 6), (1, 5)),
}


def draw_piece(board: Board, piece: PieceView[Any]) -> str:
    game, view = board.game, board.view
    card = piece.card or game.looks.stand_in(view, piece)
    if card is None:
        return FACE_DOWN
    look = game.looks.piece(view, piece, card, _face(game, card))
    spoken, inside = _draw_face(game, card, look, piece.marks, board.picture_of(card))
    attributes = {
        "id": f"piece-{piece.id}" if board.ids and piece.id is not None else None,
        "data-piece": piece.id,
        "data-ref": quote(card.name) if look.moves_by_name else piece.stable_ref,
        "data-name": card.name,
        "data-seat": piece.seat if piece.seat >= 0 else None,
        "data-verb": game.looks.hand_verb(view) if piece.zone == "hand" else look.verb,
        "data-aim": look.aim,
    }
    classes = "piece spent" if look.spent else "piece"
    return f'<button type="button" class="{classes}"{_write(attributes)}{spoken}>{inside}</button>'


def draw_portrait(board: Board, seat: SeatView[Any]) -> SafeString:
    marks = (*board.game.looks.player(board.view, seat), *seat.marks)
    if seat.values.get("out"):
        marks = (Mark("flag", "Out of the game"),)
    # Seats that follow one another get different faces, and a table keeps them from game to game.
    names = sorted(each.name for each in board.view.seats)
    face = (crc32(names[0].encode()) + 5 * names.index(seat.name)) % PORTRAITS
    main = board.game.rules.totals[0]
    turn, total = seat.id in board.turn_ids, f"{seat.totals[main]} {main}"
    spoken = ", ".join([seat.name, total, *["their turn"] * turn, *(m.label for m in marks)])
    return _draw_portrait(seat.id, seat.name, face, marks, turn, spoken, board.ids)


@lru_cache(maxsize=1024)
def _draw_portrait(
    seat: int, name: str, face: int, marks: tuple[Mark, ...], turn: bool, spoken: str, ids: bool
) -> SafeString:
    context = {
        "seat": seat,
        "name": name,
        "ref": quote(name),
        "fit": fit_name(name),
        "face": face,
        "marks": marks,
        "icons": _icons(marks),
        "turn": turn,
        "spoken": spoken,
        "about": _meanings(marks),
        "ids": ids,
    }
    return _render("_portrait.html", context)


@lru_cache(maxsize=2048)
def _face(game: AnyGame, card: CardData) -> CardFace:
    return game.schema.face(card)


@lru_cache(maxsize=2048)
def _draw_face(
    game: AnyGame, card: CardData, look: Look, effects: tuple[Mark, ...], picture: str
) -> tuple[str, str]:
    """Return a piece's attributes for screen readers, and its contents."""
    face, marks = _face(game, card), (*look.marks, *effects)
    if card.token:
        marks += (Mark("", "Token", "It vanishes when it leaves play."),)
    if card.manual:
        marks += (Mark("manual", "Manual", "The players apply some of its text themselves."),)
    icons = _icons(marks)
    label = [card.name, look.playing.spoken if look.playing else ""]
    label += [*map(_number_words, look.numbers), *(mark.label for mark in marks if mark.icon)]
    about = f"{face.type_line}. {card.text} {_meanings(marks)}"
    context = {
        "game": game,
        "card": card,
        "face": face,
        "look": look,
        "picture": picture,
        "fit": fit_name(card.name),
        "marks": marks,
        "icons": icons,
        "changed": [_number_words(number) for number in look.numbers if number.change],
        "pips": _pips(look.playing.pips) if look.playing else (),
    }
    spoken = {"aria-label": ", ".join(filter(None, label)), "aria-description": about.strip()}
    return _write(spoken), _render("_piece.html", context)


def _icons(marks: Iterable[Mark]) -> list[Mark]:
    return list({(mark.icon, mark.badge): mark for mark in marks if mark.icon}.values())


def _meanings(marks: Iterable[Mark]) -> str:
    return " ".join(f"{m.label}: {m.meaning}" if m.meaning else f"{m.label}." for m in marks)


def _number_words(number: Number) -> str:
    words = f"{number.name} {number.value}".strip()
    if number.printed not in (None, number.value) and number.change:
        return f"{words} (printed {number.printed})"
    return f"{words} (damaged)" if number.hurt else words


def _pips(count: int) -> list[tuple[int, int]]:
    outer, middle = _PIP_ROWS.get(count, ((), ()))
    places = [(x, row) for x in (0, 2) for row in outer] + [(1, row) for row in middle]
    return [(x * 15, row * 11) for x, row in places]


def _write(attributes: dict[str, Any]) -> str:
    given = ((name, value) for name, value in attributes.items() if value not in (None, ""))
    return "".join(f' {name}="{escape(str(value))}"' for name, value in given)


def _render(template: str, context: dict[str, Any]) -> SafeString:
    lines = render_to_string(f"matches/boards/{template}", context).splitlines()
    return SafeString(" ".join(filter(None, map(str.strip, lines))))
