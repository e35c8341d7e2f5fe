"""Converts between a game's database rows and the engine's objects."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from accounts.models import Player
from cards.catalog import RememberingCatalog
from games.core import storage
from games.core.events import EVENTS_VERSION, CardDefined, CardRevealed
from games.core.history import GameStep, StepKind, rewound_steps, steps_in_effect
from games.core.records import Transcript
from games.core.referee import Referee
from games.core.setup import Setup
from games.core.snapshots import restore_snapshot, take_snapshot
from games.core.state import State
from hall.prepared_writes import insert, update
from matches.models import Match, MatchGame, Move


def load_setup(game: MatchGame) -> Setup:
    return json.decode(game.setup, type=Setup)


def load_step(match: Match, move: Move) -> GameStep[Any]:
    events = storage.decode_events(match.definition, move.events)
    return GameStep(StepKind(move.kind), move.line, move.seat, events, move.undone, move.reason)


def load_steps(match: Match, game: MatchGame) -> list[GameStep[Any]]:
    moves = game.moves.only("game", "kind", "line", "seat", "events", "undone", "reason")
    return [load_step(match, move) for move in moves]


def standing_moves(game: MatchGame) -> list[Move]:
    """Return the moves after the deal that no undo has taken back, without their events."""
    return still_standing(list(game.moves.defer("events")))


def still_standing(moves: Sequence[Move]) -> list[Move]:
    """Return those of a game's moves, or of its last few, that stand. The deal is left out."""
    rewound = rewound_steps([move.undone for move in moves])
    return [m for at, m in enumerate(moves) if m.number and not m.undone and at not in rewound]


def described_cards(match: Match) -> list[Any]:
    """Return the cards that players typed in during this match, which are in no set."""
    games = match.games.counted().filter(moves__kind=StepKind.DEFINE).distinct().only("match")
    steps = (step for game in games for step in steps_in_effect(load_steps(match, game)))
    events = (event for step in steps if step.kind is StepKind.DEFINE for event in step.events)
    return [event.card for event in events if isinstance(event, CardDefined)]


def load_transcript(match: Match, game: MatchGame) -> Transcript[Any]:
    return Transcript(
        match.definition, load_setup(game), load_steps(match, game), game.rules_version
    )


def load_referee(match: Match, game: MatchGame) -> Referee[Any]:
    """Return a referee at the game's current position. It loads the snapshot, not every move."""
    definition = match.definition
    saved = storage.decode_snapshot(definition, game.snapshot)
    cards = RememberingCatalog(definition, match.cards_as_of)
    state = restore_snapshot(load_setup(game), saved, cards)
    return Referee(definition, state, lambda: load_steps(match, game))


def store_game(
    match: Match, number: int, order: list[int], referee: Referee[Any], key: str
) -> MatchGame:
    """Save a new game, with the steps that the referee has taken so far."""
    game = MatchGame(
        match=match,
        number=number,
        order=order,
        setup=storage.encode(referee.state.setup),
        rules_version=referee.rules.version,
        events_version=EVENTS_VERSION,
    )
    moves = [
        build_move(game, referee.state, step, n, f"{key}-{n}")
        for n, step in enumerate(referee.steps)
    ]
    save_position(game, referee.state)
    Move.objects.bulk_create(moves)
    return game


def build_move(
    game: MatchGame,
    state: State[Any],
    step: GameStep[Any],
    number: int,
    key: str,
    by: Player | None = None,
) -> Move:
    """Return the unsaved row of the game's next step, and update the unsaved game."""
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
        reason=step.reason,
        entered_by=by,
    )


def read_position(match: Match, game: MatchGame) -> State[Any]:
    """Return the game's position, to look at. One that has just been saved is not loaded again."""
    snapshot, state = vars(game).get("just_saved", (None, None))
    return state if state and snapshot is game.snapshot else load_referee(match, game).state


def save_position(game: MatchGame, state: State[Any]) -> None:
    game.snapshot = storage.encode(take_snapshot(state))
    vars(game)["just_saved"] = game.snapshot, state
    if game.pk:
        update(game)
    else:
        insert(game)
