"""Compiles amounts and conditions."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never

from games.core import pieces
from games.core.effect_state import Question
from games.core.language import log, questions
from games.core.language import phrases as p
from games.core.language.board import CardOrPlayer
from games.core.language.context import (
    MAX_NUMBER,
    DepartedPiece,
    Execution,
    cards_among,
    players_among,
    stand_in,
)
from games.core.language.filters import COMPARISONS, counters_on
from games.core.language.questions import AnswerSlot, PickRequest, pick, pick_number, pick_word

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

Number: TypeAlias = Callable[[Execution[Any]], int]
Test: TypeAlias = Callable[[Execution[Any]], bool]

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
#: The most cards that a deck of unknown size is assumed to hold.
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
            return _compile_between(c, node)
        case p.TimesThisTurn():
            return _compile_times_this_turn(c, node)
        case p.Count(of):
            return _compile_count(c, of)
    return _compile_value(c, node)


def _compile_value(c: "Compiler", node: p.StatValue | p.Total | p.Counters) -> Number:
    things = c.unbound(node.of, past=True)
    if isinstance(node, p.Total):
        return lambda run: sum(
            run.board.total(e, node.resource) for e in players_among(things(run))
        )
    if isinstance(node, p.Counters):
        return lambda run: sum(counters_on(each, node.name) for each in cards_among(things(run)))
    combine, choice = _OVER_SEVERAL[node.over_several], c.new_choice()

    def value(run: Execution[Any]) -> int:
        cards = cards_among(things(run))
        questions.require_names(run, choice, cards)
        return combine([run.number(each, node.stat) for each in cards] or [0])

    return value


def _compile_between(c: "Compiler", node: p.Between) -> Number:
    slot = AnswerSlot(c.new_choice())

    def between(run: Execution[Any]) -> int:
        words = f"roll a number from {node.least} to {node.most} for {run.card.name}"
        question = Question(run.frame.seat, questions.ROLL, words)
        return pick_number(run, slot, question, node.least, node.most)

    return between


def _compile_times_this_turn(c: "Compiler", node: p.TimesThisTurn) -> Number:
    fits = c.fits(node.subject)

    def tally(run: Execution[Any]) -> int:
        state, frame = run.state, run.frame
        times = [e for e in state.happened if e.what == node.of and e.turn == state.values["turn"]]
        if node.of is not p.Occurrence.PLAYED:
            return sum(fits(run, state.seats[each.seat]) for each in times)
        played = [
            stand_in(state, state.cards[e.face], state.seats[e.seat].zones["hand"]) for e in times
        ]
        this = state.find(frame.this)
        own = any(each.seat == frame.seat and each.face == frame.card for each in times)
        counts_itself = bool(this and own and this.zone.name != "hand" and fits(run, this))
        return sum(fits(run, card) for card in played) - counts_itself

    return tally


def _compile_count(c: "Compiler", of: p.Who) -> Number:
    if not (isinstance(of, p.Selector) and of.place in (p.Location.HAND, p.Location.DECK)):
        things = c.unbound(of, past=True)
        return lambda run: len(things(run))
    selection, choice = c.selection(of), c.new_choice()
    # "Each other card in your hand" counts cards, and asks nothing about their faces.
    by_face = bool(of.types) or not all(isinstance(each, p.Except) for each in of.filters)

    def count(run: Execution[Any]) -> int:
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
                question = Question(player.id, questions.CHOOSE, words)
                total += pick_number(run, AnswerSlot(choice, player.id), question, 0, unknown)
        return total

    return count


def compile_condition(c: "Compiler", node: p.Condition) -> Test:
    match node:
        case p.Compare(p.Count(p.Selector(place=p.Location.HAND) as of), ">=", 1) if (
            of.types or of.filters
        ):
            return _compile_holds_card(c, of)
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
            return _compile_chance(c, percent)
        case p.Dead(who):
            things = c.unbound(who, past=True)
            return lambda run: any(_is_dead(run, each) for each in things(run))
        case p.Is():
            return _compile_is(c, node)
    assert_never(node)


def _compile_holds_card(c: "Compiler", selector: p.Selector) -> Test:
    """Compile "if you hold ...". At a physical table the player shows such a card or says none."""
    selection, choice = c.selection(selector), c.new_choice()

    def holds(run: Execution[Any]) -> bool:
        def words() -> str:
            return f"show {run.board.language.describe(selector)} for {run.card.name}"

        for player in players_among(selection.whose(run)):
            pool = selection.pool(run, [player])
            if pool.known:
                return True
            wanted = PickRequest(player, questions.SHOW, words, optional=True, faces=True)
            slot = AnswerSlot(choice, player.id)
            if pool.unnamed and run.resolving and pick(run, slot, pool, wanted):
                return True
        return False

    return holds


def _compile_is(c: "Compiler", node: p.Is) -> Test:
    things, fits, choice = c.unbound(node.who, past=True), c.fits(node.like), c.new_choice()

    def test(run: Execution[Any]) -> bool:
        found = things(run)
        questions.require_names(run, choice, cards_among(found))
        return bool(found) and all(fits(run, each) for each in found)

    return test


def _compile_chance(c: "Compiler", percent: int) -> Test:
    slot = AnswerSlot(c.new_choice())

    def chance(run: Execution[Any]) -> bool:
        state, frame = run.state, run.frame
        if state.dice and not slot.read(frame).picks:
            hit = state.roll(100) < percent
            slot.add(frame, questions.YES if hit else questions.NO, closed=True)
            state.log(log.CHANCE_HITS if hit else log.CHANCE_MISSES, amount=percent)
        words = f"roll the {percent}% chance of {run.card.name}: does it happen?"
        answers = {questions.YES: "It does", questions.NO: "It does not"}
        question = Question(frame.seat, questions.ROLL, words)
        return pick_word(run, slot, question, answers) == questions.YES

    return chance


def _is_dead(run: Execution[Any], thing: CardOrPlayer) -> bool:
    if isinstance(thing, DepartedPiece):
        return thing.seen.died
    if isinstance(thing, pieces.SeatState):
        return bool(thing.values[run.board.life] <= 0)
    return run.in_play(thing) and run.board.is_dying(thing)
