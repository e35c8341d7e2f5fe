"""Turns a Battlegrounds card's printed text into abilities, and refuses what makes no sense."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from files.names import normalize_name
from games.core.language.phrases import Ref
from games.core.language.program import AbilityCost, Keywords, Timing, Upkeep
from games.version1.battlegrounds import effects as fx
from games.version1.battlegrounds.effects import (
    ARMAMENT,
    BODIES,
    EFFECT,
    ENTITY,
    PLAYER,
    OldAbility,
    OldEffect,
    OldPick,
    TargetPhrase,
    Verb,
    When,
)
from games.version1.battlegrounds.sentences import (
    GRAMMAR,
    IT,
    SAME,
    EffectSentence,
    TimingSentence,
    singular,
)
from games.version1.grammar import OldTextError

#: Words that describe a card without needing a capital. Any other must have one, as a class.
_PLAIN_TRAITS = (
    *fx.CONDITIONS, *fx.KEYWORDS, "other", "magic", "legion", "coalition", "factionless",
    "mage", "minion", "soldier", "archer", "mercenary", "vampire", "succubus", "undead",
)  # fmt: skip
_PERMANENTS = (*BODIES, ARMAMENT, fx.ITEM)
#: The types that each verb can be done to. A verb not listed works on any card in play.
_OBJECTS = {
    Verb.DAMAGE: (*BODIES, PLAYER),
    Verb.GAIN: (PLAYER,),
    Verb.CHANGE: BODIES,
    Verb.DRAW: (PLAYER,),
    Verb.DISCARD: (PLAYER,),
    Verb.CANCEL_ATTACK: (PLAYER,),
    Verb.CANCEL_RESPONSE: (PLAYER,),
    Verb.HEAL: BODIES,
    Verb.PREVENT: (*BODIES, PLAYER),
    Verb.REVIVE: (ENTITY,),
}


def _paragraphs(text: str) -> Iterator[str]:
    """Split the text into paragraphs, joining a line that stops in mid-sentence to the next."""
    bare = re.sub(r"\([^()]*\)|^[ .…]+|[\"“”]", "", text, flags=re.MULTILINE)
    joined = re.sub(
        r"(?<=[:,]) *\n|(?<=[^.\s]) *\n(?=[a-z][^:\n]*$)", " ", bare, flags=re.MULTILINE
    )
    return filter(normalize_name, joined.splitlines())


class ParsedCard:
    """Groups sentences into abilities. A paragraph is one, unless a sentence opens another."""

    def __init__(self, card_type: str) -> None:
        self.card_type = card_type
        self.abilities = [OldAbility(When.PLAYED)] if card_type == EFFECT else []
        self.keywords: list[str] = []
        self.upkeep: Upkeep | None = None
        self.timing: Timing | None = None

    def read(self, paragraph: str, name: str) -> None:
        draft = self.abilities[0] if self.card_type == EFFECT else None
        for sentence in GRAMMAR.read(paragraph, name, "this card"):
            if isinstance(sentence, EffectSentence):
                draft = self._deeds(sentence, draft)
            elif isinstance(sentence, TimingSentence):
                self._restrict(sentence)
            elif self.card_type == EFFECT:
                raise OldTextError("An effect does not stay in play: it has no keyword or upkeep.")
            elif isinstance(sentence, Keywords):
                self.keywords += sentence.keywords
            elif self.upkeep:
                raise OldTextError("A card has one upkeep cost.")
            else:
                self.upkeep = sentence

    def _deeds(self, sentence: EffectSentence, draft: OldAbility | None) -> OldAbility:
        opening = sentence.opening
        if self.card_type == EFFECT:
            if isinstance(opening, Timing):
                self.timing = opening
            elif opening not in (None, When.PLAYED):
                raise OldTextError("An effect happens once, so it has no ability to open.")
            draft = self.abilities[0]
        elif isinstance(opening, Timing):
            raise OldTextError('Put the phase after the ability: "Use only during ...".')
        elif opening is not None or draft is None or draft.when is None:
            draft = (
                OldAbility(When.USED, cost=opening)
                if isinstance(opening, AbilityCost)
                else OldAbility(opening)
            )
            self.abilities.append(draft)
        draft.effects += sentence.effects
        return draft

    def _restrict(self, sentence: TimingSentence) -> None:
        if self.card_type == EFFECT or sentence.of_card:
            if sentence.once_a_turn:
                raise OldTextError("Only an ability can be limited to once a turn.")
            if self.card_type != EFFECT and sentence.only:
                raise OldTextError('A card can only be given more times: "You may deploy ...".')
            self.timing = sentence.timing
            return
        if not self.abilities or self.abilities[-1].when is not When.USED:
            raise OldTextError('"Use only" follows an ability that has a cost and a colon.')
        draft = self.abilities[-1]
        draft.timing = sentence.timing or draft.timing
        draft.once_a_turn |= sentence.once_a_turn


def compile_text(text: str, name: str, card_type: str) -> ParsedCard:
    """Parse a card's text, or raise OldTextError, which makes the card manual."""
    return _compile(text, name if normalize_name(name) in normalize_name(text) else "\0", card_type)


@lru_cache(maxsize=1024)
def _compile(text: str, name: str, card_type: str) -> ParsedCard:
    card = ParsedCard(card_type)
    for paragraph in _paragraphs(text):
        card.read(paragraph, name)
    card.abilities = [_finish(draft, card_type) for draft in card.abilities if draft.effects]
    _ensure_classes(card.abilities, text)
    return card


