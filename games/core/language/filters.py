"""Compiles tests of whether a card or a player matches a phrase."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never

from files.names import normalize_name
from games.core import pieces
from games.core.language import phrases as p
from games.core.language.board import CardOrPlayer, Piece
from games.core.language.context import Execution

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

Fits: TypeAlias = Callable[[Execution[Any], CardOrPlayer], bool]
_CardFits: TypeAlias = Callable[[Execution[Any], Piece], bool]

COMPARISONS: dict[p.Comparison, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


def compile_fits(c: "Compiler", who: p.Who) -> Fits:
    """Compile a test of a selector's types, filters and `whose`, ignoring its zone and pick."""
    if not isinstance(who, p.Selector):
        things = c.who(who)
        return lambda run, thing: thing in things(run)
    has_traits = compile_traits(c, who)
    if who.whose is p.Ref.PLAYERS:
        return has_traits
    if who.whose is p.Ref.YOU:
        return lambda run, thing: run.controller(thing) is run.player and has_traits(run, thing)
    whose = c.who(who.whose)
    return lambda run, thing: run.controller(thing) in whose(run) and has_traits(run, thing)


def compile_traits(c: "Compiler", selector: p.Selector) -> Fits:
    """Compile a test of a selector's types and filters only."""
    types, tests = selector.types, [_filter(c, each) for each in selector.filters]
    takes_players = p.PLAYER in types

    def has_traits(run: Execution[Any], thing: CardOrPlayer) -> bool:
        if isinstance(thing, pieces.SeatState):
            if not takes_players:
                return False
        elif types and thing.card.type not in types:
            return False
        for test in tests:  # noqa: SIM110  (`all` is slower, and every target passes through here)
            if not test(run, thing):
                return False
        return True

    return has_traits


def _filter(c: "Compiler", node: p.Filter) -> Fits:
    match node:
        case p.Except(p.Ref.THIS):
            return _is_another
        case p.Except(who):
            excepted = c.unbound(who)
            return lambda run, thing: thing not in excepted(run)
        case p.NotFilter(inner):
            test = _filter(c, inner)
            return lambda run, thing: not test(run, thing)
        case p.AnyFilter(filters):
            tests = [_filter(c, each) for each in filters]
            return lambda run, thing: any(test(run, thing) for test in tests)
    of_card, hurt = _card_filter(c, node), node == p.InState("damaged")

    def fits(run: Execution[Any], thing: CardOrPlayer) -> bool:
        if isinstance(thing, pieces.SeatState):
            return hurt and thing.values[run.board.life] < run.board.starting_life
        return thing.named and of_card(run, thing)

    return fits


def _is_another(run: Execution[Any], thing: CardOrPlayer) -> bool:
    """Return whether the thing is neither the ability's card nor that card's wielder."""
    this, wielder = run.frame.this, run.frame.wielder
    return thing.scope == "seat" or thing.id not in (this.id, wielder and wielder.id)


def _card_filter(
    c: "Compiler",
    node: p.OfKind
    | p.HasKeyword
    | p.InState
    | p.OfType
    | p.HasName
    | p.Compared
    | p.WieldedBy
    | p.HasCounter,
) -> _CardFits:
    match node:
        case p.OfKind(kind):
            return lambda run, piece: kind in piece.card.kinds
        case p.HasKeyword(keyword):
            return lambda run, piece: run.has_keyword(piece, keyword)
        case p.InState("token"):
            return lambda run, piece: bool(piece.card.token)
        case p.InState(word):
            return lambda run, piece: run.board.in_state(run.state, piece, word)
        case p.OfType(type):
            return lambda run, piece: run.board.is_type(piece, type)
        case p.HasName(name):
            key = normalize_name(name)
            return lambda run, piece: normalize_name(piece.card.name) == key
        case p.Compared(stat, comparison, amount):
            compare, limit = COMPARISONS[comparison], c.amount(amount)
            return lambda run, piece: compare(run.number(piece, stat), limit(run))
        case p.WieldedBy(who):
            wielders = c.who(who)
            return lambda run, piece: run.board.wielder(run.state, piece) in wielders(run)
        case p.HasCounter(name):
            return lambda run, piece: counters_on(piece, name) > 0
    assert_never(node)


def counters_on(piece: Piece, name: str) -> int:
    return sum(c.amount for c in piece.changes if c.kind == "counter" and c.name == name)
