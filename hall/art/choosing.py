"""Decides what a card's picture shows. The same card always gets the same picture."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple
from zlib import crc32

from games.core.cards import CardData
from games.core.schema import CardFace
from hall.art.colours import PALETTES, stands_out
from hall.art.playing_cards import PlayingCard
from hall.art.scenes import NO_EMBLEM, SEEDS, Scene
from hall.art.vocabulary import settings, subjects, words_in

Art = Scene | PlayingCard

_BEINGS, _VAGUE, _THINGS, _FORCES = "beings", "vague beings", "things", "forces"
_BEING_TYPES, _THING_TYPES = "types of being", "types of thing"
_ANYWHERE = ("hills", "mountains", "forest", "city", "columns")


class CardWords(NamedTuple):
    name: list[str]
    #: Its species, classes and faction, and then its type.
    kinds: list[str]

    @classmethod
    def of(cls, card: CardData, face: CardFace) -> "CardWords":
        return cls(words_in(card.name), words_in(face.type_line) + words_in(card.type))


def choose_art(card: CardData, face: CardFace) -> Art:
    if face.playing_card and (playing_card := PlayingCard(*face.playing_card)).is_known():
        return playing_card
    seed = crc32(f"{card.name}\n{card.token}".encode(errors="replace"))
    dice, words = Random(seed), CardWords.of(card, face)
    word = subject_word(words)
    subject = subjects()[word]
    icon = dice.choice(subject.icons)
    others = [each for each in words.name if each != word]

    def fitting(section: str) -> Sequence[str]:
        named = _called_for(section, [*others, word])
        return named or _called_for(f"{section} of tints", [face.tint])

    palettes = fitting("palettes") or list(PALETTES)
    if colours := _called_for("colours", others) or subject.colours:
        colour = dice.choice(colours)
        palette = dice.choice([each for each in palettes if stands_out(colour, each)] or palettes)
    else:
        palette = dice.choice(palettes)
        colour = dice.choice(PALETTES[palette].colours)
    emblem = subjects().get(_first(others, _BEINGS, _THINGS, _FORCES))
    spare = [each for each in emblem.icons if each != icon] if emblem else []
    return Scene(
        subject=icon,
        colour=colour,
        palette=palette,
        scenery=dice.choice(fitting("sceneries") or _ANYWHERE),
        emblem=dice.choice(spare or [NO_EMBLEM]),
        emblem_colour=emblem.colours[0] if emblem and emblem.colours else "gold",
        seed=seed % SEEDS,
    )


def subject_word(words: CardWords) -> str:
    """Return the word to draw. An Adder Fang is a fang, and a Fang Adder a snake."""
    name, kinds = words
    if thing_type := _first(kinds, _THING_TYPES):
        return (
            _first(name[:1], _THINGS, _BEINGS)
            or _first(name, _THINGS, _FORCES, _BEINGS)
            or _first(kinds, _THINGS)
            or _first(name, _VAGUE)
            or thing_type
        )
    being_type = _first(kinds, _BEING_TYPES)
    return (
        _first(name[:1], _THINGS)
        or _first(name, _BEINGS)
        or _first(kinds, _BEINGS)
        or _first(name[:1], _FORCES)
        or _first(kinds, _VAGUE)
        or _first(name, _VAGUE)
        or _first(name, _THINGS)
        or being_type
        or _first(name, _FORCES)
        or "creature"
    )


def _first(words: Sequence[str], *sections: str) -> str:
    known = subjects()
    return next((word for word in words if word in known and known[word].section in sections), "")


def _called_for(section: str, words: Sequence[str]) -> Sequence[str]:
    names = settings()[section]
    return next((names[word] for word in words if word in names), [])
