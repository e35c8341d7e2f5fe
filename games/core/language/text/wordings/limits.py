"""What a card or a player must do, cannot do, or is spared."""

from games.core.language.program import Limit, Restrict
from games.core.language.text.patterns import Wordings

wording = Wordings()

#: How each is printed with its verb in the plain form.
PRINTED = {
    Limit.CANT_ATTACK: "can't attack",
    Limit.CANT_ATTACK_PLAYERS: "can't attack players",
    Limit.CANT_BE_ATTACKED: "can't be attacked",
    Limit.CANT_DEFEND: "can't defend",
    Limit.CANT_BE_DEFENDED: "can't be defended against",
    Limit.MUST_ATTACK: "must attack if able",
    Limit.CANT_READY: "can't ready in upkeep",
    Limit.CANT_ACTIVATE: "can't use activated abilities",
    Limit.ENTERS_EXHAUSTED: "enter play exhausted",
    Limit.NO_TARGET: "can't be targeted",
    Limit.NO_ENEMY_TARGET: "can't be targeted by your opponents",
    Limit.NO_SPELL_TARGET: "can't be targeted by {spell}s",
    Limit.CANT_BE_DESTROYED: "can't be destroyed",
    Limit.CANT_GAIN_LIFE: "can't gain {life}",
    Limit.CANT_DRAW: "can't draw cards",
    Limit.CANT_PLAY: "can't play cards",
    Limit.CANT_LOSE: "can't lose the game",
    Limit.HAND_REVEALED: "play with a revealed hand",
    Limit.NO_PREVENTION: "can't have damage prevented",
    Limit.DEATHS_TWICE: "trigger death abilities twice",
    Limit.ARRIVALS_TWICE: "trigger arrival abilities twice",
}
UNTARGETABLE = (Limit.NO_TARGET, Limit.NO_ENEMY_TARGET, Limit.NO_SPELL_TARGET)
OF_PLAYERS = tuple(Limit)[tuple(Limit).index(Limit.CANT_GAIN_LIFE) :]

_FORBIDDEN = {
    Limit.CANT_ATTACK: "attack",
    Limit.CANT_ATTACK_PLAYERS: "attack (players|opponents|your opponent)",
    Limit.CANT_BE_ATTACKED: "be attacked",
    Limit.CANT_DEFEND: "(defend|block|strike back)",
    Limit.CANT_BE_DEFENDED: "be (defended [against]|blocked)",
    Limit.CANT_READY: "ready in upkeep",
    Limit.CANT_ACTIVATE: "(use activated|activate) abilities",
    Limit.NO_TARGET: "(be targeted|<be_aimed_at> <any_text>)",
    Limit.NO_ENEMY_TARGET: "<be_aimed_at> (your opponents|<any_text> <of_enemies>)",
    Limit.NO_SPELL_TARGET: "<be_aimed_at> <spells>",
    Limit.CANT_BE_DESTROYED: "be destroyed",
    Limit.CANT_GAIN_LIFE: "gain <life>",
    Limit.CANT_DRAW: "draw cards",
    Limit.CANT_PLAY: "play cards",
    Limit.CANT_LOSE: "lose [the game]",
    Limit.NO_PREVENTION: "have damage prevented",
}
_OTHERS = {
    Limit.MUST_ATTACK: "(must attack|attacks|attack) [each combat|each turn|each battle] if able",
    Limit.CANT_READY: "<not> <readies> during <own> <readying>",
    Limit.ENTERS_EXHAUSTED: "(enters|enter) [<field>] exhausted|tapped",
    Limit.HAND_REVEALED: "play|plays with a revealed hand",
    Limit.DEATHS_TWICE: "trigger|triggers death abilities twice",
    Limit.ARRIVALS_TWICE: "trigger|triggers arrival abilities twice",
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
