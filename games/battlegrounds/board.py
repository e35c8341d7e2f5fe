"""What the Battlegrounds board needs beyond a view's values: the chain, and who guards whom."""

from msgspec import Struct

from games.battlegrounds.abilities import battle_abilities
from games.battlegrounds.ladder import guards, name_targets
from games.battlegrounds.position import (
    ChainLink,
    Piece,
    Player,
    State,
    field,
    find,
    find_in_play,
    in_play,
)
from games.battlegrounds.terms import AIRBORNE, AVATAR, ENTITY, PHASES, STEALTH
from games.core import pieces
from games.core.marks import Mark


class Blow(Struct, frozen=True):
    """An entity's best attack, with its armaments and bonuses."""

    damage: int
    #: Such as "fire", or blank.
    kind: str


class BoardNotes(Struct):
    phases: tuple[str, ...]
    #: What waits to resolve, the next first.
    chain: list[str]
    #: By seat: what an attack on it may hit, and why. None for the attacking side.
    ladders: list[Mark | None]
    #: These two are by the piece's id.
    blows: dict[int, Blow]
    roles: dict[int, str]


def describe(state: State) -> BoardNotes:
    active, chain = state.seats[state.values["active"]], state.values["chain"]
    entities = [piece for piece in in_play(state) if piece.card.type == ENTITY]
    roles = {}
    for link in chain:
        for reference, role in (link.actor, "attacking"), (link.target, "attacked"):
            if link.attack and isinstance(piece := find(state, reference), pieces.Piece):
                roles[piece.id] = role
    return BoardNotes(
        PHASES,
        [] if state.outcome else [describe_link(state, link) for link in reversed(chain)],
        [None if state.outcome else _ladder_mark(player, active) for player in state.seats],
        {piece.id: blow for piece in entities if (blow := _best_blow(piece))},
        roles,
    )


def describe_link(state: State, link: ChainLink) -> str:
    player, target, card = state.seats[link.seat], find(state, link.target), state.cards[link.card]
    whom = target.name if target else "a target that has left" if link.target else ""
    if not link.attack or link.number is None:
        return f"{player.name}’s {card.name}{f', aimed at {whom}' if whom else ''}"
    attacker, blow = find_in_play(state, link.actor), card.activated[link.number].printed_damage
    bonus = attacker.values.get("bonus", 0) if attacker else 0
    words = [f"{player.name}’s {(attacker or card).name} attacks", whom]
    words += [f"for {max(0, blow[0] + bonus)}"] if blow else []
    return " ".join(filter(None, words)) + (", which defends" if link.defence else "")


def _best_blow(entity: Piece) -> Blow | None:
    printed = [holder.card.activated[n].printed_damage for holder, n in battle_abilities(entity)]
    blows = [(max(0, n + entity.values.get("bonus", 0)), kind) for n, kind in filter(None, printed)]
    return Blow(*max(blows)) if blows else None


def _ladder_mark(player: Player, active: Player) -> Mark | None:
    if player.team == active.team or player.values["out"]:
        return None
    ordinary, flying = guards(player), guards(player, in_the_air=True)
    if not ordinary:
        avatars = [piece for piece in field(player) if piece.card.type == AVATAR]
        return Mark("target", "Open", f"Nothing guards {name_targets([player, *avatars], 'or')}.")
    rung = "Entities" if ordinary[0].card.type == ENTITY else "Fortifications"
    told = [f"{rung} guard {player.name}, and are the legal targets."]
    attackers = [piece.values for piece in field(active) if piece.card.type == ENTITY]
    if any(values.get(AIRBORNE) for values in attackers):
        outcome = f"is stopped by {name_targets(flying)}" if flying else "flies past"
        told.append(f"Airborne {outcome}.")
    if any(values.get(STEALTH) for values in attackers):
        told.append("Stealth slips past.")
    return Mark("guarded", "Guarded", " ".join(told))
