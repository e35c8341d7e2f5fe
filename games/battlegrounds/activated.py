"""Activated abilities, classified by the move that uses them."""

from dataclasses import dataclass
from enum import StrEnum

from games.battlegrounds.ability_words import ATTACKERS, hurts_others
from games.battlegrounds.attack_words import LEGAL_TARGET
from games.battlegrounds.terms import MAGIC, STAMINA
from games.core.language import program as g
from games.core.language.compiler import CompiledAction
from games.core.language.phrases import Ref
from games.core.language.traversal import walk

#: A manual card's attack: the engine checks the target, and the players apply the rest.
MANUAL_ATTACK = g.Activated(g.AbilityCost(), (g.Choose(LEGAL_TARGET),))

REVIVE, CANCEL_ATTACK, CANCEL_RESPONSE = "revive", "cancel attack", "cancel response"
_FREE = g.AbilityCost()


class AbilityUse(StrEnum):
    ABILITY = "ability"
    ATTACK = "attack"
    REVIVAL = "revival"


@dataclass(frozen=True, slots=True)
class ActivatedAbility:
    use: AbilityUse
    printed: g.Activated
    action: CompiledAction
    #: The ability only gives its owner gold, honor or magic, so nobody may respond to it.
    income: bool
    #: The ability only adds magic, which a player needs a Mage to hold.
    needs_a_mage: bool
    #: The verb with which it cancels something on the chain, or "".
    cancels: str
    #: The first amount of damage that it prints, with its kind.
    printed_damage: tuple[int, str] | None

    @property
    def free(self) -> bool:
        return self.printed.cost == _FREE

    @property
    def is_manual(self) -> bool:
        return self.printed == MANUAL_ATTACK


def describe_activated(
    ability: g.Activated, action: CompiledAction, card_type: str
) -> ActivatedAbility:
    effects = ability.effects
    damage = [part for part in walk(effects) if isinstance(part, g.Damage)]
    blows = [(each.amount, each.kind) for each in damage if isinstance(each.amount, int)]
    income = all(map(is_income, effects))
    magic = income and all(isinstance(e, g.Gain) and e.resource in MAGIC for e in effects)
    use = classify_use(ability, card_type)
    return ActivatedAbility(
        use, ability, action, income, magic, cancel_verb(effects), blows[0] if blows else None
    )


def classify_use(ability: g.Activated, card_type: str) -> AbilityUse:
    if ability == MANUAL_ATTACK:
        return AbilityUse.ATTACK
    if card_type in ATTACKERS and hurts_others(ability.effects):
        return AbilityUse.ATTACK
    revives = any(isinstance(each, g.GameVerb) and each.verb == REVIVE for each in ability.effects)
    return AbilityUse.REVIVAL if revives else AbilityUse.ABILITY


def is_income(effect: object) -> bool:
    return isinstance(effect, g.Gain) and effect.who is Ref.YOU and effect.resource != STAMINA


def cancel_verb(effects: g.Effects) -> str:
    verbs = (each.verb for each in effects if isinstance(each, g.GameVerb))
    return next((verb for verb in verbs if verb in (CANCEL_ATTACK, CANCEL_RESPONSE)), "")
