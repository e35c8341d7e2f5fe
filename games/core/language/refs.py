"""Compiles the phrases that name cards or players without picking: "you", "it", "its owner"."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from games.core.effect_state import LastingChange, Reference
from games.core.language.board import CardOrPlayer
from games.core.language.context import Execution
from games.core.language.phrases import Location, Ref

Things: TypeAlias = Callable[[Execution[Any]], Sequence[CardOrPlayer]]


def _taken_cards(run: Execution[Any]) -> list[CardOrPlayer]:
    mark, exile = LastingChange("taken", amount=run.frame.this.id), run.board.zones[Location.EXILE]
    return [p for seat in run.state.seats for p in seat.zones[exile].pieces if mark in p.changes]


def _opponents(run: Execution[Any]) -> list[CardOrPlayer]:
    team, is_out = run.player.team, run.board.is_out
    return [each for each in run.state.seats if each.team != team and not is_out(each)]


def _other_players(run: Execution[Any]) -> list[CardOrPlayer]:
    those = run.things(run.frame.that_player)
    return [each for each in run.players() if each not in those]


_REMEMBERED: dict[Ref, Callable[[Execution[Any]], Sequence[Reference]]] = {
    Ref.THIS: lambda run: (run.frame.this,),
    Ref.WIELDER: lambda run: (run.frame.wielder,) if run.frame.wielder else (),
    Ref.THAT: attrgetter("frame.that"),
    Ref.THAT_CARD: attrgetter("frame.that_card"),
    Ref.THAT_PLAYER: attrgetter("frame.that_player"),
    Ref.THE_REST: attrgetter("frame.the_rest"),
    Ref.OTHER_PARTY: attrgetter("frame.other_party"),
}
_PRESENT: dict[Ref, Things] = {
    Ref.YOU: lambda run: (run.player,),
    Ref.OPPONENTS: _opponents,
    Ref.TEAM: lambda run: [each for each in run.players() if each.team == run.player.team],
    Ref.NOT_YOU: lambda run: [each for each in run.players() if each is not run.player],
    Ref.PLAYERS: Execution.players,
    Ref.ACTIVE: lambda run: (run.state.seats[run.state.values["active"]],),
    Ref.OTHER_PLAYERS: _other_players,
    Ref.EACH: lambda run: (run.each,) if run.each else (),
    Ref.DEALER: lambda run: (run.dealer,) if run.dealer else (),
    Ref.TAKEN: _taken_cards,
}


def compile_ref(ref: Ref, past: bool) -> Things:
    """Compile a `Ref`. With `past`, include cards that have left play, as they last were."""
    if ref in _PRESENT:
        return _PRESENT[ref]
    held = _REMEMBERED[ref]
    if past:
        return lambda run: run.remembered(held(run))
    return lambda run: run.things(held(run))
