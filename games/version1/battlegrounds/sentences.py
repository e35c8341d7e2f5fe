"""Reads one paragraph of card text into sentences. `cardtext` joins those into abilities."""

import re
from pathlib import Path
from typing import NamedTuple

from lark import Token, Transformer, v_args
from msgspec.structs import replace

from games.core.language.phrases import Ref
from games.core.language.program import AbilityCost, Keywords, Timing, Upkeep
from games.version1.battlegrounds import effects as fx
from games.version1.battlegrounds.costs import ANY_MAGIC, GOLD, HONOR, read_cost, resource
from games.version1.battlegrounds.effects import (
    OldEffect,
    OldPick,
    TargetPhrase,
    Verb,
)
from games.version1.grammar import LarkGrammar, OldTextError, read_number

#: "It" is the target if one has been named, and otherwise the card itself.
IT = TargetPhrase(OldPick.THAT, traits=("it",))
#: The subject that "and discards a card" takes over from the clause before.
SAME = TargetPhrase(OldPick.THAT, traits=("same",))

_VERBS = {"tap": "exhaust", "untap": "ready", "destroy": "eliminate", "sacrifice": "eliminate"}
_TRAITS = {"tapped": "exhausted", "untapped": "ready", "wounded": "damaged", "another": "other"}
_SIDES = {"enemy": Ref.OPPONENTS, "opposing": Ref.OPPONENTS, "friendly": Ref.YOU}
_IRREGULAR = {"succubi": "succubus", "incubi": "incubus", "magi": "mage", "zombies": "zombie"}
_NOUNS = {
    "opponent": (fx.PLAYER,),
    "card": (fx.ENTITY, fx.FORTIFICATION, fx.AVATAR, fx.ARMAMENT, fx.ITEM),
}


class TimingSentence(NamedTuple):
    timing: Timing | None
    once_a_turn: bool = False
    #: The sentence is about playing the card, not about using an ability.
    of_card: bool = False
    only: bool = True


class EffectSentence(NamedTuple):
    opening: fx.When | AbilityCost | Timing | None
    effects: tuple[OldEffect, ...]


Sentence = Keywords | Upkeep | TimingSentence | EffectSentence


_Clause = list[OldEffect]
#: What is gained: a resource, `health`, `bonus` or a keyword, and how much of it.
_Gifts = tuple[tuple[str, int], ...]


