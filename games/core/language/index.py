"""An index of the static abilities in force, by kind. It is derived, and never stored."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from games.core.effect_state import OngoingRule, Until
from games.core.language.board import FIELD, Board, Piece, State
from games.core.language.context import Execution, execution_for
from games.core.language.phrases import Occurrence

if TYPE_CHECKING:
    from games.core.language import static_rules


class RuleOrigin(Struct, frozen=True, eq=False):
    """Where a rule comes from: a card in play, or an ongoing effect."""

    run: Execution[Any]
    piece: Piece | None = None
    ongoing: OngoingRule | None = None


class RuleIndex(Struct):
    triggers: "dict[Occurrence, list[tuple[RuleOrigin, static_rules.Listener]]]" = {}
    auras: "list[tuple[RuleOrigin, static_rules.AuraRule]]" = []
    costs: "list[tuple[RuleOrigin, static_rules.PriceRule]]" = []
    preventions: "list[tuple[RuleOrigin, static_rules.PreventionRule]]" = []
    #: Some aura depends on more than which cards are in play, so any event may change it.
    volatile: bool = False
    #: The states that the cards of these rules ask about.
    states: frozenset[str] = frozenset()


def index_of(board: Board, state: State) -> RuleIndex:
    """Return the index, building it if need be. Set `state.index` to None to have it rebuilt."""
    if state.index is not None:
        return state.index
    index = state.index = RuleIndex()
    for seat in state.seats:
        for piece in seat.zones[FIELD].pieces:
            if piece.card.code.static_rules or piece.changes:
                _add_card(index, board, state, piece)
    for ongoing in state.ongoing:
        if not (ongoing.expiry and ongoing.expiry.until is Until.NEXT_TURN_ENDS):
            source = RuleOrigin(Execution(board, state, ongoing.frame), None, ongoing)
            code = state.cards[ongoing.frame.card].code
            code.rules[ongoing.rule].add_to(index, source)
            index.states |= code.states
    return index


def is_silenced(piece: Piece) -> bool:
    return any(change.kind == "silence" for change in piece.changes)


def has_rules(piece: Piece) -> bool:
    """Return whether the index must be rebuilt when this card enters or leaves play."""
    for change in piece.changes:
        if change.kind == "ability":
            return True
    return bool(piece.card.code.static_rules)


def _add_card(index: RuleIndex, board: Board, state: State, piece: Piece) -> None:
    silenced = piece.changes and is_silenced(piece)
    if piece.card.code.static_rules and not silenced and board.is_active(piece):
        source = RuleOrigin(execution_for(board, state, piece), piece)
        for rule in piece.card.code.static_rules:
            rule.add_to(index, source)
        index.states |= piece.card.code.states
    for change in piece.changes:
        if change.kind == "ability":
            run = execution_for(board, state, piece)
            run.frame.card, run.card = change.name, state.cards[change.name]
            run.card.code.rules[change.amount].add_to(index, RuleOrigin(run, piece))
            index.states |= run.card.code.states
