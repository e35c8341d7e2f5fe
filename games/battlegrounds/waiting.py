"""What the board says is waiting: the chain, the question, and an answer for each tap."""

from msgspec import Struct

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.effects import Damage
from games.battlegrounds.moves import PASS, Choose, Defend, Revive
from games.battlegrounds.position import (
    DISCARD,
    NONE,
    TURN_END,
    Link,
    State,
    ability_of,
    controller,
    fielded,
    links,
    name_of,
    pointed_at,
    question,
)
from games.battlegrounds.questions import answers, wording
from games.battlegrounds.targets import names
from games.battlegrounds.turns import dues
from games.battlegrounds.unspoken import silence
from games.core import pieces
from games.core.events import EVERYONE, GameEnded
from games.core.moves import Move, Word, write_move
from games.core.rules import Rules
from games.core.snapshots import copy


class Button(Struct):
    seat: int
    label: str
    line: str


class Waiting(Struct):
    #: The next to resolve comes first.
    chain: list[str] = []
    #: What the game waits for, if it is not just the active player's next move.
    prompt: str = ""
    buttons: list[Button] = []
    #: At a physical table: what happens if nobody says more.
    outlook: list[str] = []
    #: The game is over if nobody says more, so no later move will imply the passes.
    decisive: bool = False


def what_waits(rules: Rules[BattleCard], state: State) -> Waiting:
    if state.outcome:
        return Waiting()
    chain = [_told(state, link) for link in reversed(links(state))]
    waiting = Waiting(chain, _prompt(state), _answers(state))
    if state.dice is None and chain:
        _look_ahead(rules, state, waiting)
    if state.dice is None and state.values["waiting"] and not question(state):
        last_pass = Word(state.values["waiting"][-1], PASS)
        label = "No response: end the game" if waiting.decisive else "No response"
        waiting.buttons.append(Button(last_pass.seat, label, write_move(state, last_pass)))
    return waiting


def _look_ahead(rules: Rules[BattleCard], state: State, waiting: Waiting) -> None:
    """Nobody passes at a physical table, so what is asked after the passes is offered at once."""
    ahead = copy(state)
    while ahead.outcome is None and ahead.values["chain"] and (move := silence(ahead)):
        rules.apply(ahead, move)
        lines = {button.line for button in waiting.buttons}
        later = [] if ahead.outcome else _answers(ahead, passes=False)
        waiting.buttons += [button for button in later if button.line not in lines]
    waiting.decisive = ahead.outcome is not None
    waiting.outlook = [
        event.reason if isinstance(event, GameEnded) else event.text
        for event in ahead.events
        if isinstance(event, GameEnded) or (isinstance(event, Said) and event.audience == EVERYONE)
    ]
    if ahead.outcome is None and question(ahead):
        waiting.outlook.append(_prompt(ahead))


def _told(state: State, link: Link) -> str:
    player, target = state.seats[link.seat], pointed_at(state, link.target)
    whom = "a target that has left" if link.target == NONE else name_of(target) if target else ""
    if not link.attack:
        return f"{player.name}’s {link.name}{f', aimed at {whom}' if whom else ''}"
    attacker = fielded(state, link.actor)
    bonus = attacker.values.get("bonus", 0) if attacker else 0
    blows = [e.amount + bonus for e in ability_of(state, link).effects if isinstance(e, Damage)]
    words = [f"{player.name}’s {attacker.card.name if attacker else link.name} attacks", whom]
    return " ".join(filter(None, words + [f"for {max(0, blow)}" for blow in blows[:1]]))


def _prompt(state: State) -> str:
    values = state.values
    if task := question(state):
        return f"{state.seats[task.seat].name} must {wording(state, task)}."
    if not values["waiting"]:
        active = state.seats[values["active"]]
        due = dues(active)
        return f"{active.name} owes upkeep for {names(due)}. What is unpaid is lost." if due else ""
    who = state.seats[values["waiting"][0]].name if state.dice else "Anyone"
    if not values["ending"]:
        return f"{who} may respond."
    what = "turn" if values["ending"] == TURN_END else f"{values['phase']} phase"
    return f"{who} may respond before the {what} ends."


def _answers(state: State, *, passes: bool = True) -> list[Button]:
    """A discard has no buttons, since its answers are cards in a hand."""
    task = question(state)
    moves = answers(state, task, ()) if task and task.kind != DISCARD else []
    return [
        Button(move.seat, _label(state, move), write_move(state, move))
        for move in moves
        if passes or not isinstance(move, Word)
    ]


def _label(state: State, move: Move) -> str:
    if isinstance(move, Choose):
        target, owner = move.target, controller(state, move.target)
        if not isinstance(target, pieces.Piece):
            return target.name
        namesakes = [piece for piece in target.zone.pieces if piece.card is target.card]
        which = f" ({namesakes.index(target) + 1})" if len(namesakes) > 1 else ""
        return f"{owner.name}’s {target.card.name}{which}"
    if not isinstance(move, Defend | Revive):
        return "Pass"
    cost = move.holder.card.abilities[move.number].cost
    helper = "" if move.holder is move.entity else f" with {move.holder.card.name}"
    verb = "Defend" if isinstance(move, Defend) else f"Revive {move.entity.card.name}"
    return f"{verb}{helper}{'' if cost.free else f' ({cost})'}"
