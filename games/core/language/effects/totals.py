"""Effects that make players gain, lose, pay, draw, win or lose the game."""

from typing import TYPE_CHECKING

from games.core.language import program as g
from games.core.language.context import players_among, references
from games.core.language.damage import change_total
from games.core.language.effects.steps import (
    EffectRun,
    Step,
    amount_for_each,
    compiles,
    record_result,
)
from games.core.language.movement import draw
from games.core.language.phrases import Ref

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler


@compiles(g.Gain, g.Lose, g.SetTotal)
def change(c: "Compiler", node: g.Gain | g.Lose | g.SetTotal) -> Step:
    who, amounts, resource = c.who(node.who), amount_for_each(c, node.amount), node.resource
    sign, sets = -1 if isinstance(node, g.Lose) else 1, isinstance(node, g.SetTotal)

    def step(run: EffectRun) -> None:
        players, total = players_among(who(run)), 0
        for player, number in zip(players, amounts(run, players), strict=True):
            by = number - run.board.total(player, resource) if sets else sign * number
            total += abs(change_total(run.board, run.state, player, resource, by, run.card.name))
        record_result(run, total)

    return step


@compiles(g.Pay)
def pay(c: "Compiler", node: g.Pay) -> Step:
    who = c.who(node.who)

    def step(run: EffectRun) -> None:
        able = [each for each in players_among(who(run)) if run.board.can_pay(each, node.amounts)]
        for player in able:
            run.board.pay(run.state, player, node.amounts)
        run.frame.did = bool(able)

    return step


@compiles(g.Draw)
def draw_cards(c: "Compiler", node: g.Draw) -> Step:
    who, amounts = c.who(node.who), amount_for_each(c, node.amount)

    def step(run: EffectRun) -> None:
        players, drawn = players_among(who(run)), []
        for player, number in zip(players, amounts(run, players), strict=True):
            drawn += draw(run.board, run.state, player, number) if number else []
        run.frame.that_card = run.frame.the_rest = references(drawn)
        record_result(run, len(drawn))

    return step


@compiles(g.Win, g.LoseGame)
def decide(c: "Compiler", node: g.Win | g.LoseGame) -> Step:
    losers = c.who(node.who if isinstance(node, g.LoseGame) else Ref.OPPONENTS)

    def step(run: EffectRun) -> None:
        for player in players_among(losers(run)):
            if g.Restriction.CANT_LOSE not in player.values.get("limits", ()):
                run.state.set(player, {"doomed": 1})

    return step


@compiles(g.GameVerb)
def game_verb(c: "Compiler", node: g.GameVerb) -> Step:
    who = c.who(node.who)

    def step(run: EffectRun) -> None:
        things = who(run)
        for thing in things:
            run.board.do_game_verb(run, node.verb, thing)
        run.frame.did = bool(things)

    return step
