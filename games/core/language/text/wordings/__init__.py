"""The wordings that all games share, by the part of a sentence that they read."""

from games.core.language.text.patterns import Wordings
from games.core.language.text.vocabulary import Vocabulary
from games.core.language.text.wordings import (
    abilities,
    amounts,
    cards,
    changes,
    conditions,
    damage,
    details,
    healing,
    limits,
    making,
    modes,
    moves,
    nouns,
    passages,
    players,
    prevention,
    prices,
    pronouns,
    steps,
    terms,
    triggers,
)

_SHARED = (
    terms, pronouns, nouns, details, amounts, conditions, limits, changes, damage, healing,
    prevention, players, moves, making, cards, prices, triggers, steps, modes, passages, abilities,
)  # fmt: skip


def wordings_of(words: Vocabulary) -> Wordings:
    shared = (module.wording for module in _SHARED)
    return Wordings(*shared, terms.listed_by(words), words.wordings)
