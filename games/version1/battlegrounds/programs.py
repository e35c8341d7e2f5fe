"""Converts a Battlegrounds card of version 1 to a current program."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.core.language import phrases as p
from games.core.language import program as g
from games.version1.battlegrounds import effects as old
from games.version1.battlegrounds.cardtext import compile_text
from games.version1.grammar import add_to_stat

_ON_ITSELF = {
    old.When.ATTACKS: p.Occurrence.ATTACKS,
    old.When.DEFEATS: p.Occurrence.DEFEATS,
    old.When.DEFEATED: p.Occurrence.DEFEATED,
}
_IN_A_TURN = {old.When.UPKEEP: p.Occurrence.TURN_STARTS, old.When.TURN_END: p.Occurrence.TURN_ENDS}
_PLACES: dict[old.Verb, Any] = {
    old.Verb.ANNIHILATE: p.Location.EXILE, old.Verb.TO_HAND: p.Location.HAND,
    old.Verb.TO_PLAY: p.Location.PLAY,
}  # fmt: skip


def program_of(card: Any) -> g.Program:
    """Return the card's program, or raise OldTextError if the card was manual."""
    printed = compile_text(card.text, card.name, card.type)
    program: list[g.Ability] = []
    if printed.keywords:
        program.append(g.Keywords(tuple(dict.fromkeys(printed.keywords))))
    if printed.upkeep:
        program.append(printed.upkeep)
    if printed.timing:
        program.append(g.PlayRule(printed.timing))
    for ability in printed.abilities:
        program += _ability(ability, card.type)
    return tuple(program)


def effects_after(card: Any, number: int, step: int) -> int:
    """Return how many of today's effects remain in an ability that had reached this step."""
    ability = compile_text(card.text, card.name, card.type).abilities[number]
    return len(_effects(ability.effects[step:], ability, card.type))


def _ability(ability: old.OldAbility, card_type: str) -> Sequence[g.Ability]:
    effects, when = _effects(ability.effects, ability, card_type), ability.when
    if when is old.When.ALWAYS:
        return [g.Aura(each.who, each.changes) for each in effects if isinstance(each, g.Modify)]
    if when is old.When.PLAYED and card_type == old.EFFECT:
        return [g.OnPlay(effects)]
    if when is old.When.PLAYED:
        trigger = g.Trigger(p.Occurrence.ENTERS, p.Ref.THIS)
    elif when in _ON_ITSELF:
        trigger = g.Trigger(_ON_ITSELF[when], _itself(card_type))
    elif when in _IN_A_TURN:
        trigger = g.Trigger(_IN_A_TURN[when], p.Ref.YOU)
    else:
        return [g.Activated(ability.cost, effects, ability.timing, ability.once_a_turn)]
    return [g.Triggered((trigger,), effects)]


def _itself(card_type: str) -> p.Ref:
    return p.Ref.WIELDER if card_type == old.ARMAMENT else p.Ref.THIS


def _effects(
    printed: Sequence[old.OldEffect], ability: old.OldAbility, card_type: str
) -> g.Effects:
    """Convert effects, merging consecutive changes to the same cards into one."""
    effects: list[g.Effect] = []
    for before, each in zip([None, *printed], printed, strict=False):
        effect = _effect(each, _who(each.whom, ability.aim, card_type), card_type)
        last = effects[-1] if effects else None
        if isinstance(effect, g.Modify) and isinstance(last, g.Modify) and before:
            again = each.whom.pick is old.OldPick.THAT and before.whom.pick in old.AIMED
            if (again or each.whom == before.whom) and last.duration is effect.duration:
                effects[-1] = replace(last, changes=last.changes + effect.changes)
                continue
        effects.append(effect)
    return tuple(effects)


def _who(whom: old.TargetPhrase, aim: old.TargetPhrase | None, card_type: str) -> p.Who:
    if whom.pick is old.OldPick.THIS:
        return p.Ref.THIS if whom == old.THIS_CARD else _itself(card_type)
    if whom.pick is old.OldPick.YOU:
        return p.Ref.YOU
    if whom.pick is old.OldPick.THAT and aim:
        only_players = aim.types == (old.PLAYER,)
        return p.Ref.THAT_PLAYER if only_players else p.Ref.THAT_CARD if aim.crypt else p.Ref.THAT
    if whom.pick is old.OldPick.EACH and whom.types == (old.PLAYER,):
        return whom.side
    return p.Selector(
        p.PickMode.TARGET if whom.pick is old.OldPick.TARGET else p.PickMode.ALL,
        whom.types,
        whom.side,
        tuple(map(_filter, whom.traits)),
        p.Location.GRAVEYARD if whom.crypt else p.Location.PLAY,
        ladder=whom.ladder,
    )


def _filter(trait: str) -> p.Filter:
    if trait.startswith("non-"):
        return p.NotFilter(_filter(trait.removeprefix("non-")))
    if trait == "other":
        return p.Except(p.Ref.THIS)
    if trait in old.CONDITIONS:
        return p.InState(trait)
    return p.HasKeyword(trait) if trait in old.KEYWORDS else p.OfKind(trait)


def _effect(effect: old.OldEffect, who: p.Who, card_type: str) -> g.Effect:
    amount = effect.amount
    match effect.verb:
        case old.Verb.DAMAGE:
            return g.Damage(who, amount, effect.what, _itself(card_type))
        case old.Verb.GAIN:
            return (g.Lose if amount < 0 else g.Gain)(who, effect.what, abs(amount))
        case old.Verb.CHANGE:
            duration = g.Duration.THIS_TURN if effect.this_turn else g.Duration.FOR_GOOD
            return g.Modify(who, (_change(effect.what, amount),), duration)
        case old.Verb.DRAW:
            return g.Draw(who, amount)
        case old.Verb.DISCARD:
            return discard_effect(who, amount)
        case old.Verb.HEAL:
            return g.Heal(who, None if amount == old.ALL else amount)
        case old.Verb.PREVENT:
            return g.Shield(who, min(amount, 99))
        case old.Verb.ELIMINATE:
            return g.Destroy(who)
        case verb if verb in _PLACES:
            return g.MoveCards(who, _PLACES[verb])
    return g.GameVerb(effect.verb.replace("_", " "), who)


def _change(what: str, amount: int) -> g.Change:
    if what in old.KEYWORDS:
        return g.GiveKeyword(what, lost=amount < 0)
    return add_to_stat(p.Stat.DEFENSE if what == "health" else p.Stat.ATTACK, amount)


def discard_effect(who: p.Who, count: int) -> g.Discard:
    own = who is p.Ref.YOU
    chooser = p.Ref.YOU if own else p.Ref.EACH
    cards = p.Selector(
        p.PickMode.CHOSEN, (), who, (), p.Location.HAND, count, False, not own, chooser
    )
    return g.Discard(cards)
