"""Between the rows of a game and the engine's values."""

from typing import Any

from msgspec import json

from accounts.models import Player
from cards.selectors import catalog
from games.core import storage
from games.core.events import EVENTS_VERSION, CardRevealed
from games.core.history import GameStep, StepKind
from games.core.records import Transcript
from games.core.referee import Referee
from games.core.setup import Setup
from games.core.snapshots import restore_snapshot, take_snapshot
from games.core.state import State
from matches.models import Match, MatchGame, Move


def setup_of(game: MatchGame) -> Setup:
    return json.decode(game.setup, type=Setup)


def step_of(match: Match, move: Move) -> GameStep[Any]:
    events = storage.decode_events(match.definition, move.events)
    return GameStep(StepKind(move.kind), move.line, move.seat, events, move.undone, move.reason)


def steps_of(match: Match, game: MatchGame) -> list[GameStep[Any]]:
    moves = game.moves.only("game", "kind", "line", "seat", "events", "undone", "reason")
    return [step_of(match, move) for move in moves]


def transcript_of(match: Match, game: MatchGame) -> Transcript[Any]:
    return Transcript(match.definition, setup_of(game), steps_of(match, game), game.rules_version)


def resume(match: Match, game: MatchGame) -> Referee[Any]:
    """The game as it stands. This costs the same at move 500 as at move 5."""
    definition = match.definition
    saved = storage.decode_snapshot(definition, game.snapshot)
    state = restore_snapshot(setup_of(game), saved, catalog(definition, match.cards_as_of))
    return Referee(definition, state, lambda: steps_of(match, game))


def store_game(
    match: Match, number: int, order: list[int], referee: Referee[Any], key: str
) -> MatchGame:
    """Saves a game with the steps that the referee has taken so far."""
    game = MatchGame(
        match=match,
        number=number,
        order=order,
        setup=storage.encode(referee.state.setup),
        rules_version=referee.rules.version,
        events_version=EVENTS_VERSION,
    )
    moves = [
        advance(game, referee.state, step, n, f"{key}-{n}") for n, step in enumerate(referee.steps)
    ]
    save_position(game, referee.state)
    Move.objects.bulk_create(moves)
    return game


def advance(
    game: MatchGame,
    state: State[Any],
    step: GameStep[Any],
    number: int,
    key: str,
    by: Player | None = None,
) -> Move:
    """The unsaved row of the game's next step."""
    game.last_number, game.last_key = number, key
    shown = (
        state.cards.get(event.face) for event in step.events if isinstance(event, CardRevealed)
    )
    overruled = step.kind not in (StepKind.OPENING, StepKind.PLAY, StepKind.UNDO)
    game.partly_manual |= overruled or any(card and card.manual for card in shown)
    return Move(
        game=game,
        number=number,
        key=key,
        kind=step.kind,
        seat=step.seat,
        line=step.line,
        events=storage.encode(step.events),
        undone=step.undone,
        reason=step.reason[:300],
        entered_by=by,
    )


def save_position(game: MatchGame, state: State[Any]) -> None:
    game.snapshot = storage.encode(take_snapshot(state))
    game.save()
