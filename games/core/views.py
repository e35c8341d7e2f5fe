"""Views: the parts of a position that one viewer may see. Nothing else leaves the engine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from games.core.cards import CardT
from games.core.effect_state import Question
from games.core.events import EVERYONE, SHARED, GameEnded, GameEvent, seat_audience
from games.core.log import DRAWS, DREW
from games.core.marks import Mark, effect_marks
from games.core.messages import Message, write_ending, write_message
from games.core.moves import (
    GameMove,
    UntappedText,
    write_move,
    write_move_part,
    write_stable_move,
)
from games.core.notation import quote
from games.core.pieces import Piece, Zone
from games.core.references import piece_reference, stable_reference, zone_reference
from games.core.rules import Rules
from games.core.setup import Setup
from games.core.snapshots import copy_state
from games.core.state import State

#: A viewer is an audience. A spectator is a seat that no table has, and so sees only public things.
SPECTATOR = seat_audience(30)
ALL_SEEING = EVERYONE


class PieceView(Struct, Generic[CardT]):
    #: None for a card that the viewer cannot see.
    card: CardT | None
    #: The reference that names the piece in a line.
    ref: str
    values: dict[str, Any]
    #: It stays the same from zone to zone. None for a card that the viewer cannot see.
    id: int | None
    #: What card text is doing to it.
    marks: tuple[Mark, ...] = ()
    #: Like `ref`, but it still means this piece after others have come or gone.
    stable_ref: str = ""
    #: The name of its zone, and the seat whose zone that is.
    zone: str = ""
    seat: int = SHARED
    #: What a card in a hand costs now, if effects can change that.
    cost: int | None = None


class ZoneView(Struct, Generic[CardT]):
    name: str
    ref: str
    count: int | None
    pieces: list[PieceView[CardT]]
    #: The viewer sees each card that comes here.
    visible: bool
    seat: int


class SeatView(Struct, Generic[CardT]):
    id: int
    name: str
    ref: str
    team: int
    acting: bool
    values: dict[str, Any]
    totals: dict[str, int]
    zones: dict[str, ZoneView[CardT]]
    #: What card text is doing to the player.
    marks: tuple[Mark, ...]


class OutcomeView(Struct):
    winners: tuple[int, ...]
    #: The seats that share first place when nobody wins.
    tied: tuple[int, ...]
    reason: str


class View(Struct, Generic[CardT]):
    game: str
    dealt: bool
    options: dict[str, str]
    values: dict[str, Any]
    seats: list[SeatView[CardT]]
    zones: dict[str, ZoneView[CardT]]
    outcome: OutcomeView | None
    #: The decision that a card's text waits for.
    question: Question | None
    #: What the game's rules add for its board (`Rules.describe`).
    notes: Any = None


class MoveOption(Struct):
    """A legal move, described with a view's references so that a page can highlight it."""

    line: str
    seat: int
    verb: str
    subjects: list[str]
    target: str | None
    #: This is the default move, which is made anyway if nobody speaks.
    lapses: bool = False
    #: It comes after one or more default moves.
    later: bool = False


def build_view(rules: Rules[CardT], state: State[CardT], viewer: int) -> View[CardT]:
    acting = () if state.outcome else rules.seats_to_act(state)
    index, auras = state.index, rules.aura_marks(state)

    def zone_views(zones: Mapping[str, Zone[CardT]]) -> dict[str, ZoneView[CardT]]:
        return {name: _zone_view(rules, state, zone, viewer, auras) for name, zone in zones.items()}

    seats = [
        SeatView(
            seat.id,
            seat.name,
            quote(seat.name),
            seat.team,
            seat.id in acting,
            dict(seat.values),
            rules.seat_totals(state, seat.id),
            zone_views(seat.zones),
            effect_marks(state, seat, (), rules.defense_name),
        )
        for seat in state.seats
    ]
    shared = zone_views(state.shared)
    dealt = state.dice is not None
    values = dict(state.values)
    game, notes = state.setup.game, rules.describe(state)
    ended = state.outcome
    outcome = OutcomeView(ended.winners, ended.tied, state.ending) if ended else None
    question = state.paused.question if state.paused and not ended else None
    # A replay goes on without the rules, which would leave an index that was built here stale.
    state.index = index
    return View(game, dealt, state.options, values, seats, shared, outcome, question, notes)


def log_sentences(events: Iterable[GameEvent[Any]], setup: Setup, viewer: int) -> list[str]:
    """Return the log's sentences for these events, as far as this viewer may see them."""
    sentences, last_kind = [], ""
    for event in events:
        if isinstance(event, GameEnded):
            sentences.append(write_ending(event.why, setup))
        elif isinstance(event, Message) and (event.audience is None or event.audience & viewer):
            if (last_kind, event.kind) == (DRAWS, DREW):
                sentences.pop()
            sentences.append(write_message(event, setup))
            last_kind = event.kind
    return [sentence for sentence in sentences if sentence]


