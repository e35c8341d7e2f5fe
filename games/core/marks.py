"""Marks: the keywords, states and effects that a board shows on a card or a player."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from games.core.effect_state import Expiry, LastingChange, Until
from games.core.language.program import Restriction
from games.core.pieces import Piece, SeatState
from games.core.state import State


class Mark(Struct, frozen=True):
    #: A symbol in `static/vendor/game-icons/marks.svg`. With none, only the full card has the mark.
    icon: str
    label: str
    meaning: str = ""
    #: A number or a letter beside the icon.
    badge: str = ""


LIMIT_WORDS = {
    Restriction.CANT_ATTACK: "cannot attack",
    Restriction.CANT_ATTACK_PLAYERS: "cannot attack players",
    Restriction.CANT_BE_ATTACKED: "cannot be attacked",
    Restriction.CANT_DEFEND: "cannot defend",
    Restriction.CANT_BE_DEFENDED: "meets no defence",
    Restriction.MUST_ATTACK: "must attack",
    Restriction.CANT_READY: "does not ready",
    Restriction.CANT_ACTIVATE: "cannot use abilities",
    Restriction.ENTERS_EXHAUSTED: "enters exhausted",
    Restriction.NO_TARGET: "cannot be targeted",
    Restriction.NO_ENEMY_TARGET: "cannot be targeted by enemies",
    Restriction.NO_SPELL_TARGET: "cannot be targeted by spells",
    Restriction.CANT_BE_DESTROYED: "cannot be destroyed",
    Restriction.CANT_GAIN_LIFE: "cannot gain life",
    Restriction.CANT_DRAW: "cannot draw",
    Restriction.CANT_PLAY: "cannot play cards",
    Restriction.CANT_LOSE: "cannot lose",
    Restriction.HAND_REVEALED: "plays with an open hand",
    Restriction.NO_PREVENTION: "cannot prevent damage",
    Restriction.DEATHS_TWICE: "deaths trigger twice",
    Restriction.ARRIVALS_TWICE: "arrivals trigger twice",
}
_PROTECTIONS = {
    Restriction.CANT_BE_ATTACKED,
    Restriction.NO_TARGET,
    Restriction.NO_ENEMY_TARGET,
    Restriction.NO_SPELL_TARGET,
    Restriction.CANT_BE_DESTROYED,
    Restriction.CANT_LOSE,
}
_BOOSTS = {Restriction.CANT_BE_DEFENDED, Restriction.DEATHS_TWICE, Restriction.ARRIVALS_TWICE}


def effect_marks(
    state: State[Any], thing: Piece[Any] | SeatState[Any], auras: Iterable[Mark], defense: str
) -> tuple[Mark, ...]:
    """Return what card text is doing to a card or a player. `defense` is the game's word for it."""
    marks = [*_change_marks(state, thing.changes, defense), *auras]
    told = {mark.label for mark in marks}
    limits = map(limit_mark, thing.values.get("limits", ()))
    marks += [mark for mark in limits if mark.label not in told]
    if shield := thing.values.get("shield"):
        meaning = f"The next {shield} damage to it in this turn is prevented."
        marks.append(Mark("shielded", "Shielded", meaning))
    return tuple(marks)


def limit_mark(limit: str, meaning: str = "") -> Mark:
    icon = "shielded" if limit in _PROTECTIONS else "boost" if limit in _BOOSTS else "limit"
    return Mark(icon, LIMIT_WORDS[Restriction(limit)].capitalize(), meaning)


def keyword_mark(keyword: str, gained: bool, meaning: str) -> Mark:
    return Mark("", f"{'Has' if gained else 'Has lost'} {keyword.title()}", meaning)


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def _change_marks(
    state: State[Any], changes: Iterable[LastingChange], defense: str
) -> Iterator[Mark]:
    for change in changes:
        name, amount = change.name, change.amount
        origin = f"From {' and '.join(change.sources)}" if change.sources else ""
        words = ", ".join(filter(None, [origin, _duration(state, change.expiry)]))
        meaning = f"{words[0].upper()}{words[1:]}." if words else ""
        stat = defense if name == "defense" else name
        match change.kind:
            case "add":
                yield Mark("", f"{signed(amount)} {stat}", meaning)
            case "set":
                yield Mark("", f"{stat.capitalize()} set to {amount}", meaning)
            case "keyword":
                yield keyword_mark(name, bool(amount), meaning)
            case "limit":
                yield limit_mark(name, meaning)
            case "counter":
                label = f"{amount} {name} counter{'s' * (amount != 1)}"
                yield Mark("counter", label, meaning, str(amount))
            case "ability":
                yield Mark("boost", f"Has an ability from {name.splitlines()[0]}", meaning)
            case "silence":
                yield Mark("limit", "Silenced", f"It has lost its text. {meaning}".strip())
            case "control":
                yield Mark("swap", f"Borrowed from {state.seats[amount].name}", meaning)


def _duration(state: State[Any], expiry: Expiry | None) -> str:
    if expiry is None:
        return ""
    whose = "the" if expiry.seat is None else f"{state.seats[expiry.seat].name}’s"
    match expiry.until:
        case Until.TURN_ENDS:
            return "until this turn ends"
        case Until.TURN_STARTS:
            return f"until {whose} next turn"
        case Until.NEXT_TURN_ENDS:
            return f"during {whose} next turn"
    return "while that card stays in play"
