"""A game's log in plain sentences."""

from dataclasses import dataclass
from typing import Any

from games.core.history import GameStep, StepKind
from games.core.setup import Setup
from games.core.views import log_sentences
from matches.models import Move


@dataclass(frozen=True)
class LogEntry:
    number: int
    kind: str
    sentences: list[str]
    #: The reason and the author of a step that overruled the engine.
    reason: str
    by: str


def log_entry(move: Move, step: GameStep[Any], setup: Setup, viewer: int) -> LogEntry:
    overruled = step.kind not in (StepKind.OPENING, StepKind.PLAY)
    by = move.entered_by.name if overruled and move.entered_by else ""
    told = log_sentences(step.events, setup, viewer)
    return LogEntry(move.number, step.kind.value, told, step.reason, by)