def _finish(draft: OldAbility, card_type: str) -> OldAbility:
    effects, aim = _resolve_pronouns(draft)
    when = _kind(draft, effects, card_type)
    for effect in effects:
        _ensure_sense(effect, aim, when, card_type)
    if aim and any(e.verb is Verb.DAMAGE and e.whom.pick in fx.AIMED for e in effects):
        aim = _on_the_ladder(aim, when)
    if when is When.REVIVAL and aim:
        aim = replace(aim, side=Ref.YOU)
    if aim:
        effects = [replace(e, whom=aim) if e.whom.pick is OldPick.TARGET else e for e in effects]
    return replace(draft, when=when, effects=effects, aim=aim)


def _resolve_pronouns(draft: OldAbility) -> tuple[list[OldEffect], TargetPhrase | None]:
    effects: list[OldEffect] = []
    aim = named = None
    for effect in draft.effects:
        whom = effect.whom
        if whom is SAME:
            if not effects:
                raise OldTextError("The sentence does not say who or what it speaks of.")
            whom = fx.THIS if effects[-1].verb is Verb.DAMAGE else effects[-1].whom
            whom = fx.THAT if whom.pick is OldPick.TARGET else whom
        elif whom is IT:
            if aim is None and draft.when is When.DEFEATS and effect.verb is not Verb.CHANGE:
                raise OldTextError('"It" could be either entity. Write "this entity".')
            whom = fx.THAT if aim else fx.THIS
        elif whom.pick is OldPick.TARGET:
            # "Gets +1 health and +1 damage" is two effects of the one phrase.
            if aim and whom is not named:
                raise OldTextError('An ability has one target. Write "it" to speak of it again.')
            named, aim, whom = whom, whom, fx.THAT if aim else whom
        if whom.pick is OldPick.THAT and aim is None:
            raise OldTextError('"That" stands before any target.')
        effects.append(replace(effect, whom=whom))
    if sum(e.whom is fx.LEGAL_TARGET for e in draft.effects) > 1:
        raise OldTextError('An ability has one target. Write "it" to speak of it again.')
    return effects, aim


def _kind(draft: OldAbility, effects: list[OldEffect], card_type: str) -> When:
    if draft.when and draft.when is not When.USED:
        return draft.when
    if card_type in (ENTITY, ARMAMENT) and any(map(_hurts_others, effects)):
        phases = draft.timing.phases or fx.PHASES
        if fx.BATTLE not in phases or draft.timing.turn_of is not Ref.PLAYERS:
            raise OldTextError("An ability that inflicts damage is an attack, made in battle.")
        return When.ATTACK
    if draft.when is When.USED:
        if not any(e.verb is Verb.REVIVE for e in effects):
            return When.USED
        if len(effects) > 1 or effects[0].whom.pick is OldPick.EACH:
            raise OldTextError("An ability that revives does so for one entity, and no more.")
        return When.REVIVAL
    for effect in effects:
        if effect.verb is not Verb.CHANGE or effect.this_turn or effect.whom.pick in fx.AIMED:
            raise OldTextError('Say when this happens: with a cost and a colon, or "When ...,".')
        if {trait.removeprefix("non-") for trait in effect.whom.traits} & {*fx.CONDITIONS}:
            raise OldTextError("A lasting effect goes by class, faction or keyword.")
    return When.ALWAYS


def _hurts_others(effect: OldEffect) -> bool:
    whom = effect.whom
    own = whom.pick in (OldPick.THIS, OldPick.YOU) or whom.side is Ref.YOU
    return effect.verb is Verb.DAMAGE and not own


def _on_the_ladder(aim: TargetPhrase, when: When) -> TargetPhrase:
    """Send every attack, and any damage aimed at a player, through the ladder of targets."""
    if PLAYER in aim.types:
        if aim.traits:
            raise OldTextError('Damage that may reach a player goes to "a legal target".')
        return fx.LEGAL_TARGET
    return replace(aim, side=Ref.OPPONENTS, ladder=True) if when is When.ATTACK else aim


def _ensure_sense(effect: OldEffect, aim: TargetPhrase | None, when: When, card_type: str) -> None:
    whom = aim if aim and effect.whom.pick in fx.AIMED else effect.whom
    types, verb = whom.types, effect.verb
    if whom.pick is OldPick.THIS:
        wielder = card_type == ARMAMENT and whom != fx.THIS_CARD
        types = (ENTITY,) if wielder else (card_type,)
    if not set(types) <= set(_OBJECTS.get(verb, _PERMANENTS)) or (PLAYER in types and whom.traits):
        raise OldTextError(f"That cannot be done to every {' or '.join(types)}.")
    fallen = whom.pick is OldPick.THIS and when is When.DEFEATED
    if whom.crypt and effect.whom.pick is not OldPick.THAT and verb not in fx.RETURNS:
        raise OldTextError("A card in the crypt can only be returned.")
    if verb is Verb.TO_PLAY and not (whom.crypt or fallen):
        raise OldTextError('A card comes back to the battleground "from your crypt".')
    if verb is Verb.REVIVE and fallen:
        raise OldTextError('Reviving takes the place of a defeat: "2 honor: Revive this entity".')


def _ensure_classes(abilities: list[OldAbility], text: str) -> None:
    """Require a capital on a class, to tell "target Troll" from "target at random"."""
    capitals = {
        singular(normalize_name(word))
        for word in re.findall(r"\w[\w'’]*", text)
        if word[0].isupper()
    }
    for effect in (effect for ability in abilities for effect in ability.effects):
        for trait in effect.whom.traits:
            word = trait.removeprefix("non-")
            if word not in _PLAIN_TRAITS and word.split("-")[0] not in capitals:
                raise OldTextError(f'"{word}" is not understood. A class begins with a capital.')
