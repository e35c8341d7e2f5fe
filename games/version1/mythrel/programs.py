"""What a Mythrel card did, as a program of today's."""

from typing import Any, assert_never

from games.core.language import program as g
from games.core.language.phrases import PLAYER, Except, Occurrence, Pick, Ref, Selector, Stat, Who
from games.version1.grammar import added
from games.version1.mythrel import effects as old
from games.version1.mythrel.cardtext import compile_text

_CREATURE = ("creature",)
_AIMS = {
    old.Aim.CREATURE: Selector(Pick.TARGET, _CREATURE),
    old.Aim.OWN_CREATURE: Selector(Pick.TARGET, _CREATURE, Ref.YOU),
    old.Aim.ENEMY_CREATURE: Selector(Pick.TARGET, _CREATURE, Ref.OPPONENTS),
    old.Aim.PLAYER: Selector(Pick.TARGET, (PLAYER,)),
    old.Aim.ANY: Selector(Pick.TARGET, (*_CREATURE, PLAYER)),
}
_WHO: dict[old.Who, Who] = {
    old.Who.THIS: Ref.THIS,
    old.Who.OWN: Selector(Pick.ALL, _CREATURE, Ref.YOU),
    old.Who.OTHER_OWN: Selector(Pick.ALL, _CREATURE, Ref.YOU, (Except(Ref.THIS),)),
    old.Who.ENEMIES: Selector(Pick.ALL, _CREATURE, Ref.OPPONENTS),
    old.Who.CREATURES: Selector(Pick.ALL, _CREATURE),
    old.Who.YOU: Ref.YOU,
    old.Who.OPPONENT: Ref.OPPONENTS,
    old.Who.PLAYERS: Ref.PLAYERS,
}


def program_of(card: Any) -> g.Program:
    """Raises NotUnderstood for a card that was manual."""
    if not card.text:
        return ()
    aim, printed = compile_text(card.text, card.name, card.type)
    target: Who = _AIMS[old.Aim.OWN_CREATURE if card.type == "equipment" else aim or old.Aim.ANY]
    effects = []
    for effect in printed:
        effects.append(_effect(effect, _WHO.get(effect.who, target)))
        if effect.who is old.Who.TARGET:
            target = Ref.THAT_PLAYER if aim is old.Aim.PLAYER else Ref.THAT
    if card.type == "creature":
        return (g.Triggered((g.Trigger(Occurrence.ENTERS, Ref.THIS),), tuple(effects)),)
    return (g.OnPlay(tuple(effects)),)


def _effect(effect: old.Effect, who: Who) -> g.Effect:
    match effect:
        case old.Damage(amount=amount):
            return g.Damage(who, amount)
        case old.Destroy():
            return g.Destroy(who)
        case old.Buff(attack=attack, defense=defense):
            return g.Modify(who, (added(Stat.ATTACK, attack), added(Stat.DEFENSE, defense)))
        case old.SetValues(attack=attack, defense=defense):
            return g.Modify(who, (g.Set(Stat.ATTACK, attack), g.Set(Stat.DEFENSE, defense)))
        case old.Grant(keyword=keyword):
            return g.Modify(who, (g.GiveKeyword(keyword.lower()),))
        case old.Poison() | old.Freeze():
            return g.GameVerb("poison" if isinstance(effect, old.Poison) else "freeze", who)
        case old.Draw(amount=amount):
            return g.Draw(who, amount)
        case old.GainLife(amount=amount):
            return g.Gain(who, "life", amount)
    assert_never(effect)
