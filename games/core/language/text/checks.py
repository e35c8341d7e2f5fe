"""Refuses an ability that the interpreter could not run, whichever sentences made it."""

from games.core.language.phrases import (
    Between,
    Chance,
    Counters,
    Dead,
    Did,
    Except,
    Location,
    Pick,
    Ref,
    Selector,
    ThatMuch,
)
from games.core.language.program import (
    Ability,
    Activated,
    Aura,
    CostRule,
    Duration,
    ForEach,
    Lasting,
    MoveCards,
    PlayRule,
    Prevention,
    Repeat,
)
from games.core.language.text.nodes import HIDDEN_PLACES, walk
from games.core.language.text.unread import NotUnderstood, UnreadCause, impossible

_REMEMBERED = (Ref.THAT, Ref.THAT_CARD, Ref.THAT_PLAYER, Ref.OTHER_PARTY, Ref.EACH, Ref.THE_REST)


def ensure_runs(ability: Ability) -> None:
    if isinstance(ability, Aura | CostRule | Prevention):
        _ensure_asks_nothing(ability)
    elif isinstance(ability, Activated | PlayRule) and ability.condition:
        _ensure_asks_nothing(ability.condition)
    if isinstance(ability, Activated):
        _ensure_counts_what_is_there(ability)
    for part in walk(getattr(ability, "effects", ())):
        if isinstance(part, Lasting) and isinstance(part.rule, CostRule | Prevention):
            if part.duration is Duration.FOR_GOOD and not part.once:
                raise NotUnderstood('Say how long this lasts, as in "this turn".')
            _ensure_asks_nothing(part.rule, remembers=True)
        elif isinstance(part, ForEach | Repeat):
            _ensure_ends_soon(part)


def _ensure_counts_what_is_there(ability: Activated) -> None:
    moves = [each for each in ability.cost.effects if isinstance(each, MoveCards)]
    gone = ability.cost.sacrifice or any(each.cards is Ref.THIS for each in moves)
    counted = (part.of for part in walk(ability.effects) if isinstance(part, Counters))
    if gone and Ref.THIS in counted:
        raise impossible("A card that is not in play cannot have counters.")


def _ensure_ends_soon(loop: ForEach | Repeat) -> None:
    """Loops within loops multiply. Only a loop over the players, who are few, may hold another."""
    inner = [part for part in walk(loop.effects) if isinstance(part, ForEach | Repeat)]
    over_players = isinstance(loop, ForEach) and loop.who in (Ref.PLAYERS, Ref.OPPONENTS)
    if len(inner) > over_players:
        raise impossible("What is repeated cannot be repeated again.")


def _ensure_asks_nothing(rule: object, *, remembers: bool = False) -> None:
    for part in walk(rule):
        if isinstance(part, Between | Chance | Dead | Did | ThatMuch):
            raise impossible("A standing rule cannot depend on chance or on an effect.")
        if part in _REMEMBERED and not remembers:
            raise impossible("A standing rule cannot speak of each card apart.")
        if isinstance(part, Selector):
            if part.pick is not Pick.ALL:
                raise impossible("A standing rule picks nothing.")
            # At a physical table, a deck may be of a size that nobody has said.
            if part.place is Location.DECK or (
                part.place in HIDDEN_PLACES and (part.types or _asks_what(part))
            ):
                message = "A standing rule cannot ask what a hand or a deck holds."
                raise NotUnderstood(message, UnreadCause.HIDDEN)


def _asks_what(selector: Selector) -> bool:
    return any(test != Except(Ref.THIS) for test in selector.filters)
