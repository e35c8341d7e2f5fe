"""Adds the targets that Battlegrounds' card text leaves unsaid, for attacks and revivals."""

from msgspec.structs import replace

from games.battlegrounds.ability_words import ATTACKERS, hurts_others
from games.battlegrounds.terms import BODIES
from games.core.language import phrases, program
from games.core.language.phrases import PLAYER, Occurrence, PickMode, Ref, Selector
from games.core.language.program import Ability, Activated, Damage, GameVerb, OnPlay, Triggered
from games.core.language.text.nodes import remembered_as, rewrite, targets
from games.core.language.text.unread import impossible
from games.core.language.traversal import walk

LEGAL_TARGET = Selector(PickMode.TARGET, (*BODIES, PLAYER), Ref.OPPONENTS, ladder=True)


def apply_defaults(ability: Ability, card_type: str) -> Ability:
    match ability:
        case Triggered(
            (program.Trigger(Occurrence.TURN_STARTS, Ref.YOU),),
            (
                program.May((program.Pay(Ref.YOU, amounts),), Ref.YOU),
                program.If(
                    phrases.Unless(phrases.Did()),
                    (program.Sacrifice(Ref.THIS) | program.Destroy(Ref.THIS),),
                    (),
                ),
            ),
        ):
            return program.Upkeep(amounts)
        case OnPlay() | Triggered() | Activated():
            parts = list(walk(ability.effects))
            if any(isinstance(part, GameVerb) and part.verb == "revive" for part in parts):
                return _revival(ability)
            if any(isinstance(part, Damage) for part in parts):
                ability = _by_the_ladder(ability)
                if isinstance(ability, Activated) and card_type in ATTACKERS:
                    return _attack(ability) if hurts_others(ability.effects) else ability
    return ability


def _revival(ability: OnPlay | Triggered | Activated) -> Ability:
    if isinstance(ability, OnPlay):
        return ability
    match ability:
        case Activated(effects=(GameVerb(_, Ref.THIS | Ref.WIELDER),)):
            return ability
        case Activated(effects=(GameVerb(verb, Selector(PickMode.TARGET, count=1) as who),)):
            if who.whose in (Ref.PLAYERS, Ref.YOU):
                return replace(ability, effects=(GameVerb(verb, replace(who, whose=Ref.YOU)),))
    raise impossible('Reviving takes the place of one defeat: "2 honor: Revive this entity".')


def _by_the_ladder(ability: OnPlay | Triggered | Activated) -> OnPlay | Triggered | Activated:
    """Send damage to a targeted player through the ladder, even if the damage comes later."""
    parts = list(walk(ability.effects))
    aimed = [each for each in targets(ability.effects) if PLAYER in each.types and not each.ladder]
    hit = {part.to for part in parts if isinstance(part, Damage)} & {*map(remembered_as, aimed)}
    if not hit:
        return ability
    setters = [p for p in parts if isinstance(p, Selector) and remembered_as(p) is Ref.THAT]
    if len(aimed) > 1 or aimed[0].count != 1 or aimed[0].filters or {*setters} - {*aimed}:
        raise impossible('Damage that may reach a player goes to "a legal target".')

    def redirect(node: phrases.ProgramNode) -> object:
        if isinstance(node, Damage) and node.to in hit:
            return replace(node, to=Ref.THAT)
        return remembered_as(aimed[0]) if node == aimed[0] else node

    effects = rewrite(ability.effects, redirect)
    kept = tuple(each for each in effects if each != program.Choose(remembered_as(aimed[0])))
    return replace(ability, effects=(program.Choose(LEGAL_TARGET), *kept))


def _attack(ability: Activated) -> Activated:
    timing = ability.timing
    if "battle" not in (timing.phases or ["battle"]) or timing.turn_of is not Ref.PLAYERS:
        raise impossible("An ability that inflicts damage is an attack, made in battle.")
    victims = [part.to for part in walk(ability.effects) if isinstance(part, Damage)]
    if not (aims := targets(ability.effects)):
        return ability
    first, *others = aims
    if any(other in victims and not other.ladder for other in others):
        raise impossible("An attack has one target, which is the first that it names.")
    if not (first in victims or remembered_as(first) in victims):
        return ability
    if first.whose not in (Ref.PLAYERS, Ref.OPPONENTS, Ref.NOT_YOU):
        raise impossible("An attack is aimed at an opponent's side.")
    aimed = [replace(first, whose=Ref.OPPONENTS, ladder=True)]
    return rewrite(ability, lambda node: aimed.pop() if aimed and node == first else node)
