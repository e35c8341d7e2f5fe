"""Converts a Mythrel card of version 1 to a current program."""

from typing import Any, assert_never

from games.core.language import phrases
from games.core.language import program as g
from games.core.language.phrases import PLAYER, Occurrence, PickMode, Ref, Selector, Stat, Who
from games.version1.grammar import add_to_stat
from games.version1.mythrel import effects as old
from games.version1.mythrel.cardtext import compile_text

_CREATURE = ("creature",)
_AIMS = {
    old.Aim.CREATURE: Selector(PickMode.TARGET, _CREATURE),
    old.Aim.OWN_CREATURE: Selector(PickMode.TARGET, _CREATURE, Ref.YOU),
    old.Aim.ENEMY_CREATURE: Selector(PickMode.TARGET, _CREATURE, Ref.OPPONENTS),
    old.Aim.PLAYER: Selector(PickMode.TARGET, (PLAYER,)),
    old.Aim.ANY: Selector(PickMode.TARGET, (*_CREATURE, PLAYER)),
}
_WHO: dict[old.Who, Who] = {
    old.Who.THIS: Ref.THIS,
    old.Who.OWN: Selector(PickMode.ALL, _CREATURE, Ref.YOU),
    old.Who.OTHER_OWN: Selector(PickMode.ALL, _CREATURE, Ref.YOU, (phrases.Except(Ref.THIS),)),
    old.Who.ENEMIES: Selector(PickMode.ALL, _CREATURE, Ref.OPPONENTS),
    old.Who.CREATURES: Selector(PickMode.ALL, _CREATURE),
    old.Who.YOU: Ref.YOU,
    old.Who.OPPONENT: Ref.OPPONENTS,
    old.Who.PLAYERS: Ref.PLAYERS,
}


def program_of(card: Any) -> g.Program:
    """Return the card's program, or raise OldTextError if the card was manual."""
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
        case old.DealDamage(amount=amount):
            return g.Damage(who, amount)
        case old.DestroyCreature():
            return g.Destroy(who)
        case old.Buff(attack=attack, defense=defense):
            return g.Modify(
                who, (add_to_stat(Stat.ATTACK, attack), add_to_stat(Stat.DEFENSE, defense))
            )
        case old.SetValues(attack=attack, defense=defense):
            return g.Modify(who, (g.Set(Stat.ATTACK, attack), g.Set(Stat.DEFENSE, defense)))
        case old.Grant(keyword=keyword):
            return g.Modify(who, (g.GiveKeyword(keyword.lower()),))
        case old.Poison() | old.Freeze():
            return g.GameVerb("poison" if isinstance(effect, old.Poison) else "freeze", who)
        case old.DrawCards(amount=amount):
            return g.Draw(who, amount)
        case old.GainLife(amount=amount):
            return g.Gain(who, "life", amount)
    assert_never(effect)
