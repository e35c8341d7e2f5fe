"""Turns a move's events into cues: what the board shows of it, in order, to one viewer."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from games.core.events import EVERYONE, SHARED, CardDrawn, CardMoved, ControlChanged, GameEvent
from games.core.messages import Mention, Message, fill_in, motions_of, write_message
from games.core.motion import DAMAGE, Motion, Part
from games.core.pieces import Zone
from games.core.state import State

#: A move that causes more than this is shown only so far.
MAX_CUES = 40


class Spot(Struct, omit_defaults=True):
    """A place on the board: a seat, a zone, or a card by its name and, if it is known, its id."""

    seat: int | None = None
    zone: str = ""
    piece: int | None = None
    name: str = ""


class Cue(Struct, omit_defaults=True):
    #: A `Motion`'s effect, "draw" or "move".
    effect: str
    source: Spot | None = None
    target: Spot | None = None
    words: str = ""
    tone: str = ""
    total: str = ""
    numbers: tuple[int, ...] = ()


def cues_of(events: Iterable[GameEvent[Any]], state: State[Any], viewer: int) -> list[Cue]:
    """Return the cues of one move. `state` is the position after it, or a later one.

    Draws and moves come from the events, so a game whose messages are only text has them too. A
    piece is named only if a message that the viewer gets names it, or if they can see it now.
    """
    cues: list[Cue] = []
    for event in events:
        match event:
            case Message() if event.audience is None or event.audience & viewer:
                for motion in motions_of(event):
                    _add(cues, _cue(motion, event, state))
            case CardDrawn(source, zone) if source != zone and state.zones[zone].name == "hand":
                cues.append(Cue("draw", _zone(state.zones[source]), _zone(state.zones[zone])))
            case CardMoved(number, zone) | ControlChanged(number, zone):
                piece = state.pieces.get(number)
                if piece and piece.named and (viewer == EVERYONE or piece.audience & viewer):
                    card = Spot(piece=number, name=piece.name)
                    cues.append(Cue("move", card, _zone(state.zones[zone])))
    return list(_with_ids(cues))[:MAX_CUES]


def _cue(motion: Motion, message: Message, state: State[Any]) -> Cue:
    def spot(part: Part) -> Spot | None:
        if isinstance(part, int):
            return _spot(message.details[part])
        return _spot(getattr(message, part)) if part else None

    def written(words: str) -> str:
        return words and fill_in(words, message, state.setup)

    if motion == DAMAGE and not message.amount:
        return Cue("label", target=spot("target"), words="No damage")
    told = motion.effect in ("play", "duel")
    return Cue(
        motion.effect,
        spot(motion.source),
        spot(motion.target),
        write_message(message, state.setup) if told else written(motion.words),
        motion.tone,
        written(motion.total),
        tuple(int(message.details[place]) for place in motion.numbers),
    )


def _add(cues: list[Cue], cue: Cue) -> None:
    """Add a cue. A play or a duel is shown before its cards move, whenever the rules tell it."""
    place = len(cues)
    while place and (last := cues[place - 1]).effect == "move":
        if cue.effect != "duel" and (cue.effect, cue.source) != ("play", last.source):
            break
        place -= 1
    cues.insert(place, cue)


def _with_ids(cues: list[Cue]) -> Iterator[Cue]:
    """Yield the cues. A card that a message only names is the one of that name that moved."""
    moved = {c.source.name: c.source for c in reversed(cues) if c.effect == "move" and c.source}
    for cue in cues:
        if cue.effect == "play" and cue.source and cue.source.piece is None:
            cue.source = moved.get(cue.source.name, cue.source)
        yield cue


def _spot(mention: Mention) -> Spot | None:
    if isinstance(mention, int):
        return Spot(seat=mention)
    if isinstance(mention, tuple):
        return Spot(piece=mention[0], name=mention[1])
    return Spot(name=mention) if mention else None


def _zone(zone: Zone[Any]) -> Spot:
    if zone.seat == SHARED:
        return Spot(zone=zone.name)
    return Spot(seat=zone.seat, zone=f"{zone.seat}/{zone.name}")