def move_options(
    state: State[Any],
    moves: Iterable[GameMove],
    shown: State[Any] | None = None,
    *,
    stable: bool = False,
) -> list[MoveOption]:
    """Describe moves with a view's `stable_ref`s, or else with the `ref`s of the position shown."""

    def as_shown(state: State[Any], piece: Piece[Any]) -> str:
        earlier = shown and shown.pieces.get(piece.id)
        if shown and earlier and earlier.zone.id == piece.zone.id and earlier.card is piece.card:
            return piece_reference(shown, earlier)
        return piece_reference(state, piece)

    refer, write = (stable_reference, write_stable_move) if stable else (as_shown, write_move)
    listed = []
    for move in moves:
        verb, subjects, target = move.phrase()
        tapped = (subject for subject in subjects if not isinstance(subject, UntappedText))
        refs = [write_move_part(state, subject, refer) for subject in tapped]
        aim = None if target is None else write_move_part(state, target, refer)
        listed.append(MoveOption(write(state, move), move.seat, verb, refs, aim))
    return listed


def table_move_options(
    rules: Rules[CardT],
    state: State[CardT],
    might_hold: Mapping[int, Sequence[CardT]],
    *,
    stable: bool = False,
) -> tuple[list[MoveOption], int]:
    """Return the moves that can be entered at a physical table, and the likely next seat.

    Passes are skipped. Each seat's unseen cards are assumed to be among those in `might_hold`.
    """
    found: dict[str, MoveOption] = {}
    ahead, likely, later = copy_state(state), 0, False
    while ahead.outcome is None:
        likely, lapse = rules.seats_to_act(ahead)[0], rules.default_move(ahead)
        for seat in ahead.seats:
            moves = rules.legal_moves(ahead, seat.id, might_hold.get(seat.id, ()))
            offers = move_options(ahead, moves, state, stable=stable)
            for move, offer in zip(moves, offers, strict=True):
                offer.lapses, offer.later = move == lapse, later
                if not (later and offer.lapses):
                    found.setdefault(offer.line, offer)
        if lapse is None:
            break
        rules.apply(ahead, lapse)
        later = True
    return list(found.values()), likely


def unseen_cards(state: State[CardT], seat: int) -> Sequence[CardT] | None:
    """Return what a seat's unnamed cards may be, or None with no deck list. Show only that seat."""
    zones = [*state.seats[seat].zones.values(), *state.shared.values()]
    pools = [zone.pool for zone in zones if zone.pool is not None]
    names = {name for pool in pools for name in pool}
    # A card that was named in secret stays on the list, or its absence would give it away.
    secret = (p for p in state.pieces.values() if p.audience != EVERYONE and p.origin in zones)
    names.update(piece.card.name for piece in secret)
    return [state.cards[name] for name in sorted(names) if name in state.cards] if pools else None


def _zone_view(
    rules: Rules[CardT],
    state: State[CardT],
    zone: Zone[CardT],
    viewer: int,
    auras: Mapping[int, Sequence[Mark]],
) -> ZoneView[CardT]:
    pieces = [_piece_view(rules, state, p, viewer, auras.get(p.id, ())) for p in zone.pieces]
    visible = bool(zone.audience & viewer)
    return ZoneView(zone.name, zone_reference(state, zone), zone.count, pieces, visible, zone.seat)


def _piece_view(
    rules: Rules[CardT],
    state: State[CardT],
    piece: Piece[CardT],
    viewer: int,
    auras: Sequence[Mark],
) -> PieceView[CardT]:
    if not piece.named or not (viewer == ALL_SEEING or piece.audience & viewer):
        return PieceView(
            None, "", dict(piece.values), None, zone=piece.zone.name, seat=piece.zone.seat
        )
    # A card in a hand is played by its name, whichever copy it is.
    ref = stable = quote(piece.card.name)
    if piece.zone.audience == EVERYONE:
        ref, stable = piece_reference(state, piece), stable_reference(state, piece)
    zone, marks = piece.zone, effect_marks(state, piece, auras, rules.defense_name)
    # A cost may depend on the rest of the hand, so a revealed card does not show its own.
    cost = (
        rules.cost_in_hand(state, piece) if zone.name == "hand" and zone.audience & viewer else None
    )
    values = dict(piece.values)
    return PieceView(piece.card, ref, values, piece.id, marks, stable, zone.name, zone.seat, cost)
