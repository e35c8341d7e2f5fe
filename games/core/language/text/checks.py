"""Refuses abilities that the engine could not run, however they were worded."""

from games.core.language import phrases, program
from games.core.language.phrases import Location, PickMode, Ref, Selector
from games.core.language.program import Ability, Duration, ForEach
from games.core.language.text.nodes import HIDDEN_PLACES
from games.core.language.text.unread import NotUnderstood, UnreadCause, impossible
from games.core.language.traversal import walk

_REMEMBERED = (Ref.THAT, Ref.THAT_CARD, Ref.THAT_PLAYER, Ref.OTHER_PARTY, Ref.EACH, Ref.THE_REST)


def ensure_runnable(ability: Ability) -> None:
    if isinstance(ability, program.Aura | program.CostRule | program.Prevention):
        _ensure_needs_no_input(ability)
    elif isinstance(ability, program.Activated | program.PlayRule) and ability.condition:
        _ensure_needs_no_input(ability.condition)
    if isinstance(ability, program.Activated):
        _ensure_counters_remain(ability)
    for part in walk(getattr(ability, "effects", ())):
        if isinstance(part, program.Lasting) and isinstance(
            part.rule, program.CostRule | program.Prevention
        ):
            if part.duration is Duration.FOR_GOOD and not part.once:
                raise NotUnderstood('Say how long this lasts, as in "this turn".')
            _ensure_needs_no_input(part.rule, remembers=True)
        elif isinstance(part, ForEach | program.Repeat):
            _ensure_no_nested_loop(part)


def _ensure_counters_remain(ability: program.Activated) -> None:
    moves = [each for each in ability.cost.effects if isinstance(each, program.MoveCards)]
    gone = ability.cost.sacrifice or any(each.cards is Ref.THIS for each in moves)
    counted = (part.of for part in walk(ability.effects) if isinstance(part, phrases.Counters))
    if gone and Ref.THIS in counted:
        raise impossible("A card that is not in play cannot have counters.")


def _ensure_no_nested_loop(loop: ForEach | program.Repeat) -> None:
    """Refuse nested loops, since they multiply. Only a loop over the players may hold another."""
    inner = [part for part in walk(loop.effects) if isinstance(part, ForEach | program.Repeat)]
    over_players = isinstance(loop, ForEach) and loop.who in (Ref.PLAYERS, Ref.OPPONENTS)
    if len(inner) > over_players:
        raise impossible("What is repeated cannot be repeated again.")


def _ensure_needs_no_input(rule: object, *, remembers: bool = False) -> None:
    for part in walk(rule):
        if isinstance(
            part, phrases.Between | phrases.Chance | phrases.Dead | phrases.Did | phrases.ThatMuch
        ):
            raise impossible("A standing rule cannot depend on chance or on an effect.")
        if part in _REMEMBERED and not remembers:
            raise impossible("A standing rule cannot speak of each card apart.")
        if isinstance(part, Selector):
            if part.pick is not PickMode.ALL:
                raise impossible("A standing rule picks nothing.")
            # At a physical table, a deck's size may be unknown.
            if part.place is Location.DECK or (
                part.place in HIDDEN_PLACES and (part.types or _needs_faces(part))
            ):
                message = "A standing rule cannot ask what a hand or a deck holds."
                raise NotUnderstood(message, UnreadCause.HIDDEN)


def _needs_faces(selector: Selector) -> bool:
    return any(test != phrases.Except(Ref.THIS) for test in selector.filters)
