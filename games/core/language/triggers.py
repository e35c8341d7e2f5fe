"""Fires triggered abilities. They wait until the current one is over and deaths are checked."""

from copy import copy
from itertools import repeat
from typing import TYPE_CHECKING

from msgspec import Struct

from games.core import pieces
from games.core.effect_state import THIS_TURN, Frame, LastingChange, Question, SeatRef
from games.core.language.board import Board, CardOrPlayer, Piece, State
from games.core.language.context import execution_for
from games.core.language.index import RuleOrigin, index_of
from games.core.language.phrases import Occurrence
from games.core.language.program import Restriction
from games.core.work_limit import spend_work

if TYPE_CHECKING:
    from games.core.language.static_rules import Listener

#: A card's triggers on itself for these work from any zone, and so are not in the index.
FROM_ANYWHERE = frozenset(
    {Occurrence.ENTERS, Occurrence.PLAYED, Occurrence.DISCARDED, Occurrence.BURIED}
)
#: A loop of triggers ends here, and those still waiting do nothing.
MAX_TRIGGERS = 100
_TWICE = {
    Occurrence.DIES: Restriction.DEATHS_TWICE,
    Occurrence.DEFEATED: Restriction.DEATHS_TWICE,
    Occurrence.ENTERS: Restriction.ARRIVALS_TWICE,
}


class PendingWork(Struct):
    """The mutable form of `Paused`, which is used during a move."""

    frames: list[Frame] = []
    triggers: list[Frame] = []
    fired: int = 0
    question: Question | None = None
    #: A card has left play that may have had a "while in play" effect.
    source_left: bool = False
    #: The auras in force have changed since the numbers were last worked out.
    numbers_stale: bool = False


def pending_work(state: State) -> PendingWork:
    if state.work is None:
        work = state.work = PendingWork()
        if paused := state.paused:
            work.frames = list(map(copy, paused.frames))
            work.triggers = list(map(copy, paused.triggers))
            work.fired = paused.fired
    return state.work


def has_pending_work(state: State) -> bool:
    """Return whether any ability has yet to resolve."""
    work = pending_work(state) if state.paused else state.work
    return work is not None and bool(work.triggers or work.frames or work.source_left)


def may_trigger(board: Board, state: State, piece: Piece) -> bool:
    """Return False if nothing that happens to this card could fire a trigger."""
    return bool((state.index or index_of(board, state)).triggers or piece.card.code.own_triggers)


def fire(
    board: Board,
    state: State,
    what: Occurrence,
    subject: CardOrPlayer,
    other: CardOrPlayer | None = None,
    amount: int = 0,
    combat: bool = False,
) -> None:
    """Queue the triggers that wait for this occurrence."""
    listening = (state.index or index_of(board, state)).triggers.get(what, ())
    if (
        what in FROM_ANYWHERE
        and type(subject) is pieces.Piece
        and subject.card is not pieces.UNNAMED
        and (own := subject.card.code.own_triggers.get(what))
    ):
        source = RuleOrigin(execution_for(board, state, subject), subject)
        listening = [*zip(repeat(source), own), *listening]
    elif not listening:
        return
    if (work := state.work) and work.fired + len(work.triggers) > MAX_TRIGGERS:
        # Any further trigger would be dropped, except "enters with", which does not queue.
        listening = [each for each in listening if each[1].rule.is_part_of_arriving]
    spend_work(len(listening))
    heard: set[tuple[RuleOrigin, int]] = set()
    for source, listener in listening:
        if source.piece is subject and what is Occurrence.PLAYED and not listener.on_itself:
            continue
        if listener.matches(source.run, subject, other, combat):
            # "Whenever this or another entity enters" is one ability, however many ways it fits.
            mark = source, listener.rule.number
            if mark not in heard and _may_fire(state, source, listener):
                heard.add(mark)
                _queue(state, source, listener, subject, other, amount)


def _may_fire(state: State, source: RuleOrigin, listener: "Listener") -> bool:
    if (ongoing := source.ongoing) and ongoing.once:
        state.set_ongoing([each for each in state.ongoing if each is not ongoing])
    if listener.rule.once_a_turn and (piece := source.piece):
        spent = LastingChange("fired", source.run.frame.card, listener.rule.number, THIS_TURN)
        if spent in piece.changes:
            return False
        state.set_changes(piece, (*piece.changes, spent))
    return True


def _queue(
    state: State,
    source: RuleOrigin,
    listener: "Listener",
    subject: CardOrPlayer,
    other: CardOrPlayer | None,
    amount: int,
) -> None:
    frame = copy(source.run.frame)
    frame.steps, frame.that_much = listener.rule.body.steps, amount
    is_card = isinstance(subject, pieces.Piece)
    if is_card or not source.ongoing:
        frame.that = frame.that_card = (subject.reference,)
    if not (source.ongoing and frame.that_player and not is_card):
        frame.that_player = (SeatRef(subject.zone.seat if is_card else subject.id),)  # type: ignore[union-attr]
    if other is not None:
        frame.other_party = (other.reference,)
    work = pending_work(state)
    waiting = work.frames if listener.rule.is_part_of_arriving else work.triggers
    waiting.append(frame)
    if "limits" in source.run.player.values and _works_twice(source, listener, subject):
        waiting.append(copy(frame))


def _works_twice(source: RuleOrigin, listener: "Listener", subject: CardOrPlayer) -> bool:
    own = listener.on_itself and source.piece is subject
    return own and _TWICE.get(listener.on) in source.run.player.values["limits"]
