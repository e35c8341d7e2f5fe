"""Resolves abilities in order: one finishes, deaths are checked, and the next trigger runs."""

from copy import copy

from games.core.effect_state import Frame, Paused
from games.core.events import EVERYONE
from games.core.language import log
from games.core.language.board import BoardActions, State
from games.core.language.context import Execution
from games.core.language.expiry import expire_departed
from games.core.language.index import index_of
from games.core.language.questions import AnswerNeeded
from games.core.language.stats import refresh_stats
from games.core.language.triggers import MAX_TRIGGERS, PendingWork, pending_work
from games.core.work_limit import spend_work


def queue_ability(state: State, frame: Frame, steps: tuple[int, ...]) -> None:
    """Queue an ability's steps for the next `resolve`, ahead of any trigger."""
    frame.steps = steps
    pending_work(state).frames.append(frame)


def resolve(board: BoardActions, state: State) -> bool:
    """Resolve everything pending. Return False on stopping for a decision or the game's end."""
    if not (state.work or state.paused):
        if state.index is None or state.index.volatile:
            _keep_auras_current(board, state)
        if not board.check_deaths(state):
            return False
        if not state.work:
            return True
    work = pending_work(state)
    work.question = None
    while state.outcome is None:
        if work.frames:
            if ask := _run_frame(board, state, work.frames[0]):
                work.question = ask.question
                return False
            if (frame := work.frames.pop(0)).announcing:
                board.on_announced(state, frame)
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


def save_pending(state: State) -> None:
    """Store whatever is still resolving in the position, at the end of a move."""
    if (work := state.work) is None:
        return
    state.work, paused = None, None
    if (work.frames or work.triggers) and state.outcome is None:
        paused = Paused(tuple(work.frames), tuple(work.triggers), work.fired, work.question)
    if paused != state.paused:
        state.set_paused(paused)


def _check_deaths(board: BoardActions, state: State, work: PendingWork) -> bool:
    while True:
        _keep_auras_current(board, state)
        if not board.check_deaths(state):
            return False
        if not work.source_left:
            return True
        work.source_left = False
        expire_departed(board, state)


def _keep_auras_current(board: BoardActions, state: State) -> None:
    if state.work and state.work.numbers_stale:
        state.work.numbers_stale = False
        refresh_stats(board, state)
    elif (state.index or index_of(board, state)).volatile:
        refresh_stats(board, state)


def _take_trigger(state: State, work: PendingWork) -> None:
    """Start the next trigger: the active seat's first, then in turn order, the oldest first."""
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
    frame = waiting.pop(place)
    work.frames.append(frame)
    source = state.pieces.get(frame.this.id)
    if source and source.zone.audience == source.audience == EVERYONE:
        state.log(log.TRIGGERS, source.mention)


def _run_frame(board: BoardActions, state: State, frame: Frame) -> AnswerNeeded | None:
    run = Execution(board, state, frame)
    while frame.steps:
        spend_work(len(state.pieces))
        if ask := _run_step(run):
            if not board.is_absent(state.seats[ask.question.seat]):
                return ask
            _answer_for_the_absent(ask)
        elif frame.steps:
            _keep_auras_current(board, state)
    return None


def _run_step(run: Execution[BoardActions]) -> AnswerNeeded | None:
    frame, code = run.frame, run.card.code
    steps, that_player, the_rest = frame.steps, frame.that_player, frame.the_rest
    run.before, run.resolving = (frame.that, frame.that_card), True
    step, frame.steps = steps[-1], steps[:-1]
    try:
        if isinstance(step, int):
            code.steps[step](run)
        else:
            code.rounds[step.step](run, step)
    except AnswerNeeded as ask:
        frame.that, frame.that_card = run.before
        frame.steps, frame.that_player, frame.the_rest = steps, that_player, the_rest
        return ask
    frame.answers = ()
    return None


def _answer_for_the_absent(ask: AnswerNeeded) -> None:
    """Give the first possible answer for a player who has left, so that the ability goes on."""
    frame = ask.run.frame
    if ask.pool.known and not ask.default:
        ask.slot.add(frame, ask.pool.known[0].reference)
    elif ask.words and not (ask.pool.known or ask.question.takes_unseen):
        ask.slot.add(frame, ask.default or next(iter(ask.words)), closed=True)
    elif ask.default:
        ask.slot.add(frame, closed=True)
    else:
        frame.steps, frame.answers = frame.steps[:-1], ()


def pending_ask(board: BoardActions, state: State) -> AnswerNeeded | None:
    """Return the open question with its possible answers, without changing the state."""
    if not (state.paused and state.paused.question):
        return None
    return _run_step(Execution(board, state, copy(state.paused.frames[0])))
