"""Cards come into play and leave it, and lasting effects follow."""

from collections.abc import Sequence

from games.battlegrounds.effects import (
    AIRBORNE,
    ARMAMENT,
    BODIES,
    KEYWORDS,
    STEALTH,
    Change,
    Pick,
    When,
)
from games.battlegrounds.position import (
    NONE,
    Piece,
    State,
    armaments_of,
    fielded,
    in_play,
    links,
)
from games.battlegrounds.targets import fits, sides

_Worked = dict[str, int]


def arrive(state: State, piece: Piece) -> None:
    """Gives a card that has come into play its values."""
    card = piece.card
    if card.type == ARMAMENT:
        state.set(piece, wielder=NONE)
    elif card.type in BODIES:
        state.set(piece, damage=0, health=card.health)
    if card.aura or card.type in BODIES:
        refresh(state, None if card.aura else [piece])


def leave(state: State, piece: Piece, zone: str) -> None:
    """To a zone of its owner's. What it wielded stays, and what was aimed at it has no target."""
    dropped, wielder = armaments_of(piece), fielded(state, piece.values.get("wielder", NONE))
    for armament in dropped:
        state.set(armament, wielder=NONE)
    state.move(piece, state.seats[piece.owner].zones[zone])
    forget(state, piece)
    if any(each.card.aura for each in (piece, *dropped)):
        refresh(state)
    elif wielder:
        refresh(state, [wielder])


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


def refresh(state: State, changed: Sequence[Piece] | None = None) -> None:
    """Works out again the health, bonus and keywords of these cards, or of all that are in play."""
    cards = in_play(state)
    worked = {p: _own_values(p) for p in changed or cards if p.card.type in BODIES}
    lasting: list[tuple[Piece, Change]] = []
    for source in cards:
        card = source.card
        actor = state.pieces.get(source.values["wielder"]) if card.slot else source
        if actor is None or not (card.aura or actor in worked):
            continue
        if card.slot and actor in worked:
            # Different for each set of armaments, so that two namesakes are told apart.
            worked[actor]["arms"] += source.id + 1
        for ability in card.abilities:
            if ability.when is When.ALWAYS:
                lasting += [(actor, e) for e in ability.effects if isinstance(e, Change)]
    # Keywords come first, since "Airborne entities get +1 health" goes by them.
    lasting.sort(key=lambda each: each[1].value not in KEYWORDS)
    for actor, change in lasting:
        _spread(state, actor, change, worked)
    for piece, values in worked.items():
        held = piece.values
        if new := {key: n for key, n in values.items() if held.get(key, 0) != n}:
            state.set(piece, **new)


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


def _spread(state: State, actor: Piece, change: Change, worked: dict[Piece, _Worked]) -> None:
    whom, key = change.whom, change.value
    reached = [actor] if actor in worked else []
    if whom.pick is Pick.EACH:
        seats = [seat.id for seat in sides(state, whom, state.seats[actor.zone.seat])]
        reached = [
            piece
            for piece, values in worked.items()
            if piece.zone.seat in seats
            and piece.card.type in whom.types
            and fits(state, piece, whom.traits, actor.id, values)
        ]
    for piece in reached:
        if key not in KEYWORDS:
            worked[piece][key] += change.amount
        elif not (piece.values.get(f"turn_{key}") or piece.values.get(f"extra_{key}")):
            worked[piece][key] = int(change.amount > 0)
