"""Converts a checked list to plain data, for `deck_check --json` and the API."""

from typing import Any

from decks.lists.lines import DeckList, counts
from decks.overview import DeckOverview
from games.core.decks import Problem


def judgement_data(deck: DeckList, overview: DeckOverview) -> dict[str, Any]:
    judgement = overview.judgement
    return {
        "verdict": judgement.verdict.value,
        "name": deck.name,
        "format": overview.format.key,
        "main": counts(deck.lines),
        "sideboard": counts(deck.lines, sideboard=True),
        "problems": list(map(_problem, judgement.problems)),
        "advice": list(map(_problem, judgement.advice)),
        "side": judgement.side,
        "samples": list(judgement.samples),
        "manual": [entry.name for entry in overview.manual],
        "notes": list(deck.notes),
    }


def _problem(problem: Problem) -> dict[str, Any]:
    fields = {name: getattr(problem, name) for name in ("rule", "card", "cards", "message", "fix")}
    return fields | {"cards": list(problem.cards)}
