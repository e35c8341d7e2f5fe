"""Converts a checked list to plain data, for `deck_check --json` and the API."""

from collections.abc import Iterable
from typing import Any

from cards.catalog import CatalogCard
from decks.lists.lines import DeckList, counts
from games.core.decks import DeckJudgement, FormatRules, Problem


def judgement_data(
    deck: DeckList,
    format: FormatRules,
    judgement: DeckJudgement,
    manual: Iterable[CatalogCard[Any]],
) -> dict[str, Any]:
    return {
        "verdict": judgement.verdict.value,
        "name": deck.name,
        "format": format.key,
        "main": counts(deck.lines),
        "sideboard": counts(deck.lines, sideboard=True),
        "problems": list(map(_problem, judgement.problems)),
        "advice": list(map(_problem, judgement.advice)),
        "side": judgement.side,
        "samples": list(judgement.samples),
        "manual": [entry.name for entry in manual],
        "notes": list(deck.notes),
    }


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        "rule": problem.rule,
        "card": problem.card,
        "cards": list(problem.cards),
        "message": problem.message,
        "fix": problem.fix,
    }
