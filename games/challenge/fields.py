"""Scores fields and point piles, and awards a challenge to its winner."""

from collections.abc import Sequence

from games.challenge import log
from games.challenge.cards import FAIRY, IMP, KING, QUEEN
from games.challenge.position import (
    GameValues,
    Piece,
    Player,
    SeatValues,
    State,
    Teams,
    first_members,
)

EMPTY_FIELD: SeatValues = {"field": 0, "extra_field": 0, "suit": 0, "controller": None}
NO_CHALLENGE: GameValues = {
    "opener": None, "title": "", "soured": False,
    "imps": 0, "safe": (), "dormant": (), "queens": (), "kings": (),
}  # fmt: skip


def pile_points(state: State, pieces: Sequence[Piece]) -> int:
    """Return what these cards are worth in a point pile."""
    if state.options["scoring"] == "count":
        return len(pieces)
    return sum([piece.card.value for piece in pieces])


def is_leading(state: State, player: Player) -> bool:
    """Return whether the player's field scores more than every other."""
    score, team = player.values["field"], player.team
    for other in state.seats:  # noqa: SIM110  (asked every turn, and `all` is four times as slow)
        if other.values["field"] >= score and other.team != team:
            return False
    return True


def win_challenge(state: State, player: Player) -> None:
    values, team, score = state.values, player.team, player.values["field"]
    sour = values["soured"] and state.options["sour_joker"] == "on"
    pile, gain = state.seats[team].zones["sour" if sour else "pile"], 0
    for member in first_members(state):
        field = member.zones["field"]
        if member.values["out"]:
            state.move_all(field, state.shared["aside"])
        elif field.pieces or member.values["controller"] is not None:
            gain += pile_points(state, field.pieces)
            state.move_all(field, pile)
        else:
            continue
        if member.team != team:
            state.set_team(member.team, EMPTY_FIELD)
    gain = -gain if sour else gain
    state.set_team(team, {"points": player.values["points"] + gain, **EMPTY_FIELD})
    if title := values["title"]:
        kind = log.WINS_NAMED_SOUR if sour else log.WINS_NAMED
        state.log(kind, player.id, None, gain, (score, title))
    else:
        state.log(log.WINS_SOUR if sour else log.WINS, player.id, None, gain, (score,))
    state.set(state, NO_CHALLENGE)


def recount_field(state: State, member: Player) -> None:
    """Recompute a field's values, after cards have left it or been turned face down."""
    pieces, values = member.zones["field"].pieces, member.values
    score = sum([piece.card.value for piece in pieces if not piece.values.get("down")])
    suits = [piece.card.bit for piece in pieces if piece.card.bit]
    controller = values["controller"]
    if values["out"] or not (pieces or values["extra_field"]):
        controller = None
    elif controller is None:
        controller = member.id
    score, suit = score + values["extra_field"], suits[0] if suits else 0
    state.set_team(member.team, {"field": score, "suit": suit, "controller": controller})


def recount_all(state: State) -> None:
    """Recompute every value from where the cards lie."""
    for member in first_members(state):
        recount_field(state, member)
        zones = member.zones
        sour = pile_points(state, zones["sour"].pieces) if "sour" in zones else 0
        points = pile_points(state, zones["pile"].pieces) - sour + member.values["extra_points"]
        state.set_team(member.team, {"points": points})
    if state.options["special"] == "off":
        return
    played = [piece for member in first_members(state) for piece in member.zones["field"].pieces]
    face_up = [piece for piece in played if not piece.values.get("down")]
    imps = sum(piece.card.type == IMP for piece in face_up)
    for piece in face_up:
        if piece.values.get("dormant") and not imps % 2:
            state.set(piece, {"dormant": 0})

    def teams_with(kind: str, dormant: bool = False) -> Teams:
        of_kind = (piece for piece in face_up if piece.card.type == kind)
        found = (piece for piece in of_kind if bool(piece.values.get("dormant")) == dormant)
        return tuple(sorted({piece.zone.seat for piece in found}))

    state.set(
        state,
        {
            "imps": imps,
            "safe": teams_with(FAIRY),
            "dormant": teams_with(FAIRY, dormant=True),
            "queens": teams_with(QUEEN),
            "kings": teams_with(KING),
            "soured": any(not piece.card.bit for piece in played),
        },
    )
