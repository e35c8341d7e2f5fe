"""Puts together what one device's table asks: a line of words, and its buttons."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct

from games.core.decisions import END_TURN, Choice, Decision, Verb, choice_of
from games.core.effect_state import Question
from games.core.moves import Answer, answer_label, write_move_part
from games.core.notation import split_outside_quotes
from games.core.references import stable_reference
from games.core.rules import Rules
from games.core.state import State
from games.core.views import MoveOption


class Prompt(Struct):
    #: The seats that the game waits for.
    seats: Sequence[int]
    sentence: str
    outlook: str
    choices: list[Choice]
    takes_cards: bool


def build_prompt(
    rules: Rules[Any], state: State[Any], served: Collection[int], offers: Sequence[MoveOption]
) -> Prompt:
    """Return the prompt of a game in play, with only the buttons of the seats that are `served`."""
    decision = rules.decision(state)
    if question := state.paused and state.paused.question:
        answers = _answers(rules, state, question) if question.seat in served else ()
        choices = [*answers, *decision.choices]
        decision = Decision((question.seat,), question.words, choices, outlook=decision.outlook)
    choices = [*decision.choices, *_bare_verbs(rules, offers, decision.choices)]
    return Prompt(
        decision.seats,
        _sentence(state, decision, served),
        " ".join(decision.outlook),
        [choice for choice in choices if served and choice.seat in (None, *served)],
        decision.takes_cards and state.dice is None and not question,
    )


def _sentence(state: State[Any], decision: Decision, served: Collection[int]) -> str:
    names = [state.seats[seat].name for seat in decision.seats]
    if state.dice and any(seat in served for seat in decision.seats):
        return f"Your move: {decision.words}."
    if state.dice:
        return f"Waiting for {' and '.join(names)} to {decision.words}."
    if decision.optional:
        return f"{names[0] if len(names) == 1 else 'Anyone'} may {decision.words}."
    return f"{' and '.join(names)}: {decision.words}."


def _answers(rules: Rules[Any], state: State[Any], question: Question) -> Iterator[Choice]:
    """Yield the answers to a card's question. They may name hidden cards."""
    if question.takes_unseen:
        yield Choice(question.seat, "Name the card", verb=question.verb, primary=True)
    words = rules.answer_labels(state)
    for move in rules.legal_moves(state, question.seat):
        if isinstance(move, Answer) and isinstance(move.option, str):
            yield choice_of(state, move, words.get(move.option, move.option))
        elif isinstance(move, Answer):
            ref = write_move_part(state, move.option, stable_reference)
            yield choice_of(state, move, answer_label(state, move), ref=ref)


def _bare_verbs(
    rules: Rules[Any], offers: Sequence[MoveOption], given: Sequence[Choice]
) -> Iterator[Choice]:
    """Yield a button for each move that is only its verb, at the first moment that offers it.

    So "End turn" never speaks for the next player while this one has a turn to end. What players
    at a physical table leave unsaid, such as a pass, gets no button.
    """
    verbs = {verb.words: verb for verb in (END_TURN, *rules.verbs)}
    bare = [(o, _after_name(o.line)) for o in offers if not o.subjects and o.target is None]
    left_out = {_after_name(choice.line) for choice in given if choice.line}
    left_out |= {words for offer, words in bare if offer.lapses}
    offered = set()
    for offer, words in bare:
        if words not in left_out and not (offer.later and words in offered):
            verb = verbs.get(words) or Verb(words, words.capitalize())
            yield Choice(offer.seat, verb.label, offer.line, primary=verb.primary)
        offered.add(words)


def _after_name(line: str) -> str:
    return split_outside_quotes(line, ":", limit=1)[1]
