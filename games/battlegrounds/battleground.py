"""Cards come into play and leave it, and lasting effects follow."""

from games.battlegrounds.effects import (
    AIRBORNE,
    ARMAMENT,
    BODIES,
    KEYWORDS,
    STEALTH,
    Change,
    Pick,
    Side,
    When,
)
from games.battlegrounds.position import (
    FIELD,
    NONE,
    Piece,
    State,
    armaments_of,
    in_play,
    links,
)
from games.battlegrounds.targets import fits

_Worked = dict[str, int]


def arrive(state: State, piece: Piece) -> None:
    """Gives a card that has come into play its values. The caller then refreshes."""
    if piece.card.type == ARMAMENT:
        state.set(piece, wielder=NONE)
    elif piece.card.type in BODIES:
        state.set(piece, damage=0, **{k: n for k, n in _own_values(piece).items() if n})


def leave(state: State, piece: Piece, zone: str) -> None:
    """To a zone of its owner's. What it wielded stays, and what was aimed at it has no target."""
    for armament in armaments_of(piece):
        state.set(armament, wielder=NONE)
    state.move(piece, state.seats[piece.owner].zones[zone])
    forget(state, piece)


def forget(state: State, piece: Piece) -> None:
    """A card that comes back is a new one to whatever is waiting."""
    if not state.values["chain"]:
        return
    chain = tuple(
        link._replace(
            target=NONE if link.target == piece.id else link.target,
            actor=NONE if link.actor == piece.id else link.actor,
        )
        for link in links(state)
    )
    if chain != state.values["chain"]:
        state.set(state, chain=chain)


def refresh(state: State) -> None:
    """Works out again the health, bonus and keywords of everything in play."""
    cards = in_play(state)
    worked = {piece: _own_values(piece) for piece in cards if piece.card.type in BODIES}
    lasting: list[tuple[Piece, Piece | None, Change]] = []
    for source in cards:
        actor: Piece | None = source
        if (wielder := source.values.get("wielder")) is not None:
            actor = state.pieces.get(wielder)
            if actor in worked:
                # Different for each set of armaments, so that two namesakes are told apart.
                worked[actor]["arms"] += source.id + 1
        for ability in source.card.abilities:
            if ability.when is When.ALWAYS:
                lasting += [(source, actor, e) for e in ability.effects if isinstance(e, Change)]
    # Keywords come first, since "Airborne entities get +1 health" goes by them.
    lasting.sort(key=lambda each: each[2].value not in KEYWORDS)
    for source, actor, change in lasting:
        _spread(state, source, actor, change, worked)
    for piece, values in worked.items():
        held = piece.values
        if changed := {key: n for key, n in values.items() if held.get(key, 0) != n}:
            state.set(piece, **changed)


def _own_values(piece: Piece) -> _Worked:
    card, get = piece.card, piece.values.get
    airborne = get("turn_airborne") or get("extra_airborne") or AIRBORNE in card.traits
    stealth = get("turn_stealth") or get("extra_stealth") or STEALTH in card.traits
    return {
        "health": (card.health or 0) + get("extra_health", 0) + get("turn_health", 0),
        "bonus": get("extra_bonus", 0) + get("turn_bonus", 0),
        AIRBORNE: int(airborne > 0),
        STEALTH: int(stealth > 0),
        "arms": 0,
    }


def _spread(
    state: State, source: Piece, actor: Piece | None, change: Change, worked: dict[Piece, _Worked]
) -> None:
    whom, key, seat = change.whom, change.value, state.seats[source.zone.seat]
    if actor is None:
        return
    reached = [actor] if actor in worked else []
    if whom.pick is Pick.EACH:
        sides = [seat] if whom.side is Side.OWN else state.seats
        reached = [
            piece
            for side in sides
            if whom.side is not Side.ENEMY or side.team != seat.team
            for piece in side.zones[FIELD].pieces
            if piece.card.type in whom.types
            and fits(state, piece, whom.traits, actor.id, worked[piece])
        ]
    for piece in reached:
        if key not in KEYWORDS:
            worked[piece][key] += change.amount
        elif not (piece.values.get(f"turn_{key}") or piece.values.get(f"extra_{key}")):
            worked[piece][key] = int(change.amount > 0)
