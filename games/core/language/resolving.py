"""Runs abilities in their order: one resolves whole, deaths are checked, the next trigger runs."""

from copy import copy

from games.core.effect_state import Frame, Paused
from games.core.language import log
from games.core.language.asking import Ask
from games.core.language.board import State, Verbs
from games.core.language.expiring import sources_left
from games.core.language.index import index_of
from games.core.language.numbers import refresh
from games.core.language.run import Run
from games.core.language.triggers import MAX_TRIGGERS, Work, work_of
from games.core.work_limit import spend_work


def begin(state: State, frame: Frame) -> None:
    """The ability resolves at the next `resolve`, ahead of any trigger."""
    work_of(state).frames.append(frame)


def resolve(board: Verbs, state: State) -> bool:
    """Does all that is waiting. False if it stops for a decision, or because the game is over."""
    if not (state.work or state.paused):
        if state.index is None or state.index.volatile:
            _keep_auras_current(board, state)
        if not board.check_deaths(state):
            return False
        if not state.work:
            return True
    work = work_of(state)
    work.question = None
    while state.outcome is None:
        if work.frames:
            if ask := _run(board, state, work.frames[0]):
                work.question = ask.question
                return False
            if (frame := work.frames.pop(0)).announcing:
                board.announced(state, frame)
        elif not _check_deaths(board, state, work):
            return False
        elif work.triggers:
            _take_trigger(state, work)
        else:
            state.work = None
            if state.paused:
                state.set_paused(None)
            return True
    return False


def save(state: State) -> None:
    """Ends a move: what is still under way becomes part of the position."""
    if (work := state.work) is None:
        return
    state.work, paused = None, None
    if (work.frames or work.triggers) and state.outcome is None:
        paused = Paused(tuple(work.frames), tuple(work.triggers), work.fired, work.question)
    if paused != state.paused:
        state.set_paused(paused)


def _check_deaths(board: Verbs, state: State, work: Work) -> bool:
    while True:
        _keep_auras_current(board, state)
        if not board.check_deaths(state):
            return False
        if not work.source_left:
            return True
        work.source_left = False
        sources_left(board, state)


def _keep_auras_current(board: Verbs, state: State) -> None:
    if state.work and state.work.numbers_stale:
        state.work.numbers_stale = False
        refresh(board, state)
    elif (state.index or index_of(board, state)).volatile:
        refresh(board, state)


def _take_trigger(state: State, work: Work) -> None:
    """The active seat's first, and then in turn order. Of one seat's, the oldest."""
    work.fired += 1
    if work.fired > MAX_TRIGGERS:
        state.log(log.ENDLESS, amount=MAX_TRIGGERS)
        work.triggers.clear()
        return
    waiting, place = work.triggers, 0
    if len(waiting) > 1:
        active, seats = state.values["active"], len(state.seats)
        places = [(frame.seat - active) % seats for frame in waiting]
        place = places.index(min(places))
    work.frames.append(waiting.pop(place))


def _run(board: Verbs, state: State, frame: Frame) -> Ask | None:
    run = Run(board, state, frame)
    while frame.steps:
        spend_work(len(state.pieces))
        if ask := _step(run):
            if not board.is_absent(state.seats[ask.question.seat]):
                return ask
            _answer_for_the_absent(ask)
        elif frame.steps:
            _keep_auras_current(board, state)
    return None


def _step(run: Run[Verbs]) -> Ask | None:
    frame, code = run.frame, run.card.code
    steps, that_player, the_rest = frame.steps, frame.that_player, frame.the_rest
    run.before, run.resolving = (frame.that, frame.that_card), True
    step, frame.steps = steps[-1], steps[:-1]
    try:
        if isinstance(step, int):
            code.steps[step](run)
        else:
            code.rounds[step.step](run, step)
    except Ask as ask:
        frame.that, frame.that_card = run.before
        frame.steps, frame.that_player, frame.the_rest = steps, that_player, the_rest
        return ask
    frame.answers = ()
    return None


def _answer_for_the_absent(ask: Ask) -> None:
    """What a player began before leaving goes on, with the first answer that there is."""
    frame = ask.run.frame
    if ask.pool.known and not ask.default:
        ask.spot.add(frame, ask.pool.known[0].reference)
    elif ask.words and not (ask.pool.known or ask.question.takes_unseen):
        ask.spot.add(frame, ask.default or next(iter(ask.words)), closed=True)
    elif ask.default:
        ask.spot.add(frame, closed=True)
    else:
        frame.steps, frame.answers = frame.steps[:-1], ()


def pending_ask(board: Verbs, state: State) -> Ask | None:
    """The question that the position waits for, with its answers. Nothing changes."""
    if not (state.paused and state.paused.question):
        return None
    return _step(Run(board, state, copy(state.paused.frames[0])))
