"""An ability that a player pays for, sorted by the move that uses it."""

from dataclasses import dataclass
from enum import StrEnum

from games.battlegrounds.terms import ARMAMENT, AVATAR, ENTITY, FORTIFICATION, MAGIC, STAMINA
from games.core.language import program as g
from games.core.language.compiler import Action
from games.core.language.phrases import PLAYER, Pick, Ref, Selector
from games.core.language.traversal import walk

LEGAL_TARGET = Selector(
    Pick.TARGET, (ENTITY, FORTIFICATION, AVATAR, PLAYER), Ref.OPPONENTS, ladder=True
)
#: A manual card's attack: the engine judges its target, and the players the rest.
MANUAL_ATTACK = g.Activated(g.Cost(), (g.Choose(LEGAL_TARGET),))

REVIVE, CANCEL_ATTACK, CANCEL_RESPONSE = "revive", "cancel attack", "cancel response"
_FREE = g.Cost()
_OWN = (Ref.THIS, Ref.WIELDER, Ref.YOU)


class Use(StrEnum):
    ABILITY = "ability"
    ATTACK = "attack"
    REVIVAL = "revival"


@dataclass(frozen=True, slots=True)
class ActivatedAbility:
    use: Use
    printed: g.Activated
    action: Action
    #: It only adds to its owner's gold, honor or magic, and so waits for no response.
    income: bool
    #: It only adds magic, which takes a Mage to hold.
    needs_a_mage: bool
    #: The verb by which it cancels something on the chain, if it does.
    cancels: str
    #: The most damage that it prints, with its kind.
    blow: tuple[int, str] | None

    @property
    def free(self) -> bool:
        return self.printed.cost == _FREE

    @property
    def is_manual(self) -> bool:
        return self.printed == MANUAL_ATTACK


def describe_activated(ability: g.Activated, action: Action, card_type: str) -> ActivatedAbility:
    effects = ability.effects
    damage = [part for part in walk(effects) if isinstance(part, g.Damage)]
    blows = [(each.amount, each.kind) for each in damage if isinstance(each.amount, int)]
    income = all(map(is_income, effects))
    magic = income and all(isinstance(e, g.Gain) and e.resource in MAGIC for e in effects)
    use = use_of(ability, card_type)
    return ActivatedAbility(
        use, ability, action, income, magic, cancels(effects), blows[0] if blows else None
    )


def use_of(ability: g.Activated, card_type: str) -> Use:
    if ability == MANUAL_ATTACK:
        return Use.ATTACK
    if card_type in (ENTITY, ARMAMENT) and any(map(_hurts_others, ability.effects)):
        return Use.ATTACK
    revives = any(isinstance(each, g.GameVerb) and each.verb == REVIVE for each in ability.effects)
    return Use.REVIVAL if revives else Use.ABILITY


def _hurts_others(effect: g.Effect) -> bool:
    return any(
        isinstance(part, g.Damage) and getattr(part.to, "whose", part.to) not in _OWN
        for part in walk(effect)
    )


def is_income(effect: object) -> bool:
    return isinstance(effect, g.Gain) and effect.who is Ref.YOU and effect.resource != STAMINA


def cancels(effects: g.Effects) -> str:
    verbs = (each.verb for each in effects if isinstance(each, g.GameVerb))
    return next((verb for verb in verbs if verb in (CANCEL_ATTACK, CANCEL_RESPONSE)), "")
