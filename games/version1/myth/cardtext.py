"""Turns a MYTH card's printed text into abilities."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lark import Token, Transformer, v_args
from msgspec.structs import replace

from files.names import normalize_name
from games.version1.grammar import Grammar, NotUnderstood
from games.version1.myth.abilities import Ability, Cards, Power, Scope

Sentence = Ability | Cards | Power

#: "Defender of Asgard: ...". A title is in capitals or title case, so no rule hides in one.
_TITLE = re.compile(r"^[A-Z][\w'’-]*(?: (?:[A-Z][\w'’-]*|of|the|and))*:\s*")
_SCOPES: dict[str, Scope] = {"holder": "holder", "your": "team", "team": "other team", "": "play"}


class Program(NamedTuple):
    abilities: tuple[Ability, ...] = ()
    draws_back: Cards | None = None
    power: Power | None = None


def _scope(phrase: str | None) -> Scope:
    return next(scope for word, scope in _SCOPES.items() if word in (phrase or ""))


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[Sentence, ...]]):
    def start(self, *sentences: Sentence) -> tuple[Sentence, ...]:
        return sentences

    def conditional(self, first: Ability | Cards, second: Ability | Cards) -> Ability:
        change, condition = (first, second) if isinstance(first, Ability) else (second, first)
        assert isinstance(change, Ability)
        return replace(change, condition=condition)

    def present(self, cards: Cards, scope: str) -> Cards:
        return replace(cards, scope=_scope(scope))

    def played_with(self, cards: Cards) -> Cards:
        return replace(cards, scope="team", others=True)

    def witness(self, *parts: Token | Cards) -> Cards:
        return self.these(*parts, None)

    def bonus(self, cards: Cards, number: str) -> Ability:
        return Ability(cards, int(number))

    def bonus_first(self, number: str, cards: Cards) -> Ability:
        return Ability(cards, int(number))

    def hybrid(self, cards: Cards, word: str) -> Ability:
        return Ability(cards, makes_hybrid=True)

    def this(self, word: str) -> Cards:
        return Cards("this")

    def these(self, *parts: Token | Cards | None) -> Cards:
        *other, cards, scope = parts
        assert isinstance(cards, Cards)
        return replace(cards, scope=_scope(str(scope or "")), others=bool(other))

    def kind(self, *words: Token) -> Cards:
        given = {word.type: str(word) for word in words}
        return Cards(
            "play",
            character_class=given.get("CLASS", "").removesuffix("s"),
            type=given.get("TYPE", "").replace("defence", "defense"),
        )

    def name(self, words: str) -> Cards:
        return Cards("play", name=words.strip('"'))

    def draw_back(self, cards: Cards) -> Cards:
        return replace(cards, scope="discard")

    def sacrifice(self, words: str) -> Power:
        return "sacrifice"

    def double(self, words: str) -> Power:
        return "double"

    def swap(self, words: str) -> Power:
        return "swap"


_GRAMMAR = Grammar(Path(__file__).with_suffix(".lark"), _Builder())


@lru_cache(maxsize=1024)
def compile_text(text: str, name: str, *, leader: bool) -> Program:
    """Raises NotUnderstood, which makes the card manual."""
    sentences = _GRAMMAR.read(_TITLE.sub("", text), name, "this card")
    abilities = tuple(_named(each, text, name) for each in sentences if isinstance(each, Ability))
    draws = [each for each in sentences if isinstance(each, Cards)]
    powers = [each for each in sentences if isinstance(each, str)]
    if not leader:
        if powers:
            raise NotUnderstood("Only a leader can remove cards, double a defense or swap types.")
        if len(draws) > 1:
            raise NotUnderstood("A card can draw back one card, and no more.")
        return Program(abilities, draws[0] if draws else None)
    if draws or any(ability.cards.scope == "this" for ability in abilities):
        raise NotUnderstood("A leader is never placed, so it has no score and draws nothing back.")
    if powers and len(sentences) > 1:
        raise NotUnderstood("A leader that removes, doubles or swaps does nothing else.")
    return Program(abilities, power=powers[0] if powers else "abilities")


def _named(ability: Ability, text: str, own_name: str) -> Ability:
    """Refuses "each hero", which would pass for a name and then never fit a card."""
    capitalised = {
        normalize_name(word) for word in re.findall(r"\w+", text) if not word[0].islower()
    }
    for cards in (ability.cards, ability.condition):
        words = re.findall(r"\w+", cards.name) if cards else []
        if cards and words and not {words[0], words[-1]} <= capitalised:
            raise NotUnderstood(f'"{cards.name}" is not a class, a type, or a name with capitals.')
    if ability.cards == Cards("play", name=normalize_name(own_name)):
        return replace(ability, cards=Cards("this"))
    return ability
