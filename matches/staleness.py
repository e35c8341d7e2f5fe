"""Decides whether the moves that a sender had not seen change the move that they sent.

The line is rehearsed twice: where its sender believed the game to be, and where it is.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from games.core import log
from games.core.errors import MoveRefusal
from games.core.events import EVERYONE, CardDrawn, DiceRolled, GameEnded, GameEvent
from games.core.history import GameStep, StepKind, apply_step, replay_steps
from games.core.messages import Mention, Message
from games.core.moves import DECLARED_LOSSES
from games.core.notation import MoveLine, read_line
from games.core.state import State
from games.core.views import SPECTATOR, log_sentences
from hall.errors import Conflict
from matches import engine
from matches.models import Match, MatchGame, Move, Seat
from matches.rehearsal import Rehearsal, known_position, rehearse

#: A refusal quotes at most this many sentences of the log.
MAX_SENTENCES = 6
_PIECE_ID = re.compile(r"@([0-9]+)")


class Verdict(Enum):
    SAME = auto()
    CHANGED = auto()
    #: The line said nothing new where it was sent, whatever it would do now.
    REDUNDANT = auto()


@dataclass(frozen=True)
class Sight:
    """What a sender had before their eyes, or had sent themselves."""

    #: The moves after the deal that they believed to stand.
    shown: list[Move]
    #: The moves after the deal that do stand.
    standing: list[Move]
    #: The moves that they knew nothing of, undos included.
    unseen: list[Move]
    #: The number of the last move that their page showed.
    number: int
    deal: Move


def get_sight(game: MatchGame, after: str, own: Collection[str], player_id: int | None) -> Sight:
    """Work out what was seen by someone who was shown the move `after`, and then sent `own`."""
    moves = list(game.moves.all())
    number = next((move.number for move in moves if move.key == after), None)
    if number is None:
        raise Conflict("That was meant for another game. Look at the table, and try again.")
    standing = engine.still_standing(moves[: number + 1])
    shown, unseen = list(standing), []
    for move in moves[number + 1 :]:
        is_own = move.key in own and move.was_wanted_by(player_id)
        taken_back = [standing.pop() for _ in range(move.undone)]
        if not move.undone:
            standing.append(move)
        if not is_own:
            unseen.append(move)
        elif move.undone:
            shown = [each for each in shown if each not in taken_back]
        else:
            shown.append(move)
    return Sight(shown, standing, unseen, number, moves[0])


def public_words(match: Match, game: MatchGame, moves: Iterable[Move]) -> str:
    """Return what a spectator's log says of these moves, cut short if it is long."""
    events = (event for move in moves for event in engine.load_step(match, move).events)
    said = log_sentences(events, engine.load_setup(game), SPECTATOR)
    return " ".join(said[:MAX_SENTENCES] + ["…"] * (len(said) > MAX_SENTENCES))


def moved_meanwhile(
    match: Match,
    game: MatchGame,
    moves: Iterable[Move],
    heading: str = "Someone else has moved meanwhile",
) -> Conflict:
    words = public_words(match, game, moves)
    return Conflict(f"{heading}{f': {words}' if words else '.'} Look at the table, and try again.")


def compare(
    match: Match, game: MatchGame, state: State[Any], text: str, sight: Sight, sender: Seat | None
) -> Verdict:
    """Return whether the unseen moves change what a line, other than an undo, does or may do."""
    if sight.shown == sight.standing:
        return Verdict.SAME
    return _Comparison(match, game, state, sight, sender).judge(text)


