"""The standing rules in force, sorted by what they wait for. It is derived, and never stored."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from games.core.effect_state import OngoingRule, Until
from games.core.language.board import FIELD, Board, Piece, State
from games.core.language.phrases import Occurrence
from games.core.language.run import Run, run_for

if TYPE_CHECKING:
    from games.core.language import rules


class Source(Struct, frozen=True, eq=False):
    """Where a rule comes from: a card in play, or an effect that goes on."""

    run: Run[Any]
    piece: Piece | None = None
    ongoing: OngoingRule | None = None


class Index:
    __slots__ = ("auras", "costs", "preventions", "states", "triggers", "volatile")

    def __init__(self) -> None:
        self.triggers: dict[Occurrence, list[tuple[Source, rules.Listener]]] = {}
        self.auras: list[tuple[Source, rules.AuraRule]] = []
        self.costs: list[tuple[Source, rules.PriceRule]] = []
        self.preventions: list[tuple[Source, rules.PreventionRule]] = []
        #: Some aura goes by more than which cards are in play, so anything may change it.
        self.volatile = False
        #: The states that the cards of these rules ask about.
        self.states: frozenset[str] = frozenset()


def index_of(board: Board, state: State) -> Index:
    """Whoever changes which rules are in force sets `state.index` to None."""
    if state.index is not None:
        return state.index
    index = state.index = Index()
    for seat in state.seats:
        for piece in seat.zones[FIELD].pieces:
            if piece.card.code.standing or piece.changes:
                _add_card(index, board, state, piece)
    for ongoing in state.ongoing:
        if not (ongoing.expiry and ongoing.expiry.until is Until.NEXT_TURN_ENDS):
            source = Source(Run(board, state, ongoing.frame), None, ongoing)
            code = state.cards[ongoing.frame.card].code
            code.rules[ongoing.rule].enter(index, source)
            index.states |= code.states
    return index


def is_silenced(piece: Piece) -> bool:
    return any(change.kind == "silence" for change in piece.changes)


def has_rules(piece: Piece) -> bool:
    """Whether the index must be made again when this card comes or goes."""
    for change in piece.changes:
        if change.kind == "ability":
            return True
    return bool(piece.card.code.standing)


def _add_card(index: Index, board: Board, state: State, piece: Piece) -> None:
    silenced = piece.changes and is_silenced(piece)
    if piece.card.code.standing and not silenced and board.is_at_work(piece):
        source = Source(run_for(board, state, piece), piece)
        for rule in piece.card.code.standing:
            rule.enter(index, source)
        index.states |= piece.card.code.states
    for change in piece.changes:
        if change.kind == "ability":
            run = run_for(board, state, piece)
            run.frame.card, run.card = change.name, state.cards[change.name]
            run.card.code.rules[change.amount].enter(index, Source(run, piece))
            index.states |= run.card.code.states
