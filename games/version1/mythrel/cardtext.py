"""Turns a Mythrel card's printed text into effects."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lark import Token, Transformer, v_args

from games.version1.grammar import LarkGrammar, OldTextError, read_number
from games.version1.mythrel import effects as fx
from games.version1.mythrel.effects import Aim, Effect, Keyword, Who


class Subject(NamedTuple):
    who: Who
    aim: Aim | None = None


class Clause(NamedTuple):
    effect: Effect
    aim: Aim | None


class Text(NamedTuple):
    on_summon: bool
    clauses: tuple[Clause, ...]


class ParsedCard(NamedTuple):
    aim: Aim | None
    effects: tuple[Effect, ...]


# The first word that a phrase holds decides what it means.
_CREATURES = {
    "target enemy": Subject(Who.TARGET, Aim.ENEMY_CREATURE),
    "friendly": Subject(Who.TARGET, Aim.OWN_CREATURE),
    "you control": Subject(Who.TARGET, Aim.OWN_CREATURE),
    "target": Subject(Who.TARGET, Aim.CREATURE),
    "enemy": Subject(Who.ENEMIES),
    "other": Subject(Who.OTHER_OWN),
    "your": Subject(Who.OWN),
    "all": Subject(Who.CREATURES),
    "each": Subject(Who.CREATURES),
    "this": Subject(Who.THIS),
    "": Subject(Who.TARGET),
}
_PLAYERS = {
    "opponent": Subject(Who.OPPONENT),
    "target": Subject(Who.TARGET, Aim.PLAYER),
    "player": Subject(Who.PLAYERS),
    "": Subject(Who.YOU),
}


@v_args(inline=True)
class _MythrelTransformer(Transformer[Token, Text]):
    def start(self, on_summon: Token | None, *clauses: Clause) -> Text:
        return Text(on_summon is not None, clauses)

    def creatures(self, phrase: str) -> Subject:
        return next(subject for word, subject in _CREATURES.items() if word in phrase)

    def players(self, phrase: str) -> Subject:
        return next(subject for word, subject in _PLAYERS.items() if word in phrase)

    def anything(self, phrase: str) -> Subject:
        return Subject(Who.TARGET, Aim.ANY)

    def damage(self, number: str, to: Subject) -> Clause:
        return Clause(fx.DealDamage(to.who, read_number(number)), to.aim)

    def destroy(self, to: Subject) -> Clause:
        return Clause(fx.DestroyCreature(to.who), to.aim)

    def buff(self, to: Subject, attack: str, defense: str) -> Clause:
        return Clause(fx.Buff(to.who, int(attack), int(defense)), to.aim)

    def set_values(self, to: Subject, attack: str, defense: str) -> Clause:
        return Clause(fx.SetValues(to.who, read_number(attack), read_number(defense)), to.aim)

    def grant(self, to: Subject, keyword: str) -> Clause:
        return Clause(fx.Grant(to.who, Keyword(keyword.title())), to.aim)

    def poison(self, to: Subject) -> Clause:
        return Clause(fx.Poison(to.who), to.aim)

    def freeze(self, to: Subject) -> Clause:
        return Clause(fx.Freeze(to.who), to.aim)

    def draw(self, to: Subject | None, number: str) -> Clause:
        to = to or Subject(Who.YOU)
        return Clause(fx.DrawCards(to.who, read_number(number)), to.aim)

    def gain_life(self, to: Subject | None, number: str) -> Clause:
        to = to or Subject(Who.YOU)
        return Clause(fx.GainLife(to.who, read_number(number)), to.aim)


_GRAMMAR = LarkGrammar(Path(__file__).with_suffix(".lark"), _MythrelTransformer())


def compile_text(text: str, name: str, card_type: str) -> ParsedCard:
    """Parse a card's text, or raise OldTextError, which makes the card manual."""
    return _compile(text, name if name.casefold() in text.casefold() else "\0", card_type)


@lru_cache(maxsize=1024)
def _compile(text: str, name: str, card_type: str) -> ParsedCard:
    on_summon, clauses = _GRAMMAR.read(text, name, "this creature")
    if on_summon != (card_type == "creature"):
        raise OldTextError('The text of a creature, and no other, starts with "On summon:".')
    effects = tuple(clause.effect for clause in clauses)
    if not on_summon and any(effect.who is Who.THIS for effect in effects):
        raise OldTextError('Only a creature can speak of "this creature".')
    aims = [clause.aim for clause in clauses if clause.aim]
    if len(aims) > 1:
        raise OldTextError('A card has one target. Write "it" to speak of that target again.')
    first_aimed = next((clause for clause in clauses if clause.effect.who is Who.TARGET), None)
    if first_aimed and not first_aimed.aim:
        raise OldTextError('"It" stands before any target.')
    if card_type == "equipment" and aims not in ([Aim.CREATURE], [Aim.OWN_CREATURE]):
        raise OldTextError('Equipment acts on "target creature".')
    return ParsedCard(aims[0] if aims else None, effects)
