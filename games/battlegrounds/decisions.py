"""What Battlegrounds' table asks of its players."""

from collections.abc import Sequence

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.cost_words import write_cost
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.implied_moves import has_open_question, implied_pass
from games.battlegrounds.ladder import name_targets
from games.battlegrounds.moves import PASS, PASS_TURN, Defend, Revive
from games.battlegrounds.position import State, find_in_play, next_task
from games.battlegrounds.questions import describe_question, task_answers
from games.battlegrounds.terms import BATTLE, DEPLOYMENT, RESOLUTION, UPKEEP
from games.battlegrounds.upkeep import unpaid_cards
from games.core import pieces
from games.core.decisions import (
    ANSWER_VERBS,
    Choice,
    Decision,
    Verb,
    choice_of,
    deckout_choices,
)
from games.core.events import CardRevealed, DiceRolled
from games.core.language import answers as card_answers
from games.core.moves import Answer, GameMove, SimpleMove, answer_label
from games.core.rules import Rules
from games.core.snapshots import copy_state
from games.core.views import SPECTATOR, log_sentences

_WHICH = ("ability 1", "ability 2", "ability 3")
VERBS = (
    Verb("end now", "End turn", hands_over=True, primary=True),
    Verb("pay all", "Pay all", primary=True),
    Verb("next", "Next phase"),
    Verb("pass", "Pass"),
    Verb("play", "Play", "card", "maybe"),
    Verb("attack", "Attack", "piece", "maybe", joiner="with", details=("unarmed", *_WHICH)),
    Verb("defend", "Defend", "piece"),
    Verb("use", "Use", "piece", "maybe", details=_WHICH),
    Verb("respond", "Respond", "any", "maybe", details=_WHICH),
    Verb("equip", "Equip", "piece", "always"),
    Verb("unequip", "Unequip", "piece"),
    Verb("revive", "Revive", "piece"),
    Verb("pay", "Pay", "piece"),
    *ANSWER_VERBS,
)
_IN_PHASE = {
    UPKEEP: "play an effect or use an ability, or go on to deployment",
    DEPLOYMENT: "deploy cards and arm entities, or go on to the battle",
    BATTLE: "attack, or end the turn",
    RESOLUTION: "play an effect or use an ability, or end the turn",
}


def decide(rules: Rules[BattleCard], state: State, seats: Sequence[int]) -> Decision:
    if task := next_task(state):
        answers = _choices(state, task_answers(state, task))
        decision = Decision(seats, describe_question(state, task), answers)
    elif state.values["waiting"] and not has_open_question(state):
        decision = _chance_to_respond(rules, state)
    else:
        decision = Decision(seats, _turn_words(state))
    if state.dice is None and state.values["chain"]:
        _look_ahead(rules, state, decision)
    active = state.values["active"]
    if state.dice is None and not decision.optional and not has_open_question(state):
        others = (each.id for each in state.seats if each.id != active and not each.values["out"])
        decision.choices += [Choice(seat, "Respond", verb="respond") for seat in others]
    decision.choices += deckout_choices(state, (active,), "That puts them out of the game.")
    return decision


def _turn_words(state: State) -> str:
    phase = state.values["phase"]
    if due := unpaid_cards(state.seats[state.values["active"]]):
        return f"pay upkeep for {name_targets(due)}, since unpaid cards are lost"
    if state.dice is None and phase in (UPKEEP, DEPLOYMENT):
        return "deploy cards, attack, or end the turn"
    return _IN_PHASE[phase]


