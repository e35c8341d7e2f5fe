"""Effects that change cards in place, or that set up ongoing rules."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING

from msgspec.structs import replace

from games.core import pieces
from games.core.effect_state import LastingChange, OngoingRule
from games.core.events import EVERYONE
from games.core.language import log
from games.core.language import program as g
from games.core.language.board import HAND, CardOrPlayer, Piece
from games.core.language.context import cards_among, players_among
from games.core.language.effects.steps import (
    EffectRun,
    Step,
    amount_for_each,
    cards_in_play,
    compiles,
    expiry_of,
    is_over_already,
)
from games.core.language.filters import counters_on
from games.core.language.movement import give_control
from games.core.language.questions import require_names
from games.core.language.stats import add_changes, refresh_stats

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

#: The most ongoing rules at one time. Beyond this, the oldest is dropped.
MAX_ONGOING = 50

_ForEach = Callable[[EffectRun, Sequence[CardOrPlayer]], list[LastingChange]]


def _change(c: "Compiler", node: g.Change) -> _ForEach:
    match node:
        case g.Add(stat, amount, sign):
            amounts = amount_for_each(c, amount)
            return lambda run, things: [
                LastingChange("add", stat.value, sign * n) for n in amounts(run, things)
            ]
        case g.Set(stat, amount):
            amounts = amount_for_each(c, amount)
            return lambda run, things: [
                LastingChange("set", stat.value, n) for n in amounts(run, things)
            ]
        case g.Restrict(limit):
            return _same_for_each(LastingChange("limit", limit.value))
        case g.GiveKeyword(keyword, lost):
            return _same_for_each(LastingChange("keyword", keyword, int(not lost)))
    rule = c.rule(node.ability)
    return lambda run, things: [LastingChange("ability", run.frame.card, rule)] * len(things)


def _same_for_each(change: LastingChange) -> _ForEach:
    return lambda run, things: [change] * len(things)


@compiles(g.Modify)
def modify(c: "Compiler", node: g.Modify) -> Step:
    who, choice = c.who(node.who, faces=True), c.new_choice()
    makers = [_change(c, change) for change in node.changes]
    for_good = node.duration is g.Duration.FOR_GOOD

    def step(run: EffectRun) -> None:
        things = [
            thing
            for thing in who(run)
            if run.in_play(thing) or isinstance(thing, pieces.SeatState) or thing.zone.name == HAND
        ]
        if not run.state.dice:
            require_names(run, choice, cards_among(things))
        made = [make(run, things) for make in makers]
        if not for_good and is_over_already(run, node.duration):
            return
        changed = {}
        for thing, *changes in zip(things, *made, strict=True):
            if not for_good and (expiry := expiry_of(run, node.duration, thing)):
                changes = [replace(change, expiry=expiry) for change in changes]
            if isinstance(thing, pieces.SeatState):
                changes = [change for change in changes if change.kind == "limit"]
            if changes:
                changed[thing] = changes
        make_changes(run, changed)

    return step


def make_changes(run: EffectRun, changed: dict[CardOrPlayer, list[LastingChange]]) -> None:
    board, state, bodies, everything = run.board, run.state, [], False
    for thing, changes in changed.items():
        add_changes(state, thing, [replace(each, sources=(run.card.name,)) for each in changes])
        for change in changes:
            if change.kind in ("ability", "limit"):
                state.log(log.AFFECTED, run.card.name, thing.mention)
                state.index, everything = None, True
                break
        if isinstance(thing, pieces.Piece) and run.in_play(thing):
            bodies.append(thing)
        elif isinstance(thing, pieces.Piece):
            state.log(log.IN_HAND, None, thing.mention if thing.audience == EVERYONE else "a card")
    refresh_stats(board, state, None if everything else bodies)
    for piece in bodies:
        if "damage" in piece.values:
            board.on_changed(state, piece, changed[piece])
    run.frame.did = bool(changed)


@compiles(g.Exchange)
def exchange(c: "Compiler", node: g.Exchange) -> Step:
    first, second, stat = c.who(node.first), c.who(node.second), node.stat

    def step(run: EffectRun) -> None:
        pair = [*cards_in_play(run, first(run))[:1], *cards_in_play(run, second(run))[:1]]
        numbers = [LastingChange("set", stat.value, run.number(each, stat)) for each in pair]
        if len(pair) == 2:
            make_changes(run, {pair[0]: numbers[1:], pair[1]: numbers[:1]})

    return step


@compiles(g.PutCounters, g.RemoveCounters)
def counters(c: "Compiler", node: g.PutCounters | g.RemoveCounters) -> Step:
    who, amounts = c.who(node.who), amount_for_each(c, node.amount)
    puts = type(node) is g.PutCounters

    def step(run: EffectRun) -> None:
        state, cards = run.state, cards_in_play(run, who(run))
        run.frame.did = False
        for piece, wanted in zip(cards, amounts(run, cards), strict=True):
            if number := wanted if puts else min(wanted, counters_on(piece, node.name)):
                change = LastingChange("counter", node.name, number if puts else -number)
                add_changes(state, piece, [change])
                kind = log.COUNTERS_PUT if puts else log.COUNTERS_REMOVED
                state.log(kind, None, piece.mention, number, (node.name,))
                run.frame.did = True
        refresh_stats(run.board, state, cards)

    return step


@compiles(g.Silence)
def silence(c: "Compiler", node: g.Silence) -> Step:
    what, silenced = c.who(node.cards), LastingChange("silence")

    def step(run: EffectRun) -> None:
        state, cards = run.state, cards_in_play(run, what(run))
        for piece in cards:
            state.set_changes(piece, [*_control_changes(piece), silenced])
            state.log(log.SILENCED, None, piece.mention)
        state.index, run.frame.did = None, bool(cards)
        refresh_stats(run.board, state)
        for piece in cards:
            if "damage" in piece.values:
                run.board.on_changed(state, piece, [silenced])

    return step


def _control_changes(piece: Piece) -> list[LastingChange]:
    return [change for change in piece.changes if change.kind == "control"]


@compiles(g.TakeControl)
def take_control(c: "Compiler", node: g.TakeControl) -> Step:
    takers, what = c.who(node.by), c.who(node.cards)
    for_the_turn = node.duration is g.Duration.THIS_TURN

    def step(run: EffectRun) -> None:
        players, cards = players_among(takers(run))[:1], cards_in_play(run, what(run))
        run.frame.did = False
        if is_over_already(run, node.duration):
            return
        for player, piece in ((player, piece) for player in players for piece in cards):
            loans = _control_changes(piece)
            back_to = loans[0].amount if loans else piece.zone.seat
            if give_control(run.board, run.state, piece, player, for_the_turn=for_the_turn):
                expiry = expiry_of(run, node.duration, piece)
                loan = [LastingChange("control", "", back_to, expiry)] if expiry else []
                kept = [change for change in piece.changes if change not in loans]
                run.state.set_changes(piece, [*kept, *loan])
                run.frame.did = True

    return step


@compiles(g.Lasting)
def lasting(c: "Compiler", node: g.Lasting) -> Step:
    number = c.rule(node.rule)

    def step(run: EffectRun) -> None:
        if is_over_already(run, node.duration):
            return
        state, frame = run.state, copy(run.frame)
        frame.steps = frame.targets = frame.answers = ()
        frame.combat = frame.forced = False
        rule = OngoingRule(frame, number, expiry_of(run, node.duration, None), node.once)
        state.set_ongoing([*state.ongoing, rule][-MAX_ONGOING:])
        state.log(log.GOES_ON, run.card.name)

    return step
