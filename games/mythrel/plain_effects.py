"""Recognizes the cards that do fixed things to one target and to the players, for `gains.py`."""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.core.language import program as g
from games.core.language.phrases import Occurrence, PickMode, Ref, Selector, Stat, Who

#: What is done, to which of a creature's values if any, and by how much.
PlainStep: TypeAlias = tuple[Literal["damage", "add", "set", "destroy", "gain", "draw"], str, int]

_ON_SUMMON = (g.Trigger(Occurrence.ENTERS, Ref.THIS),)
_STATES = {"freeze": "frozen", "poison": "poisoned"}


class PlainEffect(Struct, frozen=True):
    """The steps for a card's target and for each player. A card with no text has none."""

    target: list[PlainStep] = []
    own: list[PlainStep] = []
    other: list[PlainStep] = []


def find_plain_effect(program: g.Program, *, summons: bool) -> PlainEffect | None:
    match [ability for ability in program if not isinstance(ability, g.Keywords)]:
        case []:
            effects: g.Effects = ()
        case [g.OnPlay(effects)] if not summons:
            pass
        case [g.Triggered(triggers, effects, False)] if summons and triggers == _ON_SUMMON:
            pass
        case _:
            return None
    plain = PlainEffect()
    for number, effect in enumerate(effects):
        who, steps = _read(effect)
        if not steps:
            return None
        if who in (Ref.YOU, Ref.OPPONENTS, Ref.PLAYERS):
            plain.own.extend(() if who is Ref.OPPONENTS else steps)
            plain.other.extend(() if who is Ref.YOU else steps)
        elif (who is Ref.THAT and _target_is_still_that(plain)) if number else _is_one_target(who):
            plain.target.extend(steps)
        else:
            return None
    return plain


def _read(effect: g.Effect) -> tuple[Who | None, list[PlainStep]]:
    """Return whom an effect is for and its steps, or no steps if it is not plain."""
    match effect:
        case g.Damage(who, int(amount)) if effect == g.Damage(who, amount):
            return who, [("damage", "", amount)]
        case g.Gain(who, "life", int(amount)):
            return who, [("gain", "", amount)]
        case g.Draw(who, int(amount)):
            return who, [("draw", "", amount)]
        case g.Destroy(who):
            return who, [("destroy", "", 0)]
        case g.GameVerb(verb=verb, who=who) if verb in _STATES:
            return who, [("set", _STATES[verb], 1)]
        case g.Modify(who, changes, g.Duration.FOR_GOOD):
            steps = [step for change in changes if (step := _read_change(change))]
            return who, steps if len(steps) == len(changes) else []
    return None, []


def _read_change(change: g.Change) -> PlainStep | None:
    match change:
        case g.Add(Stat.ATTACK | Stat.DEFENSE as stat, int(amount), sign):
            return "add", stat.value, sign * amount
        case g.Set(Stat.ATTACK | Stat.DEFENSE as stat, int(amount)):
            return "set", stat.value, amount
        case g.GiveKeyword(keyword, lost):
            return "set", keyword, int(not lost)
    return None


def _is_one_target(who: Who | None) -> bool:
    return isinstance(who, Selector) and who == Selector(PickMode.TARGET, who.types, who.whose)


def _target_is_still_that(plain: PlainEffect) -> bool:
    return bool(plain.target) and not (plain.own or plain.other or plain.target[-1][0] == "destroy")
