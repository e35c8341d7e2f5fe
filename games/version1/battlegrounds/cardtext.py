"""Turns a Battlegrounds card's printed text into abilities, and refuses what makes no sense."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from files.names import normalize_name
from games.version1.battlegrounds import effects as fx
from games.version1.battlegrounds.costs import FREE, Cost
from games.version1.battlegrounds.effects import (
    ARMAMENT,
    BODIES,
    EFFECT,
    ENTITY,
    PLAYER,
    Ability,
    Change,
    Damage,
    Deed,
    Effect,
    Gain,
    Pick,
    Side,
    Timing,
    Verb,
    When,
    Whom,
)
from games.version1.battlegrounds.plurals import singular
from games.version1.battlegrounds.sentences import (
    IT,
    SAME,
    Deeds,
    Keywords,
    Restriction,
    Upkeep,
    read_paragraph,
)
from games.version1.grammar import NotUnderstood

#: Words that describe a card without needing a capital. Any other must have one, as a class.
_PLAIN_TRAITS = (
    *fx.CONDITIONS, *fx.KEYWORDS, "other", "magic", "legion", "coalition", "factionless",
    "mage", "minion", "soldier", "archer", "mercenary", "vampire", "succubus", "undead",
)  # fmt: skip
_PERMANENTS = (*BODIES, ARMAMENT, fx.ITEM)
#: What each deed can be done to; to any card in play, if it is not here.
_OBJECTS = {
    Verb.DRAW: (PLAYER,),
    Verb.DISCARD: (PLAYER,),
    Verb.CANCEL_ATTACK: (PLAYER,),
    Verb.CANCEL_RESPONSE: (PLAYER,),
    Verb.HEAL: BODIES,
    Verb.PREVENT: (*BODIES, PLAYER),
    Verb.REVIVE: (ENTITY,),
}


class Program(NamedTuple):
    abilities: tuple[Ability, ...] = ()
    keywords: tuple[str, ...] = ()
    upkeep: Cost | None = None
    timing: Timing | None = None


@dataclass
class _Draft:
    """An ability whose sentences are still being read."""

    when: When | None
    effects: list[Effect] = field(default_factory=list)
    cost: Cost = FREE
    timing: Timing = fx.ANY_TIME
    once_a_turn: bool = False


def compile_text(text: str, name: str, card_type: str) -> Program:
    """Raises NotUnderstood, which makes the card manual."""
    return _compile(text, name if normalize_name(name) in normalize_name(text) else "\0", card_type)


@lru_cache(maxsize=1024)
def _compile(text: str, name: str, card_type: str) -> Program:
    card = _Reader(card_type)
    for paragraph in _paragraphs(text):
        card.read(paragraph, name)
    abilities = tuple(_ability(draft, card_type) for draft in card.drafts if draft.effects)
    _ensure_classes(abilities, text)
    return Program(abilities, tuple(card.keywords), card.upkeep, card.timing)


def _paragraphs(text: str) -> Iterator[str]:
    """A line that stops in the middle of a sentence goes on in the next."""
    bare = re.sub(r"\([^()]*\)|^[ .…]+|[\"“”]", "", text, flags=re.MULTILINE)
    joined = re.sub(
        r"(?<=[:,]) *\n|(?<=[^.\s]) *\n(?=[a-z][^:\n]*$)", " ", bare, flags=re.MULTILINE
    )
    return filter(normalize_name, joined.splitlines())


class _Reader:
    """Gathers sentences. A paragraph is one ability, unless a sentence opens another."""

    def __init__(self, card_type: str) -> None:
        self.card_type = card_type
        self.drafts = [_Draft(When.PLAYED)] if card_type == EFFECT else []
        self.keywords: list[str] = []
        self.upkeep: Cost | None = None
        self.timing: Timing | None = None

    def read(self, paragraph: str, name: str) -> None:
        draft = self.drafts[0] if self.card_type == EFFECT else None
        for sentence in read_paragraph(paragraph, name):
            if isinstance(sentence, Deeds):
                draft = self._deeds(sentence, draft)
            elif isinstance(sentence, Restriction):
                self._restrict(sentence)
            elif self.card_type == EFFECT:
                raise NotUnderstood("An effect does not stay in play: it has no keyword or upkeep.")
            elif isinstance(sentence, Keywords):
                self.keywords += sentence.words
            elif isinstance(sentence, Upkeep):
                if self.upkeep:
                    raise NotUnderstood("A card has one upkeep cost.")
                self.upkeep = sentence.cost

    def _deeds(self, sentence: Deeds, draft: _Draft | None) -> _Draft:
        opening = sentence.opening
        if self.card_type == EFFECT:
            if isinstance(opening, Timing):
                self.timing = opening
            elif opening not in (None, When.PLAYED):
                raise NotUnderstood("An effect happens once, so it has no ability to open.")
            draft = self.drafts[0]
        elif isinstance(opening, Timing):
            raise NotUnderstood('Put the phase after the ability: "Use only during ...".')
        elif opening is not None or draft is None or draft.when is None:
            draft = (
                _Draft(When.USED, cost=opening) if isinstance(opening, Cost) else _Draft(opening)
            )
            self.drafts.append(draft)
        draft.effects += sentence.effects
        return draft

    def _restrict(self, sentence: Restriction) -> None:
        if self.card_type == EFFECT or sentence.of_card:
            if sentence.once_a_turn:
                raise NotUnderstood("Only an ability can be limited to once a turn.")
            if self.card_type != EFFECT and sentence.only:
                raise NotUnderstood('A card can only be given more times: "You may deploy ...".')
            self.timing = sentence.timing
            return
        if not self.drafts or self.drafts[-1].when is not When.USED:
            raise NotUnderstood('"Use only" follows an ability that has a cost and a colon.')
        draft = self.drafts[-1]
        draft.timing = sentence.timing or draft.timing
        draft.once_a_turn |= sentence.once_a_turn


def _ability(draft: _Draft, card_type: str) -> Ability:
    effects, aim = _settle_pronouns(draft)
    when = _kind(draft, effects, card_type)
    for effect in effects:
        _ensure_sense(effect, aim, when, card_type)
    if aim and any(isinstance(e, Damage) and e.whom.pick in fx.AIMED for e in effects):
        aim = _on_the_ladder(aim, when)
    if when is When.REVIVAL and aim:
        aim = replace(aim, side=Side.OWN)
    if aim:
        effects = [replace(e, whom=aim) if e.whom.pick is Pick.TARGET else e for e in effects]
    income = card_type != EFFECT and all(isinstance(e, Gain) and e.is_income for e in effects)
    return Ability(when, tuple(effects), draft.cost, aim, draft.timing, draft.once_a_turn, income)


def _settle_pronouns(draft: _Draft) -> tuple[list[Effect], Whom | None]:
    effects: list[Effect] = []
    aim = named = None
    for effect in draft.effects:
        whom = effect.whom
        if whom is SAME:
            if not effects:
                raise NotUnderstood("The sentence does not say who or what it speaks of.")
            whom = fx.THIS if isinstance(effects[-1], Damage) else effects[-1].whom
            whom = fx.THAT if whom.pick is Pick.TARGET else whom
        elif whom is IT:
            if aim is None and draft.when is When.DEFEATS and not isinstance(effect, Change):
                raise NotUnderstood('"It" could be either entity. Write "this entity".')
            whom = fx.THAT if aim else fx.THIS
        elif whom.pick is Pick.TARGET:
            # "Gets +1 health and +1 damage" is two effects of the one phrase.
            if aim and whom is not named:
                raise NotUnderstood('An ability has one target. Write "it" to speak of it again.')
            named, aim, whom = whom, whom, fx.THAT if aim else whom
        if whom.pick is Pick.THAT and aim is None:
            raise NotUnderstood('"That" stands before any target.')
        effects.append(replace(effect, whom=whom))
    if sum(e.whom is fx.LEGAL_TARGET for e in draft.effects) > 1:
        raise NotUnderstood('An ability has one target. Write "it" to speak of it again.')
    return effects, aim


def _kind(draft: _Draft, effects: list[Effect], card_type: str) -> When:
    if draft.when not in (None, When.USED):
        return draft.when or When.USED
    if card_type in (ENTITY, ARMAMENT) and any(map(_hurts_others, effects)):
        if fx.BATTLE not in draft.timing.phases or draft.timing.turn is not Side.ANY:
            raise NotUnderstood("An ability that inflicts damage is an attack, made in battle.")
        return When.ATTACK
    if draft.when is When.USED:
        if not any(isinstance(e, Deed) and e.verb == Verb.REVIVE.name for e in effects):
            return When.USED
        if len(effects) > 1 or effects[0].whom.pick is Pick.EACH:
            raise NotUnderstood("An ability that revives does so for one entity, and no more.")
        return When.REVIVAL
    for effect in effects:
        if not isinstance(effect, Change) or effect.this_turn or effect.whom.pick in fx.AIMED:
            raise NotUnderstood('Say when this happens: with a cost and a colon, or "When ...,".')
        if {trait.removeprefix("non-") for trait in effect.whom.traits} & {*fx.CONDITIONS}:
            raise NotUnderstood("A lasting effect goes by class, faction or keyword.")
    return When.ALWAYS


def _hurts_others(effect: Effect) -> bool:
    whom = effect.whom
    own = whom.pick in (Pick.THIS, Pick.YOU) or whom.side is Side.OWN
    return isinstance(effect, Damage) and not own


def _on_the_ladder(aim: Whom, when: When) -> Whom:
    """Damage aimed at a player, and every attack, goes by the ladder of legal targets."""
    if PLAYER in aim.types:
        if aim.traits:
            raise NotUnderstood('Damage that may reach a player goes to "a legal target".')
        return fx.LEGAL_TARGET
    return replace(aim, side=Side.ENEMY, ladder=True) if when is When.ATTACK else aim


def _ensure_sense(effect: Effect, aim: Whom | None, when: When, card_type: str) -> None:
    whom = aim if aim and effect.whom.pick in fx.AIMED else effect.whom
    types = whom.types
    if whom.pick is Pick.THIS:
        wielder = card_type == ARMAMENT and whom != fx.THIS_CARD
        types = (ENTITY,) if wielder else (card_type,)
    if not set(types) <= set(_objects(effect)) or (PLAYER in types and whom.traits):
        raise NotUnderstood(f"That cannot be done to every {' or '.join(types)}.")
    verb = Verb[effect.verb] if isinstance(effect, Deed) else None
    fallen = whom.pick is Pick.THIS and when is When.DEFEATED
    if whom.crypt and effect.whom.pick is not Pick.THAT and verb not in fx.RETURNS:
        raise NotUnderstood("A card in the crypt can only be returned.")
    if verb is Verb.TO_PLAY and not (whom.crypt or fallen):
        raise NotUnderstood('A card comes back to the battleground "from your crypt".')
    if verb is Verb.REVIVE and fallen:
        raise NotUnderstood('Reviving takes the place of a defeat: "2 honor: Revive this entity".')


def _objects(effect: Effect) -> tuple[str, ...]:
    match effect:
        case Damage():
            return (*BODIES, PLAYER)
        case Gain():
            return (PLAYER,)
        case Change():
            return BODIES
    return _OBJECTS.get(Verb[effect.verb], _PERMANENTS)


def _ensure_classes(abilities: tuple[Ability, ...], text: str) -> None:
    """Classes are an open list, so only a capital tells "target Troll" from "target at random"."""
    capitals = {
        singular(normalize_name(word))
        for word in re.findall(r"\w[\w'’]*", text)
        if word[0].isupper()
    }
    for effect in (effect for ability in abilities for effect in ability.effects):
        for trait in effect.whom.traits:
            word = trait.removeprefix("non-")
            if word not in _PLAIN_TRAITS and word.split("-")[0] not in capitals:
                raise NotUnderstood(f'"{word}" is not understood. A class begins with a capital.')
