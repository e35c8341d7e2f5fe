"""The context in which an ability runs: its frame, and the position that it acts on."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from games.core import pieces
from games.core.effect_state import Frame, LastSeen, PieceRef, Reference, SeatRef
from games.core.events import EVERYONE
from games.core.language.board import Board, CardOrPlayer, CardStats, Piece, Player, State, Zone
from games.core.language.phrases import Stat

BoardT_co = TypeVar("BoardT_co", bound=Board, covariant=True)
BoardT = TypeVar("BoardT", bound=Board)

#: No number in a game goes beyond this.
MAX_NUMBER = 9999


class DepartedPiece(pieces.Piece[Any], eq=False, kw_only=True):
    """A stand-in for a card that has left play, as it last was. It is in no zone's list."""

    seen: LastSeen


class Execution(Generic[BoardT_co]):
    __slots__ = (
        "before", "board", "card", "dealer", "each", "frame", "player", "resolving", "state",
        "worked",
    )  # fmt: skip

    def __init__(self, board: BoardT_co, state: State, frame: Frame) -> None:
        self.board = board
        self.state = state
        self.frame = frame
        #: The card whose program is running.
        self.card: Any = state.cards.get(frame.card)
        self.player: Player = state.seats[frame.seat]
        #: Questions can be asked only while this is true.
        self.resolving = False
        self.each: CardOrPlayer | None = None
        self.dealer: Piece | None = None
        #: While auras are applied, the stats that they depend on.
        self.worked: dict[Piece, CardStats] | None = None
        #: The frame's `that` and `that_card` at the start of the current step.
        self.before: tuple[tuple[Reference, ...], ...] = ((), ())

    def things(self, references: Iterable[Reference | str]) -> list[CardOrPlayer]:
        """Return the players and cards referred to, except cards that have changed zone."""
        state = self.state
        found: list[CardOrPlayer] = []
        for reference in references:
            if type(reference) is PieceRef:
                piece = state.pieces.get(reference.id)
                if piece is not None and piece.stay == reference.stay:
                    found.append(piece)
            elif type(reference) is SeatRef:
                found.append(state.seats[reference.id])
        return found

    def remembered(self, references: Iterable[Reference]) -> list[CardOrPlayer]:
        """Return the same as `things`, plus each card that has left play as it last was."""
        if not self.frame.last_seen:
            return self.things(references)
        found: list[CardOrPlayer] = []
        for reference in references:
            live = self.things((reference,))
            seen = None
            if type(reference) is PieceRef and not (live and self.in_play(live[0])):
                seen = next((s for s in self.frame.last_seen if s.piece == reference.id), None)
            found += [self._departed(seen)] if seen else live
        return found

    def _departed(self, seen: LastSeen) -> DepartedPiece:
        seats, play = self.state.seats, self.board.play_zone
        zone, origin = seats[seen.controller].zones[play], seats[seen.owner].zones[play]
        card = self.state.cards[seen.card]
        return DepartedPiece(seen.piece, card, zone, origin, EVERYONE, seen=seen)

    def in_play(self, thing: CardOrPlayer) -> bool:
        return type(thing) is pieces.Piece and thing.zone.name == self.board.play_zone

    def controller(self, thing: CardOrPlayer) -> Player:
        return thing if isinstance(thing, pieces.SeatState) else self.state.seats[thing.zone.seat]

    def players(self) -> list[Player]:
        """Return the players still in the game, in turn order from the ability's controller."""
        seats, first, is_out = self.state.seats, self.frame.seat, self.board.is_out
        return [each for each in seats[first:] + seats[:first] if not is_out(each)]

    def number(self, piece: Piece, stat: Stat) -> int:
        if isinstance(piece, DepartedPiece) and stat in (Stat.ATTACK, Stat.DEFENSE):
            return piece.seen.attack if stat is Stat.ATTACK else piece.seen.defense
        return self.board.number(piece, stat, self.worked.get(piece) if self.worked else None)

    def has_keyword(self, piece: Piece, keyword: str) -> bool:
        if self.worked and piece in self.worked:
            return keyword in self.worked[piece].keywords
        if piece.values and self.in_play(piece):
            return bool(piece.values.get(keyword))
        return keyword in piece.card.printed_keywords


def execution_for(board: BoardT, state: State, piece: Piece) -> Execution[BoardT]:
    """Return a context for evaluating a card's text now, without resolving it."""
    run = Execution(board, state, frame_for(board, state, piece))
    run.card = piece.card  # At a physical table the card may be new to the game.
    return run


def frame_for(board: Board, state: State, piece: Piece) -> Frame:
    wielder = board.wielder(state, piece) if "wielder" in piece.values else None
    card = piece.card
    return Frame(
        piece.zone.seat,
        card.key if card.token else card.name,
        PieceRef(piece.id, piece.stay),
        (),
        wielder.reference if wielder else None,
    )


def stand_in(state: State, card: Any, zone: Zone) -> Piece:
    """Return a temporary piece for a card, for filters to test. It is in no zone's list."""
    return pieces.Piece(state.next_piece, card, zone, zone, zone.audience)


def references(things: Sequence[CardOrPlayer]) -> tuple[Reference, ...]:
    return (things[0].reference,) if len(things) == 1 else tuple([e.reference for e in things])


def cards_among(things: Iterable[CardOrPlayer]) -> list[Piece]:
    return [thing for thing in things if not isinstance(thing, pieces.SeatState)]


def players_among(things: Iterable[CardOrPlayer]) -> list[Player]:
    return [thing for thing in things if isinstance(thing, pieces.SeatState)]