class _Comparison:
    def __init__(
        self, match: Match, game: MatchGame, state: State[Any], sight: Sight, sender: Seat | None
    ) -> None:
        self.match, self.state, self.sight, self.sender = match, state, sight, sender
        self.place = game.order.index(sender.position) if sender else None
        self.dealt = match.mode == Match.Mode.DEALT
        pairs = zip(sight.shown, sight.standing, strict=False)
        self.common = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        # An own move that came after an unseen one has events for a position that was not shown.
        self.seen = max(self.common, sum(move.number <= sight.number for move in sight.shown))
        self.base = self._replay(sight.shown[: self.seen])
        #: Only these pieces are sure to have the same id in both positions.
        self.public = {p.id for p in self.base.pieces.values() if p.audience == EVERYONE}
        self.others = [move for move in sight.standing if move not in sight.shown]

    def judge(self, text: str) -> Verdict:
        try:
            then = self._try(self._believed_position(), text)
        except MoveRefusal:
            return Verdict.CHANGED
        if then and then.step is None:
            return Verdict.REDUNDANT
        return Verdict.CHANGED if self._differs(then, text) else Verdict.SAME

    def _differs(self, then: Rehearsal | None, text: str) -> bool:
        now = self._try(known_position(self.match, self.state, self.place), text)
        line = read_line(text, self.state.setup.seats)
        if then is None or now is None:
            # Refused both times, it gets the usual refusal. But a guess may lack a hidden card.
            is_blind = self.dealt and line.verb in (StepKind.FORCE, StepKind.MOVE)
            return then is not now or is_blind
        if then.step is None or now.step is None:
            return True
        if line.verb in (*DECLARED_LOSSES, StepKind.DEFINE):
            return False
        if self._wording(then.step) != self._wording(now.step):
            return True
        if line.verb == StepKind.ADJUST:
            return self._adjustment_differs(line, then.step, now.step)
        return self._was_made_by_another(now.step) or self._outcome_differs(then, now)

    def _believed_position(self) -> State[Any]:
        position = known_position(self.match, self.base, self.place)
        for move in self.sight.shown[self.seen :]:
            position = rehearse(self.match, position, move.line).after
        return position

    def _adjustment_differs(self, line: MoveLine, then: GameStep[Any], now: GameStep[Any]) -> bool:
        (meant, *followed), (made, *follows) = self._story(then.events), self._story(now.events)
        if followed != follows:
            return True
        if not re.search(r"\s[+-]", line.target):
            return meant != made
        # Two people who correct the same value at once have most likely seen the same mistake.
        player_id = self.sender.player_id if self.sender else None
        rivals = (m for m in self.others if m.kind == now.kind and not m.was_wanted_by(player_id))
        return _adjusted(made) in (_adjusted(self._told([move])[0]) for move in rivals)

    def _outcome_differs(self, then: Rehearsal, now: Rehearsal) -> bool:
        assert then.step
        assert now.step
        meant, made = self._story(then.step.events), self._story(now.step.events)
        passes = self._told(move for move in self.others if move.kind == StepKind.PLAY)
        if passes and made and sorted(meant, key=repr) == sorted(passes + made, key=repr):
            return False  # The others only entered the passes that this line would have implied.
        is_play = now.step.kind is not StepKind.MOVE
        if is_play and then.before.values["turn"] != now.before.values["turn"]:
            return True
        rules = self.match.definition.rules
        if is_play and len(rules.seats_to_act(then.before)) > 1:
            # Whoever decides last sets off what all were waiting for.
            return any(one != other for one, other in zip(meant, made, strict=False))
        return meant != made

    def _was_made_by_another(self, step: GameStep[Any]) -> bool:
        """Return whether an unseen move is this very one, entered on another device."""
        seats = self.state.setup.seats
        meant = _plain(read_line(self._wording(step), seats))
        position = self._replay(self.sight.standing[: self.common])
        for move in self.sight.standing[self.common :]:
            # Another seat's line in a dealt game may name a hidden card.
            readable = not self.dealt or self.place in (None, move.seat)
            if readable and move in self.others:
                made = _plain(read_line(move.line, seats))
                if made[:2] == meant[:2]:
                    again = self._try(known_position(self.match, position, self.place), move.line)
                    if again and again.step:
                        made = _plain(read_line(self._wording(again.step), seats))
                if made == meant:
                    return True
            apply_step(position, engine.load_step(self.match, move))
        return False

    def _try(self, position: State[Any], text: str) -> Rehearsal | None:
        try:
            return rehearse(self.match, position, text)
        except MoveRefusal:
            return None

    def _replay(self, moves: Sequence[Move]) -> State[Any]:
        steps = [engine.load_step(self.match, move) for move in (self.sight.deal, *moves)]
        return replay_steps(self.state.setup, steps, self.state.catalog)

    def _wording(self, step: GameStep[Any]) -> str:
        return _PIECE_ID.sub(lambda id: id[0] if int(id[1]) in self.public else "", step.line)

    def _told(self, moves: Iterable[Move]) -> list[Message]:
        steps = (engine.load_step(self.match, move) for move in moves)
        return [message for step in steps for message in self._story(step.events)]

    def _story(self, events: Iterable[GameEvent[Any]]) -> list[Message]:
        """Return the public messages, up to where the dice of a dealt game take over."""
        story: list[Message] = []
        for event in events:
            if self.dealt and isinstance(event, DiceRolled | CardDrawn):
                break
            if isinstance(event, GameEnded):
                story += event.why
            elif isinstance(event, Message) and event.audience in (None, EVERYONE):
                story.append(event)
        return [replace(m, source=self._who(m.source), target=self._who(m.target)) for m in story]

    def _who(self, who: Mention) -> Mention:
        return who[1] if isinstance(who, tuple) and who[0] not in self.public else who


def _adjusted(message: Message) -> tuple[Mention, object] | None:
    """Return whose value, and which, the message says was adjusted."""
    return (message.target, message.details[0]) if message.kind == log.ADJUSTED else None


def _plain(line: MoveLine) -> tuple[str, int | None, str, str]:
    """Return what a line does, whether or not it is forced, and whoever speaks a `move`."""
    line = line.without_verb() if line.verb == StepKind.FORCE else line
    return line.verb, None if line.verb == StepKind.MOVE else line.seat, line.subject, line.target
