"""Turns a MYTH card's printed text into abilities."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lark import Token, Transformer, v_args
from msgspec.structs import replace

from files.names import normalize_name
from games.version1.grammar import LarkGrammar, OldTextError
from games.version1.myth.abilities import CardGroup, Power, Scope, ScoreAbility

Sentence = ScoreAbility | CardGroup | Power

#: "Defender of Asgard: ...". A title is in capitals or title case, so no rule hides in one.
_TITLE = re.compile(r"^[A-Z][\w'’-]*(?: (?:[A-Z][\w'’-]*|of|the|and))*:\s*")
_SCOPES: dict[str, Scope] = {"holder": "holder", "your": "team", "team": "other team", "": "play"}


class ParsedCard(NamedTuple):
    abilities: tuple[ScoreAbility, ...] = ()
    draws_back: CardGroup | None = None
    power: Power | None = None


def _scope(phrase: str | None) -> Scope:
    return next(scope for word, scope in _SCOPES.items() if word in (phrase or ""))


@v_args(inline=True)
class _MythTransformer(Transformer[Token, tuple[Sentence, ...]]):
    def start(self, *sentences: Sentence) -> tuple[Sentence, ...]:
        return sentences

    def conditional(
        self, first: ScoreAbility | CardGroup, second: ScoreAbility | CardGroup
    ) -> ScoreAbility:
        change, condition = (first, second) if isinstance(first, ScoreAbility) else (second, first)
        assert isinstance(change, ScoreAbility)
        return replace(change, condition=condition)

    def present(self, cards: CardGroup, scope: str) -> CardGroup:
        return replace(cards, scope=_scope(scope))

    def played_with(self, cards: CardGroup) -> CardGroup:
        return replace(cards, scope="team", others=True)

    def witness(self, *parts: Token | CardGroup) -> CardGroup:
        return self.these(*parts, None)

    def bonus(self, cards: CardGroup, number: str) -> ScoreAbility:
        return ScoreAbility(cards, int(number))

    def bonus_first(self, number: str, cards: CardGroup) -> ScoreAbility:
        return ScoreAbility(cards, int(number))

    def hybrid(self, cards: CardGroup, word: str) -> ScoreAbility:
        return ScoreAbility(cards, makes_hybrid=True)

    def this(self, word: str) -> CardGroup:
        return CardGroup("this")

    def these(self, *parts: Token | CardGroup | None) -> CardGroup:
        *other, cards, scope = parts
        assert isinstance(cards, CardGroup)
        return replace(cards, scope=_scope(str(scope or "")), others=bool(other))

    def kind(self, *words: Token) -> CardGroup:
        given = {word.type: str(word) for word in words}
        return CardGroup(
            "play",
            character_class=given.get("CLASS", "").removesuffix("s"),
            type=given.get("TYPE", "").replace("defence", "defense"),
        )

    def name(self, words: str) -> CardGroup:
        return CardGroup("play", name=words.strip('"'))

    def draw_back(self, cards: CardGroup) -> CardGroup:
        return replace(cards, scope="discard")

    def sacrifice(self, words: str) -> Power:
        return "sacrifice"

    def double(self, words: str) -> Power:
        return "double"

    def swap(self, words: str) -> Power:
        return "swap"


_GRAMMAR = LarkGrammar(Path(__file__).with_suffix(".lark"), _MythTransformer())


@lru_cache(maxsize=1024)
def compile_text(text: str, name: str, *, leader: bool) -> ParsedCard:
    """Parse a card's text, or raise OldTextError, which makes the card manual."""
    sentences = _GRAMMAR.read(_TITLE.sub("", text), name, "this card")
    abilities = tuple(
        _check_names(each, text, name) for each in sentences if isinstance(each, ScoreAbility)
    )
    draws = [each for each in sentences if isinstance(each, CardGroup)]
    powers = [each for each in sentences if isinstance(each, str)]
    if not leader:
        if powers:
            raise OldTextError("Only a leader can remove cards, double a defense or swap types.")
        if len(draws) > 1:
            raise OldTextError("A card can draw back one card, and no more.")
        return ParsedCard(abilities, draws[0] if draws else None)
    if draws or any(ability.cards.scope == "this" for ability in abilities):
        raise OldTextError("A leader is never placed, so it has no score and draws nothing back.")
    if powers and len(sentences) > 1:
        raise OldTextError("A leader that removes, doubles or swaps does nothing else.")
    return ParsedCard(abilities, power=powers[0] if powers else "abilities")


def _check_names(ability: ScoreAbility, text: str, own_name: str) -> ScoreAbility:
    """Refuse a phrase such as "each hero", which would pass for a name and match no card."""
    capitalised = {
        normalize_name(word) for word in re.findall(r"\w+", text) if not word[0].islower()
    }
    for cards in (ability.cards, ability.condition):
        words = re.findall(r"\w+", cards.name) if cards else []
        if cards and words and not {words[0], words[-1]} <= capitalised:
            raise OldTextError(f'"{cards.name}" is not a class, a type, or a name with capitals.')
    if ability.cards == CardGroup("play", name=normalize_name(own_name)):
        return replace(ability, cards=CardGroup("this"))
    return ability