@v_args(inline=True)
class _BattleTransformer(Transformer[Token, tuple[Sentence, ...]]):
    def start(self, *sentences: Sentence) -> tuple[Sentence, ...]:
        return sentences

    def keywords(self, words: str) -> Keywords:
        return Keywords(tuple(word for word in (fx.AIRBORNE, fx.STEALTH) if word in words))

    def upkeep(self, words: str) -> Upkeep:
        price = re.sub(r"^.*\bpay |^upkeep( cost)?[ :-]*|,? (or|during|in|at) .*", "", words)
        return Upkeep(read_cost(price, GOLD).amounts)

    def timing(self, words: str) -> TimingSentence:
        timed = re.sub(r"once \w+ turn", "", words)
        timing = (
            _timing(timed) if re.search("|".join([*fx.PHASES, "turn", "time"]), timed) else None
        )
        of_card = bool(re.match(r"(you may )?(play|deploy)\b", words))
        return TimingSentence(timing, timed != words, of_card, "only" in words)

    def deeds(
        self, opening: Token | None, until: Token | None, *clauses: _Clause
    ) -> EffectSentence:
        effects = tuple(effect for clause in clauses for effect in clause)
        if until or any(effect.this_turn for effect in effects):
            if not any(effect.verb is Verb.CHANGE for effect in effects):
                raise OldTextError("Only health, damage and keywords last until the turn ends.")
            effects = tuple(replace(effect, this_turn=True) for effect in effects)
        return EffectSentence(_opening(opening) if opening else None, effects)

    def damage(
        self,
        source: TargetPhrase | None,
        verb: str,
        number: str,
        kind: str | None,
        to: TargetPhrase,
    ) -> _Clause:
        if source and source is not IT and source.pick is not OldPick.THIS:
            raise OldTextError("Damage comes from the card itself, or from its wielder.")
        magic = "" if kind in (None, "battle") else resource(str(kind))
        return [OldEffect(to, Verb.DAMAGE, read_number(number), magic)]

    def bonus(
        self, whom: TargetPhrase | None, verb: str, number: str, until: str | None
    ) -> _Clause:
        return [OldEffect(whom or SAME, Verb.CHANGE, int(number), "bonus", bool(until))]

    def gain(
        self, whom: TargetPhrase | None, verb: Token, gifts: _Gifts, until: str | None
    ) -> _Clause:
        to, sign = _subject(whom, verb), -1 if verb.type == "LOSE" else 1
        effects = []
        for what, count in gifts:
            kind = Verb.CHANGE if what in fx.CHANGEABLE else Verb.GAIN
            effects.append(OldEffect(to, kind, sign * count, what, bool(until)))
        return effects

    def add(self, gifts: _Gifts) -> _Clause:
        return self.gain(fx.YOU, Token("GAIN", "add"), gifts, None)

    def give(self, whom: TargetPhrase, gifts: _Gifts, until: str | None) -> _Clause:
        return self.gain(whom, Token("GAIN", "give"), gifts, until)

    def increase(self, what: str, number: str) -> _Clause:
        return self.add(self.sum(number, what))

    def cards(self, whom: TargetPhrase | None, verb: Token, number: str) -> _Clause:
        return [OldEffect(_subject(whom, verb), Verb[verb.type], read_number(number))]

    def heal(self, number: str, whom: TargetPhrase) -> _Clause:
        return [OldEffect(whom, Verb.HEAL, _how_much(number))]

    def prevent(self, number: str, whom: TargetPhrase, until: str | None) -> _Clause:
        return [OldEffect(whom, Verb.PREVENT, _how_much(number))]

    def deed(self, word: str, whom: TargetPhrase) -> _Clause:
        verb = Verb[_VERBS.get(word, word).upper()]
        if verb is Verb.REVIVE and whom.crypt:
            verb = Verb.TO_PLAY
        if word == "sacrifice" and whom.pick in (OldPick.TARGET, OldPick.EACH):
            whom = TargetPhrase(whom.pick, whom.types, Ref.YOU, whom.traits)
        return [OldEffect(whom, verb)]

    def bring_back(self, whom: TargetPhrase, where: Token) -> _Clause:
        return [OldEffect(whom, Verb[where.type])]

    def cancel(self, what: Token) -> _Clause:
        return [OldEffect(fx.YOU, Verb[what.type])]

    def gifts(self, *gifts: _Gifts) -> _Gifts:
        return tuple(each for gift in gifts for each in gift)

    def sum(self, number: str, what: str) -> _Gifts:
        return ((ANY_MAGIC if " or " in what else resource(what.split()[0]), read_number(number)),)

    def stat(self, number: str, what: str) -> _Gifts:
        return (("health" if what == "health" else "bonus", int(number)),)

    def stats(self, damage: str, health: str) -> _Gifts:
        return (("bonus", int(damage)), ("health", int(health)))

    def keyword(self, word: str) -> _Gifts:
        return ((str(word), 1),)

    def pronoun(self, word: Token) -> TargetPhrase:
        if word.type == "SELF":
            return fx.THIS if re.search("wielder|entity", word) else fx.THIS_CARD
        return {"IT": IT, "THAT": fx.THAT, "YOU": fx.YOU}.get(word.type, fx.LEGAL_TARGET)

    def words(self, *words: str) -> tuple[str, ...]:
        return words

    def no_words(self) -> tuple[str, ...]:
        return ()

    def group(
        self, quantifier: str | None, words: tuple[str, ...], nouns: str | None, place: str | None
    ) -> TargetPhrase:
        counted, place = (quantifier or "").split(), place or ""
        if not counted and nouns in ("entity", "fortification", "armament", "item", "card"):
            raise OldTextError(f'Say which {nouns}: "this", "target" or "each".')
        named = [
            singular(noun.split()[0]) for noun in re.split(r",? (?:or|and) |, ", nouns or "entity")
        ]
        types = tuple(dict.fromkeys(kind for noun in named for kind in _NOUNS.get(noun, (noun,))))
        side = next((_SIDES[word] for word in words if word in _SIDES), Ref.PLAYERS)
        if "opponent" in named or "opponent" in place:
            side = Ref.OPPONENTS
        elif place or "your" in counted:
            side = Ref.YOU
        one = bool({"target", "a", "an", "another"} & {*counted})
        one |= nouns == "opponent" and counted == ["your"]
        traits = [_trait(word) for word in words if word not in _SIDES]
        traits += ["other"] * ("another" in counted)
        pick = OldPick.TARGET if one else OldPick.EACH
        return TargetPhrase(pick, types, side, tuple(traits), crypt="crypt" in place)


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    return re.sub(r"(?<![sui])s$", "", re.sub("ies$", "y", re.sub("lves$", "lf", word)))


def _trait(word: str) -> str:
    plain = singular(word.removeprefix("non-"))
    return "non-" * word.startswith("non-") + _TRAITS.get(plain, plain)


def _subject(whom: TargetPhrase | None, verb: str) -> TargetPhrase:
    return whom or (SAME if verb.endswith("s") else fx.YOU)


def _how_much(word: str) -> int:
    return fx.ALL if word == "all" else read_number(word)


def _timing(words: str) -> Timing:
    phases = tuple(phase for phase in fx.PHASES if phase in words)
    turn = Ref.OPPONENTS if "opponent" in words else Ref.YOU if "your" in words else Ref.PLAYERS
    return Timing(() if phases == fx.PHASES else phases, turn)


def _opening(words: Token) -> fx.When | AbilityCost | Timing:
    if words.type == "IN_PHASE":
        return _timing(words)
    if not words.type.startswith("COST"):
        return fx.When[words.type]
    # An ability may have a title, as in "Blight Bolt - 1 chaos, Exhaust:".
    price = re.sub(r"^[a-z' ]+ - ", "", words.removesuffix(":").removesuffix(" to "))
    return read_cost(price, HONOR)


GRAMMAR = LarkGrammar(Path(__file__).with_name("cardtext.lark"), _BattleTransformer())
