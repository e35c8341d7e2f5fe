"""Turns a MYTH card's printed text into a current program."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Token, Transformer, v_args
from msgspec import Struct
from msgspec.structs import replace

from files.names import normalize_name
from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.phrases import Location, PickMode, Ref, Selector
from games.version1.grammar import LarkGrammar, OldTextError, add_to_stat

#: "Defender of Asgard: ...". A title is in capitals or title case, so no rule hides in one.
_TITLE = re.compile(r"^[A-Z][\w'’-]*(?: (?:[A-Z][\w'’-]*|of|the|and))*:\s*")
_SCOPES = {"holder": Ref.YOU, "your": Ref.TEAM, "team": Ref.OPPONENTS, "": Ref.PLAYERS}


class CardGroup(Struct, frozen=True):
    """The cards that a phrase means. A blank field matches any card."""

    #: Whose cards they are, or THIS for the card itself.
    scope: Ref = Ref.PLAYERS
    name: str = ""
    character_class: str = ""
    type: str = ""
    #: Leaves out the card that has the ability.
    others: bool = False


class ScoreAbility(Struct, frozen=True):
    """An ability that applies for as long as its card is in play."""

    cards: CardGroup
    change: g.Change
    #: The ability applies only while such a card is there.
    condition: CardGroup | None = None


#: A score ability, a card to draw back, or a leader's verb.
Sentence = ScoreAbility | g.MoveCards | g.GameVerb


def _scope(phrase: str | None) -> Ref:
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
        return replace(cards, scope=Ref.TEAM, others=True)

    def witness(self, *parts: Token | CardGroup) -> CardGroup:
        return self.these(*parts, None)

    def bonus(self, cards: CardGroup, number: str) -> ScoreAbility:
        return ScoreAbility(cards, add_to_stat(p.Stat.SCORE, int(number)))

    def bonus_first(self, number: str, cards: CardGroup) -> ScoreAbility:
        return self.bonus(cards, number)

    def hybrid(self, cards: CardGroup, word: str) -> ScoreAbility:
        return ScoreAbility(cards, g.GiveKeyword("hybrid"))

    def this(self, word: str) -> CardGroup:
        return CardGroup(Ref.THIS)

    def these(self, *parts: Token | CardGroup | None) -> CardGroup:
        *other, cards, scope = parts
        assert isinstance(cards, CardGroup)
        return replace(cards, scope=_scope(str(scope or "")), others=bool(other))

    def kind(self, *words: Token) -> CardGroup:
        given = {word.type: str(word) for word in words}
        return CardGroup(
            character_class=given.get("CLASS", "").removesuffix("s"),
            type=given.get("TYPE", "").replace("defence", "defense"),
        )

    def name(self, words: str) -> CardGroup:
        return CardGroup(name=words.strip('"'))

    def draw_back(self, cards: CardGroup) -> g.MoveCards:
        one = Selector(
            PickMode.TARGET, (), Ref.YOU, _filters(cards), Location.GRAVEYARD, up_to=True
        )
        return g.MoveCards(one, Location.HAND)

    def power(self, words: Token) -> g.GameVerb:
        return g.GameVerb(words.type.lower())


_GRAMMAR = LarkGrammar(Path(__file__).with_suffix(".lark"), _MythTransformer())


#: Each pantheon's leader, who had this ability however the card put it.
_LEADERS = {
    "Greek": ("zeus", "Remove one card of your team and one card of the other team."),
    "Norse": ("odin", "Double the defense of one card in play."),
    "Egyptian": ("ra", "Each human on the other team gets -2."),
    "Biblical": ("yahweh", "Attack cards count as defense, and the reverse."),
}


def program_of(card: Any) -> g.Program:
    """Return the card's program, or raise OldTextError if the card was manual."""
    if card.type != "leader":
        return _compile(card.text, card.name, leader=False) if card.text else ()
    name, usual_text = _LEADERS[card.pantheon]
    try:
        return _compile(card.text or usual_text, card.name, leader=True)
    except OldTextError:
        if normalize_name(card.name) != name:
            raise
        return _compile(usual_text, name, leader=True)


@lru_cache(maxsize=1024)
def _compile(text: str, name: str, *, leader: bool) -> g.Program:
    sentences = _GRAMMAR.read(_TITLE.sub("", text), name, "this card")
    auras = [_aura(each, text, name) for each in sentences if isinstance(each, ScoreAbility)]
    draws = [g.OnPlay((each,)) for each in sentences if isinstance(each, g.MoveCards)]
    powers = [g.OnPlay((each,)) for each in sentences if isinstance(each, g.GameVerb)]
    if not leader:
        if powers:
            raise OldTextError("Only a leader can remove cards, double a defense or swap types.")
        if len(draws) > 1:
            raise OldTextError("A card can draw back one card, and no more.")
    elif draws or any(aura.who is Ref.THIS for aura in auras):
        raise OldTextError("A leader is never placed, so it has no score and draws nothing back.")
    elif powers and len(sentences) > 1:
        raise OldTextError("A leader that removes, doubles or swaps does nothing else.")
    return (*auras, *draws, *powers)


def _aura(ability: ScoreAbility, text: str, own_name: str) -> g.Aura:
    # A phrase such as "each hero" would pass for a name, and match no card.
    capitalised = {
        normalize_name(word) for word in re.findall(r"\w+", text) if not word[0].islower()
    }
    for cards in (ability.cards, ability.condition):
        words = re.findall(r"\w+", cards.name) if cards else []
        if cards and words and not {words[0], words[-1]} <= capitalised:
            raise OldTextError(f'"{cards.name}" is not a class, a type, or a name with capitals.')
    itself = ability.cards in (CardGroup(Ref.THIS), CardGroup(name=normalize_name(own_name)))
    witness = ability.condition
    condition = p.Compare(p.Count(_selector(witness)), ">=", 1) if witness else None
    return g.Aura(Ref.THIS if itself else _selector(ability.cards), (ability.change,), condition)


def _selector(cards: CardGroup) -> Selector:
    return Selector(PickMode.ALL, (), cards.scope, _filters(cards))


def _filters(cards: CardGroup) -> tuple[p.Filter, ...]:
    filters: list[p.Filter] = [p.Except(Ref.THIS)] if cards.others else []
    filters += [p.OfType(cards.type)] if cards.type else []
    filters += [p.OfKind(cards.character_class)] if cards.character_class else []
    return (*filters, p.HasName(cards.name.title())) if cards.name else tuple(filters)
