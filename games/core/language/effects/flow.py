"""Effects that hold other effects: conditions, choices and repetition."""

from typing import TYPE_CHECKING

from games.core import pieces
from games.core.effect_state import Question, RepeatStep
from games.core.language import log, questions
from games.core.language import program as g
from games.core.language.context import players_among, references
from games.core.language.effects.steps import EffectRun, Step, compiles
from games.core.language.feasibility import compile_possible
from games.core.language.questions import AnswerSlot, pick_word
from games.core.language.stats import in_play

if TYPE_CHECKING:
    from games.core.language.compiler import Compiler

#: Nothing repeats more often than this.
MAX_ROUNDS = 99


@compiles(g.Choose)
def choose(c: "Compiler", node: g.Choose) -> Step:
    who = c.who(node.who)

    def step(run: EffectRun) -> None:
        run.frame.did = bool(who(run))

    return step


@compiles(g.If)
def branch(c: "Compiler", node: g.If) -> Step:
    with c.uncertain():
        holds = c.condition(node.condition)
        then, otherwise = c.steps(node.then), c.steps(node.otherwise)

    def step(run: EffectRun) -> None:
        steps = then if holds(run) else otherwise
        run.frame.steps += steps

    return step


def _accepted(run: EffectRun) -> None:
    run.frame.did = True


@compiles(g.May)
def may(c: "Compiler", node: g.May) -> Step:
    who, slot = c.who(node.who), AnswerSlot(c.new_choice())
    possible = compile_possible(c, node.effects[:1], openly=True)
    with c.uncertain():
        steps = (c.add_step(_accepted), *c.steps(node.effects))

    def step(run: EffectRun) -> None:
        for player in players_among(who(run))[:1] if possible(run) else ():
            offer = run.board.language.write_effects(node.effects, run.card.type)
            words = f"say yes or no to {run.card.name}: {offer}"
            question = Question(player.id, questions.CHOOSE, words)
            answers = {questions.YES: "Yes", questions.NO: "No"}
            if pick_word(run, slot, question, answers, questions.NO) == questions.YES:
                run.frame.steps += steps
                return
            run.state.log(log.DECLINES, player.id)
        run.frame.did = False

    return step


@compiles(g.ChooseMode)
def choose_mode(c: "Compiler", node: g.ChooseMode) -> Step:
    choice, ahead = c.new_choice(), c.is_certain and not node.at_random
    verb = questions.ROLL if node.at_random else questions.CHOOSE
    bodies = [c.body(mode) for mode in node.modes]

    def chosen(run: EffectRun) -> list[int]:
        def told(number: int) -> str:
            return run.board.language.write_effects(node.modes[number], run.card.type)

        frame, numbers = run.frame, list[int]()
        slots = [AnswerSlot(choice, part, ahead) for part in range(min(node.count, len(bodies)))]
        fresh = not slots[-1].read(frame).closed or not ahead
        for slot in slots:
            left = [n for n in range(len(bodies)) if n not in numbers]
            usable = [n for n in left if bodies[n].can_be_aimed(run)] or left
            words = f"{'pick a mode at random' if node.at_random else 'choose'} for {run.card.name}"
            answers = {str(n + 1): told(n) for n in usable}
            answer = pick_word(run, slot, Question(frame.seat, verb, words), answers)
            numbers.append(int(answer) - 1)
        for number in numbers if fresh else ():
            kind = log.CHANCE_MODE if node.at_random else log.CHOOSES_MODE
            run.state.log(kind, frame.seat, details=(told(number),))
        if ahead:
            slots[-1].add(frame, closed=True)
        return sorted(numbers, reverse=True)

    def announce(run: EffectRun) -> None:
        steps = [step for number in chosen(run) for step in bodies[number].announcing]
        run.frame.steps += tuple(steps)

    def step(run: EffectRun) -> None:
        steps = [step for number in chosen(run) for step in bodies[number].steps]
        run.frame.steps += tuple(steps)

    if ahead:
        c.announce(announce)
    return step


@compiles(g.ForEach)
def for_each(c: "Compiler", node: g.ForEach) -> Step:
    who = c.who(node.who)
    with c.uncertain():
        steps = c.steps(node.effects)

    def one(run: EffectRun, again: RepeatStep) -> None:
        frame = run.frame
        for thing in run.things([again.each] if again.each else []):
            if isinstance(thing, pieces.SeatState):
                frame.that_player = references([thing])
            else:
                frame.that = frame.that_card = references([thing])
            frame.steps += steps

    number = c.add_round(one)

    def step(run: EffectRun) -> None:
        things = reversed(references(who(run)))
        run.frame.steps += tuple(RepeatStep(number, each, 0) for each in things)

    return step


@compiles(g.Repeat)
def repeat(c: "Compiler", node: g.Repeat) -> Step:
    times = c.amount(MAX_ROUNDS if node.times is None else node.times)
    steps = c.steps(node.effects)

    def once(run: EffectRun, again: RepeatStep) -> None:
        open_ended = node.times is None and again.left < MAX_ROUNDS
        if open_ended and (not run.frame.did or any(map(run.board.is_dying, in_play(run.state)))):
            return
        later = (RepeatStep(again.step, None, again.left - 1),) if again.left > 1 else ()
        run.frame.steps += (*later, *steps)

    number = c.add_round(once)

    def step(run: EffectRun) -> None:
        if left := min(MAX_ROUNDS, times(run)):
            run.frame.steps += (RepeatStep(number, None, left),)

    return step
