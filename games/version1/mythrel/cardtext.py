"""Turns a Mythrel card's printed text into a current program."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from games.core.language import program as g
from games.core.language.phrases import PLAYER, Except, Occurrence, PickMode, Ref, Selector, Stat
from games.core.language.traversal import with_part_replaced
from games.version1.grammar import LarkGrammar, OldTextError, add_to_stat, read_number

Subject = Selector | Ref

_CREATURE = ("creature",)
_TARGET_CREATURE = Selector(PickMode.TARGET, _CREATURE)
_TARGET_OWN_CREATURE = Selector(PickMode.TARGET, _CREATURE, Ref.YOU)
_TARGET_PLAYER = Selector(PickMode.TARGET, (PLAYER,))

# The first word that a phrase holds decides what it means.
_CREATURES: dict[str, Subject] = {
    "target enemy": Selector(PickMode.TARGET, _CREATURE, Ref.OPPONENTS),
    "friendly": _TARGET_OWN_CREATURE,
    "you control": _TARGET_OWN_CREATURE,
    "target": _TARGET_CREATURE,
    "enemy": Selector(PickMode.ALL, _CREATURE, Ref.OPPONENTS),
    "other": Selector(PickMode.ALL, _CREATURE, Ref.YOU, (Except(Ref.THIS),)),
    "your": Selector(PickMode.ALL, _CREATURE, Ref.YOU),
    "all": Selector(PickMode.ALL, _CREATURE),
    "each": Selector(PickMode.ALL, _CREATURE),
    "this": Ref.THIS,
    "": Ref.THAT,
}
_PLAYERS: dict[str, Subject] = {
    "opponent": Ref.OPPONENTS,
    "target": _TARGET_PLAYER,
    "player": Ref.PLAYERS,
    "": Ref.YOU,
}


class Clause(NamedTuple):
    who: Subject
    effect: g.Effect


@v_args(inline=True)
class _MythrelTransformer(Transformer[Token, tuple[bool, tuple[Clause, ...]]]):
    def start(self, on_summon: Token | None, *clauses: Clause) -> tuple[bool, tuple[Clause, ...]]:
        return on_summon is not None, clauses

    def creatures(self, phrase: str) -> Subject:
        return next(subject for word, subject in _CREATURES.items() if word in phrase)

    def players(self, phrase: str) -> Subject:
        return next(subject for word, subject in _PLAYERS.items() if word in phrase)

    def anything(self, phrase: str) -> Subject:
        return Selector(PickMode.TARGET, (*_CREATURE, PLAYER))

    def damage(self, number: str, who: Subject) -> Clause:
        return Clause(who, g.Damage(who, read_number(number)))

    def destroy(self, who: Subject) -> Clause:
        return Clause(who, g.Destroy(who))

    def buff(self, who: Subject, attack: str, defense: str) -> Clause:
        changes = add_to_stat(Stat.ATTACK, int(attack)), add_to_stat(Stat.DEFENSE, int(defense))
        return Clause(who, g.Modify(who, changes))

    def set_values(self, who: Subject, attack: str, defense: str) -> Clause:
        changes = g.Set(Stat.ATTACK, read_number(attack)), g.Set(Stat.DEFENSE, read_number(defense))
        return Clause(who, g.Modify(who, changes))

    def grant(self, who: Subject, keyword: str) -> Clause:
        return Clause(who, g.Modify(who, (g.GiveKeyword(str(keyword)),)))

    def poison(self, who: Subject) -> Clause:
        return Clause(who, g.GameVerb("poison", who))

    def freeze(self, who: Subject) -> Clause:
        return Clause(who, g.GameVerb("freeze", who))

    def draw(self, who: Subject | None, number: str) -> Clause:
        return Clause(who or Ref.YOU, g.Draw(who or Ref.YOU, read_number(number)))

    def gain_life(self, who: Subject | None, number: str) -> Clause:
        return Clause(who or Ref.YOU, g.Gain(who or Ref.YOU, "life", read_number(number)))


_GRAMMAR = LarkGrammar(Path(__file__).with_suffix(".lark"), _MythrelTransformer())


def program_of(card: Any) -> g.Program:
    """Return the card's program, or raise OldTextError if the card was manual."""
    name = card.name if card.name.casefold() in card.text.casefold() else "\0"
    return _compile(card.text, name, card.type) if card.text else ()


@lru_cache(maxsize=1024)
def _compile(text: str, name: str, card_type: str) -> g.Program:
    on_summon, clauses = _GRAMMAR.read(text, name, "this creature")
    subjects, effects = zip(*clauses, strict=True)
    if on_summon != (card_type == "creature"):
        raise OldTextError('The text of a creature, and no other, starts with "On summon:".')
    if not on_summon and Ref.THIS in subjects:
        raise OldTextError('Only a creature can speak of "this creature".')
    aims = [who for who in subjects if isinstance(who, Selector) and who.pick is PickMode.TARGET]
    if len(aims) > 1:
        raise OldTextError('A card has one target. Write "it" to speak of that target again.')
    if Ref.THAT in (subjects[: subjects.index(aims[0])] if aims else subjects):
        raise OldTextError('"It" stands before any target.')
    if card_type == "equipment":
        if aims not in ([_TARGET_CREATURE], [_TARGET_OWN_CREATURE]):
            raise OldTextError('Equipment acts on "target creature".')
        effects = with_part_replaced(effects, aims[0], _TARGET_OWN_CREATURE)
    elif aims == [_TARGET_PLAYER]:
        effects = with_part_replaced(effects, Ref.THAT, Ref.THAT_PLAYER)
    if on_summon:
        return (g.Triggered((g.Trigger(Occurrence.ENTERS, Ref.THIS),), effects),)
    return (g.OnPlay(effects),)
