"""Compiles amounts and conditions."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never

from games.core import pieces
from games.core.effect_state import Question
from games.core.language import asking, log
from games.core.language import phrases as p
from games.core.language.asking import Spot, Wanted, pick, pick_number, pick_word
from games.core.language.board import Thing
from games.core.language.filters import COMPARISONS, counters_on
from games.core.language.run import MAX_NUMBER, Departed, Run, cards_among, players_among, stand_in

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

Number: TypeAlias = Callable[[Run[Any]], int]
Test: TypeAlias = Callable[[Run[Any]], bool]

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // max(1, right),
    "/up": lambda left, right: -(-left // max(1, right)),
    "min": min,
    "max": max,
}
_OVER_SEVERAL: dict[str, Callable[[Sequence[int]], int]] = {"sum": sum, "max": max, "min": min}
#: The most cards that a deck which nobody counted is taken to hold.
_UNCOUNTED = 60


def compile_amount(c: "Compiler", node: p.Amount) -> Number:
    match node:
        case int():
            return lambda run: node
        case p.Arithmetic(sign, left, right):
            work, first, second = _OPERATORS[sign], c.amount(left), c.amount(right)
            return lambda run: max(0, min(MAX_NUMBER, work(first(run), second(run))))
        case p.ThatMuch():
            return lambda run: run.frame.that_much
        case p.FreeRoom():
            return lambda run: run.board.room(run.player, None)
        case p.RoundNumber():
            return lambda run: run.state.values["turn"]
        case p.Between():
            return _between(c, node)
        case p.Tally():
            return _tally(c, node)
        case p.Count(of):
            return _count(c, of)
    return _read_off(c, node)


def _read_off(c: "Compiler", node: p.Value | p.Total | p.Counters) -> Number:
    things = c.unbound(node.of, past=True)
    if isinstance(node, p.Total):
        return lambda run: sum(
            run.board.total(e, node.resource) for e in players_among(things(run))
        )
    if isinstance(node, p.Counters):
        return lambda run: sum(counters_on(each, node.name) for each in cards_among(things(run)))
    combine, choice = _OVER_SEVERAL[node.over_several], c.new_choice()

    def value(run: Run[Any]) -> int:
        cards = cards_among(things(run))
        asking.name_all(run, choice, cards)
        return combine([run.number(each, node.stat) for each in cards] or [0])

    return value


def _between(c: "Compiler", node: p.Between) -> Number:
    spot = Spot(c.new_choice())

    def between(run: Run[Any]) -> int:
        words = f"roll a number from {node.least} to {node.most} for {run.card.name}"
        question = Question(run.frame.seat, asking.ROLL, words)
        return pick_number(run, spot, question, node.least, node.most)

    return between


def _tally(c: "Compiler", node: p.Tally) -> Number:
    fits = c.fits(node.subject)

    def tally(run: Run[Any]) -> int:
        state, count = run.state, 0
        for each in state.happened:
            if each.what == node.of and each.turn == state.values["turn"]:
                subject: Thing = state.seats[each.seat]
                if node.of is p.Occurrence.PLAYED:
                    subject = stand_in(state, state.cards[each.face], subject.zones["hand"])  # type: ignore[union-attr]
                count += fits(run, subject)
        return count - _played_itself(run) if node.of is p.Occurrence.PLAYED else count

    def _played_itself(run: Run[Any]) -> bool:
        state, frame = run.state, run.frame
        this, turn = state.find(frame.this), state.values["turn"]
        played = (e for e in state.happened if e.what == node.of and e.turn == turn)
        own = any(each.seat == frame.seat and each.face == frame.card for each in played)
        return bool(this and own and this.zone.name != "hand" and fits(run, this))

    return tally


def _count(c: "Compiler", of: p.Who) -> Number:
    if not (isinstance(of, p.Selector) and of.place in (p.Location.HAND, p.Location.DECK)):
        things = c.unbound(of, past=True)
        return lambda run: len(things(run))
    selection, choice = c.selection(of), c.new_choice()
    # "Each other card in your hand" counts cards, and asks nothing about their faces.
    by_face = bool(of.types) or not all(isinstance(each, p.Except) for each in of.filters)

    def count(run: Run[Any]) -> int:
        total = 0
        for player in players_among(selection.whose(run)):
            zone = player.zones[run.board.zones[of.place]]
            if by_face:
                pool = selection.pool(run, [player])
                total += len(pool.known) + len(pool.listed(run))
                stock = _UNCOUNTED if zone.stock is None else zone.stock
                unknown = 0 if run.state.dice else len(pool.unnamed) + stock
            else:
                total += len(selection.fitting(run, [player])) + (zone.stock or 0)
                unknown = _UNCOUNTED if zone.stock is None else 0
            if unknown and run.resolving:
                what = run.board.language.describe(of)
                words = f"say how many unshown cards count for {run.card.name}: {what}"
                question = Question(player.id, asking.CHOOSE, words)
                total += pick_number(run, Spot(choice, player.id), question, 0, unknown)
        return total

    return count


def compile_condition(c: "Compiler", node: p.Condition) -> Test:
    match node:
        case p.Compare(p.Count(p.Selector(place=p.Location.HAND) as of), ">=", 1) if (
            of.types or of.filters
        ):
            return _holds(c, of)
        case p.Compare(left, comparison, right):
            compare, first, second = COMPARISONS[comparison], c.amount(left), c.amount(right)
            return lambda run: compare(first(run), second(run))
        case p.Unless(condition):
            test = c.condition(condition)
            return lambda run: not test(run)
        case p.And(conditions) | p.Or(conditions):
            tests = [c.condition(each) for each in conditions]
            combine = all if isinstance(node, p.And) else any
            return lambda run: combine(test(run) for test in tests)
        case p.Did():
            return lambda run: run.frame.did
        case p.TurnOf(who):
            players = c.unbound(who)
            return lambda run: run.state.seats[run.state.values["active"]] in players(run)
        case p.Chance(percent):
            return _chance(c, percent)
        case p.Dead(who):
            things = c.unbound(who, past=True)
            return lambda run: any(_is_dead(run, each) for each in things(run))
        case p.Is():
            return _is(c, node)
    assert_never(node)


def _holds(c: "Compiler", selector: p.Selector) -> Test:
    """At a physical table, the player shows such a card or says that there is none."""
    selection, choice = c.selection(selector), c.new_choice()

    def holds(run: Run[Any]) -> bool:
        def words() -> str:
            return f"show {run.board.language.describe(selector)} for {run.card.name}"

        for player in players_among(selection.whose(run)):
            pool = selection.pool(run, [player])
            if pool.known:
                return True
            wanted = Wanted(player, asking.SHOW, words, optional=True, faces=True)
            if pool.unnamed and run.resolving and pick(run, Spot(choice, player.id), pool, wanted):
                return True
        return False

    return holds


def _is(c: "Compiler", node: p.Is) -> Test:
    things, fits, choice = c.unbound(node.who, past=True), c.fits(node.like), c.new_choice()

    def test(run: Run[Any]) -> bool:
        found = things(run)
        asking.name_all(run, choice, cards_among(found))
        return bool(found) and all(fits(run, each) for each in found)

    return test


def _chance(c: "Compiler", percent: int) -> Test:
    spot = Spot(c.new_choice())

    def chance(run: Run[Any]) -> bool:
        state, frame = run.state, run.frame
        if state.dice and not spot.read(frame).picks:
            hit = state.roll(100) < percent
            spot.add(frame, asking.YES if hit else asking.NO, closed=True)
            state.log(log.CHANCE_HITS if hit else log.CHANCE_MISSES, amount=percent)
        words = f"roll the {percent}% chance of {run.card.name}: does it happen?"
        answers = {asking.YES: "It does", asking.NO: "It does not"}
        return pick_word(run, spot, Question(frame.seat, asking.ROLL, words), answers) == asking.YES

    return chance


def _is_dead(run: Run[Any], thing: Thing) -> bool:
    if isinstance(thing, Departed):
        return thing.seen.died
    if isinstance(thing, pieces.SeatState):
        return bool(thing.values[run.board.life] <= 0)
    return run.in_play(thing) and run.board.is_dying(thing)
