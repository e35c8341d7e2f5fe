"""What fields and point piles are worth, and winning a challenge."""

from collections.abc import Sequence
from typing import Any

from games.challenge.cards import FAIRY, IMP, KING, QUEEN
from games.challenge.position import NO_CONTROLLER, Piece, Player, State, captains

EMPTY_FIELD = {"field": 0, "extra_field": 0, "suit": 0, "controller": NO_CONTROLLER}
NO_CHALLENGE: dict[str, Any] = {
    "opener": None, "title": "", "soured": False,
    "imps": 0, "safe": (), "dormant": (), "queens": (), "kings": (),
}  # fmt: skip


def worth(state: State, pieces: Sequence[Piece]) -> int:
    """What these cards count in a point pile."""
    if state.options["scoring"] == "count":
        return len(pieces)
    return sum([piece.card.value for piece in pieces])


def leads(state: State, player: Player) -> bool:
    """Whether the player's field scores more than every other."""
    score, team = player.values["field"], player.team
    for other in state.seats:  # noqa: SIM110  (asked every turn, and `all` is four times as slow)
        if other.values["field"] >= score and other.team != team:
            return False
    return True


def win_challenge(state: State, player: Player) -> None:
    values, team, score = state.values, player.team, player.values["field"]
    sour = values["soured"] and state.options["sour_joker"] == "on"
    pile, gain = state.seats[team].zones["sour" if sour else "pile"], 0
    for captain in captains(state):
        field = captain.zones["field"]
        if field.pieces or captain.values["controller"] != NO_CONTROLLER:
            gain += worth(state, field.pieces)
            state.move_all(field, pile)
            if captain.team != team:
                state.set_team(captain.team, **EMPTY_FIELD)
    gain = -gain if sour else gain
    state.set_team(team, points=player.values["points"] + gain, **EMPTY_FIELD)
    title = f'"{values["title"]}"' if values["title"] else "the challenge"
    taste = ", soured by a joker" if sour else ""
    state.say(f"{player.name} wins {title} with {score}: {gain:+} to their points{taste}.")
    state.set(state, **NO_CHALLENGE)


def recount(state: State, captain: Player) -> None:
    """Works a field's values out from its cards, after some have left it or been turned."""
    pieces, values = captain.zones["field"].pieces, captain.values
    score = sum([piece.card.value for piece in pieces if not piece.values.get("down")])
    suits = [piece.card.bit for piece in pieces if piece.card.bit]
    controller = values["controller"] if values["controller"] != NO_CONTROLLER else captain.id
    state.set_team(
        captain.team,
        field=score + values["extra_field"],
        suit=suits[0] if suits else 0,
        controller=controller if pieces or values["extra_field"] else NO_CONTROLLER,
    )


def review(state: State) -> None:
    """Works every value out from where the cards lie."""
    for captain in captains(state):
        recount(state, captain)
        zones = captain.zones
        sour = worth(state, zones["sour"].pieces) if "sour" in zones else 0
        points = worth(state, zones["pile"].pieces) - sour + captain.values["extra_points"]
        state.set_team(captain.team, points=points)
    if state.options["special"] == "off":
        return
    played = [piece for captain in captains(state) for piece in captain.zones["field"].pieces]
    face_up = [piece for piece in played if not piece.values.get("down")]
    imps = sum(piece.card.type == IMP for piece in face_up)
    for piece in face_up:
        if piece.values.get("dormant") and not imps % 2:
            state.set(piece, dormant=0)

    def teams_with(kind: str, dormant: bool = False) -> tuple[int, ...]:
        found = (
            p for p in face_up if p.card.type == kind and bool(p.values.get("dormant")) == dormant
        )
        return tuple(sorted({piece.zone.seat for piece in found}))

    state.set(
        state,
        imps=imps,
        safe=teams_with(FAIRY),
        dormant=teams_with(FAIRY, dormant=True),
        queens=teams_with(QUEEN),
        kings=teams_with(KING),
        soured=any(not piece.card.bit for piece in played),
    )
