"""Damage, and what follows it: revival, the crypt, annihilation, and players going out."""

from games.battlegrounds import refusals as no
from games.battlegrounds.abilities import numbered, trigger, why_not_activate, with_armaments
from games.battlegrounds.battleground import leave
from games.battlegrounds.costs import STAMINA
from games.battlegrounds.effects import BATTLE, ENTITY, When
from games.battlegrounds.moves import Revive
from games.battlegrounds.position import (
    ANNIHILATED,
    CHAIN,
    CRYPT,
    DEFEND,
    FIELD,
    NONE,
    REDIRECT,
    REVIVE,
    Piece,
    Player,
    State,
    Target,
    Task,
    actor_for,
    add_task,
    field,
    fielded,
    links,
    name_of,
    standing,
)
from games.battlegrounds.targets import meant_by
from games.core import pieces

ANNIHILATING = ("lightning", "fire", "chaos")


def inflict(state: State, target: Target, amount: int, kind: str, source: str, actor: int) -> None:
    values = target.values
    if prevented := min(amount, values.get("shield", 0)):
        state.set(target, shield=values["shield"] - prevented)
        state.say(f"{prevented} damage to {name_of(target)} is prevented.")
        amount -= prevented
    if amount <= 0:
        return
    told = f"{source} inflicts {amount}{f' {kind}' if kind else ''} damage upon {name_of(target)}"
    if not isinstance(target, pieces.Piece):
        state.set(target, stamina=max(0, values[STAMINA] - amount))
        state.say(f"{told}, who has {values[STAMINA]} stamina.")
        return
    changes = {"damage": values["damage"] + amount}
    if kind in ANNIHILATING and target.card.type == ENTITY:
        changes["scorched"] = 1
    if changes["damage"] >= values["health"]:
        changes["felled_by"] = actor
    state.set(target, **changes)
    state.say(f"{told}.")


def heal(state: State, piece: Piece, amount: int) -> None:
    left = max(0, piece.values["damage"] - amount)
    if left or not piece.values.get("scorched"):
        state.set(piece, damage=left)
    else:
        state.set(piece, damage=0, scorched=0)


def is_beaten(piece: Piece) -> bool:
    values = piece.values
    return "damage" in values and values["damage"] >= values["health"]


def count_the_fallen(state: State) -> None:
    """After anything resolves: defeats, then players who are out, until nothing more follows."""
    while True:
        beaten = [
            piece
            for player in state.seats
            for piece in player.zones[FIELD].pieces
            if piece.values and is_beaten(piece) and not piece.values.get("fallen")
        ]
        if beaten:
            defeat(state, [piece for piece in beaten if not _is_spared(state, piece)])
        elif not _put_players_out(state):
            return


def _is_spared(state: State, piece: Piece) -> bool:
    """Revives it, or asks whether to."""
    if not _can_be_revived(state, piece):
        return False
    if piece.values.get("reprieve"):
        state.set(piece, reprieve=0)
        revive(state, piece)
    elif revivals(state, piece):
        state.set(piece, fallen=1)
        add_task(state, Task(REVIVE, piece.zone.seat, piece.id))
    else:
        return False
    return True


def _can_be_revived(state: State, piece: Piece) -> bool:
    whole = piece.card.type == ENTITY and piece.values["health"] > 0
    return whole and not piece.values.get("exhausted") and not _is_annihilated(state, piece)


def _is_annihilated(state: State, piece: Piece) -> bool:
    return bool(piece.values.get("scorched")) and state.values["phase"] == BATTLE


def revivals(state: State, entity: Piece) -> list[Revive]:
    return [
        Revive(entity.zone.seat, entity, holder, number)
        for holder in entity.zone.pieces
        for number in numbered(holder, When.REVIVAL)
        if not why_not_revive(state, entity, holder, number)
    ]


def why_not_revive(state: State, entity: Piece, holder: Piece, number: int) -> no.Why | None:
    player, actor = state.seats[entity.zone.seat], actor_for(state, holder)
    if holder.zone is not entity.zone:
        return no.CONTROLLER
    if why := why_not_activate(state, player, holder, number, in_chain=True):
        return why
    aim = holder.card.abilities[number].aim
    if aim is None or actor is None:
        return None if actor is entity else no.CANNOT_REVIVE
    able = actor is entity or not is_beaten(actor)
    return None if able and entity in meant_by(state, aim, player, actor.id) else no.CANNOT_REVIVE


def revive(state: State, entity: Piece) -> None:
    state.set(entity, damage=0, scorched=0, fallen=0, felled_by=NONE)
    state.say(f"{entity.card.name} is revived.")


def defeat(state: State, beaten: list[Piece]) -> None:
    """They fall together, so each one's abilities see the others still in play."""
    for piece in beaten:
        victor = fielded(state, piece.values.get("felled_by", NONE))
        where = "is annihilated" if _is_annihilated(state, piece) else "goes to the crypt"
        state.say(f"{piece.card.name} is defeated, and {where}.")
        if victor and piece.card.type == ENTITY:
            for holder, number in with_armaments(victor, When.DEFEATS):
                trigger(state, holder, number)
        for holder, number in with_armaments(piece, When.DEFEATED):
            trigger(state, holder, number)
    for piece in beaten:
        leave(state, piece, ANNIHILATED if _is_annihilated(state, piece) else CRYPT)


def _put_players_out(state: State) -> bool:
    reasons = {
        player: "has no card to draw" if player.values["decked"] else "has no stamina left"
        for player in state.seats
        if (player.values[STAMINA] <= 0 or player.values["decked"]) and not player.values["out"]
    }
    if reasons:
        put_out(state, reasons)
    return bool(reasons) and state.outcome is None


def put_out(state: State, reasons: dict[Player, str]) -> None:
    for player in reasons:
        state.set(player, out=1)
    told = " and ".join(f"{player.name} {reason}" for player, reason in reasons.items())
    teams = {player.team for player in standing(state)}
    side = [p for p in state.seats if p.team in (teams or {player.team for player in reasons})]
    if not teams:
        state.end(f"{told}: the game is a draw.", tied=[player.id for player in side])
    elif len(teams) == 1:
        winners = f"{' and '.join(p.name for p in side)} {'win' if len(side) > 1 else 'wins'}"
        state.end(f"{told}: {winners}.", winners=[player.id for player in side])
    else:
        for player, reason in reasons.items():
            state.say(f"{player.name} {reason}, and is out. Their cards leave play.")
            _clear_away(state, player)


def _clear_away(state: State, player: Player) -> None:
    for piece in [*field(player), *player.zones[CHAIN].pieces]:
        leave(state, piece, CRYPT)
    state.set(
        state,
        chain=tuple(link for link in links(state) if link.seat != player.id),
        waiting=tuple(seat for seat in state.values["waiting"] if seat != player.id),
        tasks=tuple(task for task in state.values["tasks"] if Task._make(task).seat != player.id),
    )
    reopen_attack(state)


def reopen_attack(state: State) -> None:
    """Withdraws a question about the attack that is resolving, to be asked again if it stands."""
    tasks = state.values["tasks"]
    kept = tuple(task for task in tasks if Task._make(task).kind not in (DEFEND, REDIRECT))
    if kept != tasks:
        state.set(state, tasks=kept)
