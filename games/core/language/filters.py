"""Compiles the question whether a card or a player fits a phrase."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never

from files.names import normalize_name
from games.core import pieces
from games.core.language import phrases as p
from games.core.language.board import Piece, Thing
from games.core.language.run import Run

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

Fits: TypeAlias = Callable[[Run[Any], Thing], bool]
_CardFits: TypeAlias = Callable[[Run[Any], Piece], bool]

COMPARISONS: dict[p.Comparison, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


def compile_fits(c: "Compiler", who: p.Who) -> Fits:
    """For a selector: its types, filters and `whose`, wherever the thing is and however picked."""
    if not isinstance(who, p.Selector):
        things = c.who(who)
        return lambda run, thing: thing in things(run)
    looks = compile_looks(c, who)
    if who.whose is p.Ref.PLAYERS:
        return looks
    if who.whose is p.Ref.YOU:
        return lambda run, thing: run.controller(thing) is run.player and looks(run, thing)
    whose = c.who(who.whose)
    return lambda run, thing: run.controller(thing) in whose(run) and looks(run, thing)


def compile_looks(c: "Compiler", selector: p.Selector) -> Fits:
    """Its types and filters alone."""
    types, tests = selector.types, [_filter(c, each) for each in selector.filters]
    takes_players = p.PLAYER in types

    def looks(run: Run[Any], thing: Thing) -> bool:
        if isinstance(thing, pieces.SeatState):
            if not takes_players:
                return False
        elif types and thing.card.type not in types:
            return False
        for test in tests:  # noqa: SIM110  (`all` is slower, and every target passes through here)
            if not test(run, thing):
                return False
        return True

    return looks


def _filter(c: "Compiler", node: p.Filter) -> Fits:
    match node:
        case p.Except(p.Ref.THIS):
            return _is_another
        case p.Except(who):
            excepted = c.unbound(who)
            return lambda run, thing: thing not in excepted(run)
        case p.Not(inner):
            test = _filter(c, inner)
            return lambda run, thing: not test(run, thing)
        case p.AnyOf(filters):
            tests = [_filter(c, each) for each in filters]
            return lambda run, thing: any(test(run, thing) for test in tests)
    of_card, hurt = _card_filter(c, node), node == p.InState("damaged")

    def fits(run: Run[Any], thing: Thing) -> bool:
        if isinstance(thing, pieces.SeatState):
            return hurt and thing.values[run.board.life] < run.board.starting_life
        return thing.named and of_card(run, thing)

    return fits


def _is_another(run: Run[Any], thing: Thing) -> bool:
    """An armament speaks for its wielder too."""
    this, wielder = run.frame.this, run.frame.wielder
    return thing.scope == "seat" or thing.id not in (this.id, wielder and wielder.id)


def _card_filter(
    c: "Compiler",
    node: p.OfKind
    | p.HasKeyword
    | p.InState
    | p.OfType
    | p.Named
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
        case p.Named(name):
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
