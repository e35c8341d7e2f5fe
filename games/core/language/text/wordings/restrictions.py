"""Wordings for what a card or a player must do, cannot do, or is protected from."""

from games.core.language.program import Restrict, Restriction
from games.core.language.text.patterns import Wordings

wording = Wordings()

#: How each restriction is printed, with its verb in the plain form.
PRINTED = {
    Restriction.CANT_ATTACK: "can't attack",
    Restriction.CANT_ATTACK_PLAYERS: "can't attack players",
    Restriction.CANT_BE_ATTACKED: "can't be attacked",
    Restriction.CANT_DEFEND: "can't defend",
    Restriction.CANT_BE_DEFENDED: "can't be defended against",
    Restriction.MUST_ATTACK: "must attack if able",
    Restriction.CANT_READY: "can't ready in upkeep",
    Restriction.CANT_ACTIVATE: "can't use activated abilities",
    Restriction.ENTERS_EXHAUSTED: "enter play exhausted",
    Restriction.NO_TARGET: "can't be targeted",
    Restriction.NO_ENEMY_TARGET: "can't be targeted by your opponents",
    Restriction.NO_SPELL_TARGET: "can't be targeted by {spell}s",
    Restriction.CANT_BE_DESTROYED: "can't be destroyed",
    Restriction.CANT_GAIN_LIFE: "can't gain {life}",
    Restriction.CANT_DRAW: "can't draw cards",
    Restriction.CANT_PLAY: "can't play cards",
    Restriction.CANT_LOSE: "can't lose the game",
    Restriction.HAND_REVEALED: "play with a revealed hand",
    Restriction.NO_PREVENTION: "can't have damage prevented",
    Restriction.DEATHS_TWICE: "trigger death abilities twice",
    Restriction.ARRIVALS_TWICE: "trigger arrival abilities twice",
}
UNTARGETABLE = (Restriction.NO_TARGET, Restriction.NO_ENEMY_TARGET, Restriction.NO_SPELL_TARGET)
OF_PLAYERS = tuple(Restriction)[tuple(Restriction).index(Restriction.CANT_GAIN_LIFE) :]

_FORBIDDEN = {
    Restriction.CANT_ATTACK: "attack",
    Restriction.CANT_ATTACK_PLAYERS: "attack (players|opponents|your opponent)",
    Restriction.CANT_BE_ATTACKED: "be attacked",
    Restriction.CANT_DEFEND: "(defend|block|strike back)",
    Restriction.CANT_BE_DEFENDED: "be (defended [against]|blocked)",
    Restriction.CANT_READY: "ready in upkeep",
    Restriction.CANT_ACTIVATE: "(use activated|activate) abilities",
    Restriction.NO_TARGET: "(be targeted|<be_aimed_at> <any_text>)",
    Restriction.NO_ENEMY_TARGET: "<be_aimed_at> (your opponents|<any_text> <of_enemies>)",
    Restriction.NO_SPELL_TARGET: "<be_aimed_at> <spells>",
    Restriction.CANT_BE_DESTROYED: "be destroyed",
    Restriction.CANT_GAIN_LIFE: "gain <life>",
    Restriction.CANT_DRAW: "draw cards",
    Restriction.CANT_PLAY: "play cards",
    Restriction.CANT_LOSE: "lose [the game]",
    Restriction.NO_PREVENTION: "have damage prevented",
}
_OTHERS = {
    Restriction.MUST_ATTACK: "(must attack|attacks|attack) [each (combat|turn|battle)] if able",
    Restriction.CANT_READY: "<not> <readies> during <own> <readying>",
    Restriction.ENTERS_EXHAUSTED: "(enters|enter) [<field>] exhausted|tapped",
    Restriction.HAND_REVEALED: "play|plays with a revealed hand",
    Restriction.DEATHS_TWICE: "trigger|triggers death abilities twice",
    Restriction.ARRIVALS_TWICE: "trigger|triggers arrival abilities twice",
}

wording.same("be_aimed_at", "be (targeted by|the target of|the targets of)")
wording.same("any_text", "(cards|<spells>) or|and abilities")
wording.same("of_enemies", "(your opponents control|(an|your) opponent controls)")
wording.same("readies", "ready|untap")
wording.same("own", "(your|its controller 's|their controller 's|their controllers 's)")
wording.same("readying", "(upkeep|upkeeps|ready step|untap step)")
wording.table("forbidden", {pattern: Restrict(limit) for limit, pattern in _FORBIDDEN.items()})
wording.several("forbiddens", "forbidden", "(,|[,] or)")
wording.same("limits", "(can't|can not) {meaning:forbiddens}")
wording.table("limits", {pattern: (Restrict(limit),) for limit, pattern in _OTHERS.items()})
