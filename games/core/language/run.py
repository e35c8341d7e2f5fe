"""An ability at work: its frame, joined to the position that it acts on."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from games.core import pieces
from games.core.effect_state import Frame, LastSeen, PieceRef, Reference, SeatRef
from games.core.events import EVERYONE
from games.core.language.board import Board, Numbers, Piece, Player, State, Thing, Zone
from games.core.language.phrases import Stat

BoardT_co = TypeVar("BoardT_co", bound=Board, covariant=True)
BoardT = TypeVar("BoardT", bound=Board)

#: No number in a game goes beyond this.
MAX_NUMBER = 9999


class Departed(pieces.Piece[Any], eq=False, kw_only=True):
    """Stands in for a card that has left play, as it last was. It is in no zone's list."""

    seen: LastSeen


class Run(Generic[BoardT_co]):
    __slots__ = (
        "before", "board", "card", "dealer", "each", "frame", "player", "resolving", "state",
        "worked",
    )  # fmt: skip

    def __init__(self, board: BoardT_co, state: State, frame: Frame) -> None:
        self.board = board
        self.state = state
        self.frame = frame
        #: The card whose program it is.
        self.card: Any = state.cards.get(frame.card)
        self.player: Player = state.seats[frame.seat]
        #: Only then can a question be put.
        self.resolving = False
        self.each: Thing | None = None
        self.dealer: Piece | None = None
        #: While auras are applied, the numbers that they go by.
        self.worked: dict[Piece, Numbers] | None = None
        #: `that` and `that_card`, as the present step found them.
        self.before: tuple[tuple[Reference, ...], ...] = ((), ())

    def things(self, references: Iterable[Reference | str]) -> list[Thing]:
        """Those that are still where they were."""
        state = self.state
        found: list[Thing] = []
        for reference in references:
            if type(reference) is PieceRef:
                piece = state.pieces.get(reference.id)
                if piece is not None and piece.stay == reference.stay:
                    found.append(piece)
            elif type(reference) is SeatRef:
                found.append(state.seats[reference.id])
        return found

    def remembered(self, references: Iterable[Reference]) -> list[Thing]:
        """As `things`, with each card that has left play as it last was."""
        if not self.frame.last_seen:
            return self.things(references)
        found: list[Thing] = []
        for reference in references:
            live = self.things((reference,))
            seen = None
            if type(reference) is PieceRef and not (live and self.in_play(live[0])):
                seen = next((s for s in self.frame.last_seen if s.piece == reference.id), None)
            found += [self._departed(seen)] if seen else live
        return found

    def _departed(self, seen: LastSeen) -> Departed:
        seats, play = self.state.seats, self.board.play_zone
        zone, origin = seats[seen.controller].zones[play], seats[seen.owner].zones[play]
        return Departed(seen.piece, self.state.cards[seen.card], zone, origin, EVERYONE, seen=seen)

    def in_play(self, thing: Thing) -> bool:
        return type(thing) is pieces.Piece and thing.zone.name == self.board.play_zone

    def controller(self, thing: Thing) -> Player:
        return thing if isinstance(thing, pieces.SeatState) else self.state.seats[thing.zone.seat]

    def players(self) -> list[Player]:
        """Those in the game, in turn order from the ability's controller."""
        seats, first, is_out = self.state.seats, self.frame.seat, self.board.is_out
        return [each for each in seats[first:] + seats[:first] if not is_out(each)]

    def number(self, piece: Piece, stat: Stat) -> int:
        if isinstance(piece, Departed) and stat in (Stat.ATTACK, Stat.DEFENSE):
            return piece.seen.attack if stat is Stat.ATTACK else piece.seen.defense
        return self.board.number(piece, stat, self.worked.get(piece) if self.worked else None)

    def has_keyword(self, piece: Piece, keyword: str) -> bool:
        if self.worked and piece in self.worked:
            return keyword in self.worked[piece].keywords
        if piece.values and self.in_play(piece):
            return bool(piece.values.get(keyword))
        return keyword in piece.card.printed_keywords


def run_for(board: BoardT, state: State, piece: Piece) -> Run[BoardT]:
    """For asking what a card's text means here and now, without resolving it."""
    run = Run(board, state, frame_for(board, state, piece))
    run.card = piece.card  # At a physical table it may be new to the game.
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
    """A card that is no piece yet, for filters to look at. It is in no zone's list."""
    return pieces.Piece(state.next_piece, card, zone, zone, zone.audience)


def references(things: Sequence[Thing]) -> tuple[Reference, ...]:
    return (things[0].reference,) if len(things) == 1 else tuple([e.reference for e in things])


def cards_among(things: Iterable[Thing]) -> list[Piece]:
    return [thing for thing in things if not isinstance(thing, pieces.SeatState)]


def players_among(things: Iterable[Thing]) -> list[Player]:
    return [thing for thing in things if isinstance(thing, pieces.SeatState)]