def _chance_to_respond(rules: Rules[BattleCard], state: State) -> Decision:
    waiting, words = state.values["waiting"], f"respond {_responding_to(state)}"
    winners = _winners_if_all_pass(rules, state)
    last_pass = SimpleMove(waiting[-1] if state.dice is None else waiting[0], PASS)
    if state.dice:
        choices = [
            choice_of(state, SimpleMove(waiting[0], PASS_TURN), "Pass all this turn"),
            choice_of(state, last_pass, "Pass", primary=True, automatic=waiting[0] in winners),
        ]
        return Decision(waiting[:1], f"{words}, or pass", choices)
    label = "No response: end the game" if winners else "No response"
    nobody = choice_of(state, last_pass, label, primary=bool(winners), automatic=bool(winners))
    nobody.seat = None
    responders = (seat for seat in waiting if seat != state.values["active"])
    choices = [Choice(seat, "Respond", verb="respond") for seat in responders]
    return Decision(waiting, words, [*choices, nobody], optional=True)


def _responding_to(state: State) -> str:
    values = state.values
    if not values["chain"]:
        what = "turn" if values["ending"] == "turn" else f"{values['phase']} phase"
        return f"before the {what} ends"
    link = values["chain"][-1]
    actor = find_in_play(state, link.actor) if link.attack else None
    name = (actor or state.cards[link.card]).name
    return f"to {name}’s attack" if link.attack else f"to {name}"


def _winners_if_all_pass(rules: Rules[BattleCard], state: State) -> Sequence[int]:
    """Return who wins if the chain resolves with no question, and whatever is drawn or rolled."""
    ahead = copy_state(state)
    while ahead.values["chain"] and ahead.values["waiting"] and not has_open_question(ahead):
        rules.apply(ahead, SimpleMove(ahead.values["waiting"][0], PASS))
        if state.dice and any(isinstance(e, CardRevealed | DiceRolled) for e in ahead.events):
            return ()
        if ahead.outcome:
            return ahead.outcome.winners or ahead.outcome.tied
    return ()


def _look_ahead(rules: Rules[BattleCard], state: State, decision: Decision) -> None:
    """Add the questions that would follow the passes, since nobody passes at a physical table."""
    ahead, later = copy_state(state), dict[str, Choice]()
    while ahead.outcome is None and ahead.values["chain"] and (move := implied_pass(ahead)):
        rules.apply(ahead, move)
        if ahead.outcome is None:
            later |= {choice.line: choice for choice in _later_answers(ahead)}
    asked_now = {choice.line for choice in decision.choices}
    decision.choices[:0] = [choice for line, choice in later.items() if line not in asked_now]
    decision.outlook = log_sentences(ahead.events, state.setup, SPECTATOR)
    if ahead.outcome is None and (question := card_answers.current_question(ahead)):
        decision.outlook.append(f"{state.seats[question.seat].name} must {question.words}.")
    elif ahead.outcome is None and (task := next_task(ahead)):
        asked = state.seats[task.seat].name
        decision.outlook.append(f"{asked} must {describe_question(ahead, task)}.")


def _later_answers(ahead: State) -> list[Choice]:
    """Return buttons for later answers that name something. An early "yes" would be unclear."""
    task, question = next_task(ahead), card_answers.current_question(ahead)
    moves = task_answers(ahead, task) if task else []
    if question:
        moves = card_answers.legal_answers(ACTIONS, ahead, question.seat, ())
    return _choices(ahead, [move for move in moves if _points_at_something(move)])


def _points_at_something(move: GameMove) -> bool:
    if isinstance(move, Answer):
        return isinstance(move.option, pieces.Piece | pieces.SeatState)
    return not isinstance(move, SimpleMove)


def _choices(state: State, moves: list[GameMove]) -> list[Choice]:
    return [choice_of(state, move, _label(state, move)) for move in moves]


def _label(state: State, move: GameMove) -> str:
    if isinstance(move, Answer):
        return answer_label(state, move)
    if not isinstance(move, Defend | Revive):
        return "Pass"
    ability = move.holder.card.activated[move.number]
    helper = "" if move.holder is move.entity else f" with {move.holder.card.name}"
    verb = "Defend" if isinstance(move, Defend) else f"Revive {move.entity.card.name}"
    return f"{verb}{helper}{'' if ability.free else f' ({write_cost(ability.printed.cost)})'}"
