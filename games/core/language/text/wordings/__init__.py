"""The wordings that all games share, by the part of a sentence that they read."""

from games.core.language.text.patterns import Wordings
from games.core.language.text.vocabulary import GameVocabulary
from games.core.language.text.wordings import (
    abilities,
    amounts,
    cards,
    changes,
    conditions,
    costs,
    damage,
    details,
    follow_ups,
    healing,
    modes,
    moves,
    nouns,
    players,
    prevention,
    pronouns,
    restrictions,
    steps,
    terms,
    tokens,
    triggers,
)

_SHARED = (
    terms, pronouns, nouns, details, amounts, conditions, restrictions, changes, damage, healing,
    prevention, players, moves, tokens, cards, costs, triggers, steps, modes, follow_ups, abilities,
)  # fmt: skip


def wordings_of(words: GameVocabulary) -> Wordings:
    shared = (module.wording for module in _SHARED)
    return Wordings(*shared, terms.vocabulary_wordings(words), words.wordings)
