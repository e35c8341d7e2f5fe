"""A battle: two characters face down, two dice, and where each card goes."""

from games.core.errors import IllegalMove
from games.core.hidden import find_or_reveal
from games.mon import log
from games.mon.pile import draw_die, look_at_top, name_die, put_under
from games.mon.position import (
    ATTACK,
    DEFEND,
    ROLL,
    SWORD,
    Attack,
    Battle,
    Character,
    Defend,
    Roll,
    State,
)
from games.mon.rounds import next_battle


def attack(state: State, move: Attack) -> None:
    seat, kind, card = move.seat, move.kind, move.card
    zones = state.seats[seat].zones
    state.move(find_or_reveal(state, zones["hand"], card), zones["battle"])
    silhouette = card.silhouette if state.options["silhouette_truce"] == "on" else ""
    state.set(state, {"phase": DEFEND, "attacker": seat, "kind": kind, "silhouette": silhouette})
    if silhouette:
        state.log(log.ATTACKS_IN_SILHOUETTE, seat, None, None, (kind, silhouette))
    else:
        state.log(log.ATTACKS, seat, None, None, (kind,))


def defend(state: State, move: Defend) -> None:
    defender = state.seats[move.seat]
    attacking = state.seats[1 - move.seat].zones["battle"].pieces[0]
    defending = find_or_reveal(state, defender.zones["hand"], move.card)
    theirs, ours = attacking.card.name, defending.card.name
    state.log(log.DEFENDS, move.seat, attacking.mention, None, (ours,))
    risen = state.values["risen"]
    if theirs in risen or ours in risen:
        _undead_strikes(state, attacking, defending)
    elif state.dice:
        first = draw_die(state, state.values["top"])
        _resolve_battle(state, attacking, defending, first, draw_die(state, look_at_top(state)))
    else:
        state.move(defending, defender.zones["battle"])
        state.show(attacking, attacking.card)
        state.show(defending, defending.card)
        state.set(state, {"phase": ROLL})


def roll(state: State, move: Roll) -> None:
    player = state.seats[move.seat]
    if player.zones["die"].pieces:
        raise IllegalMove(f"{player.name} has a die already. Undo it to name another.", "phase")
    name_die(state, player, move.card)
    state.log(log.DRAWS_DIE, player.id, player.zones["die"].pieces[0].mention, move.card.die)
    resolve_if_rolled(state)


def resolve_if_rolled(state: State) -> None:
    attacker = state.values["attacker"]
    assert attacker is not None
    ours, theirs = state.seats[attacker].zones, state.seats[1 - attacker].zones
    if ours["die"].pieces and theirs["die"].pieces:
        first, second = ours["die"].pieces[0], theirs["die"].pieces[0]
        put_under(state, first)
        put_under(state, second)
        _resolve_battle(state, ours["battle"].pieces[0], theirs["battle"].pieces[0], first, second)


def _resolve_battle(
    state: State, attacking: Character, defending: Character, first: Character, second: Character
) -> None:
    """Decide the battle. The two dice, `first` and `second`, are already under the pile."""
    a, d, a_die, d_die = attacking.card, defending.card, first.card, second.card
    kind, attacker = state.values["kind"], attacking.zone.seat
    assert kind
    ours, theirs = (a.sword, d.shield) if kind == SWORD else (a.candle, d.humour)
    if state.options["dark_bonus"] == "on" and a.shade != d.shade:
        ours, theirs = (ours + 1, theirs) if a.shade == "dark" else (ours, theirs + 1)
    if attacking.values or defending.values:
        ours += attacking.values.get("bonus", 0)
        theirs += defending.values.get("bonus", 0)
    margin = ours + a_die.die - theirs - d_die.die
    details: tuple[int | str, ...] = ours, a_die.die, a_die.name, theirs, d_die.die, d_die.name
    if margin > 0:
        winner, result = attacker, _reward(state, attacking, defending, first)
        details += attacker, a_die.name, d.name
    elif margin < 0:
        winner, result = 1 - attacker, _reward(state, defending, attacking, second)
        details += 1 - attacker, d_die.name, a.name
    else:
        winner, result = None, log.BATTLE_TIED
        for piece in (attacking, defending):
            state.move(piece, state.seats[piece.zone.seat].zones["weary"])
    state.log(result, attacking.mention, defending.mention, None, details)
    attack, defense = (a.name, ours, a_die.name, a_die.die), (d.name, theirs, d_die.name, d_die.die)
    next_up = attacker if margin > 0 else 1 - attacker
    next_battle(state, next_up, (kind, attacker, winner, attack, defense), top_drawn=True)


def _reward(state: State, victor: Character, beaten: Character, recruit: Character) -> str:
    """Give the winner its recruit, and return the kind of message to log."""
    winner, loser = state.seats[victor.zone.seat], state.seats[beaten.zone.seat]
    weary, fallen, result = winner.zones["weary"], state.shared["fallen"], log.BATTLE_WON
    if recruit.zone is fallen:
        state.set(state, {"risen": (*state.values["risen"], recruit.card.name)})
        result = log.UNDEAD_WON
    state.move(victor, weary)
    state.move(recruit, weary)
    state.move(beaten, fallen)
    state.set(winner, {"army": winner.values["army"] + 1})
    state.set(loser, {"army": loser.values["army"] - 1})
    return result


def _undead_strikes(state: State, attacking: Character, defending: Character) -> None:
    risen, kind, attacker = state.values["risen"], state.values["kind"], attacking.zone.seat
    assert kind
    for piece in (attacking, defending):
        name, player = piece.card.name, state.seats[piece.zone.seat]
        if name in risen:
            state.move(piece, state.shared["gone"])
            state.log(log.UNDEAD_STRIKES, piece.mention)
        else:
            state.move(piece, state.shared["fallen"])
            state.log(log.GOES_UNDER, None, piece.mention)
        state.set(player, {"army": player.values["army"] - 1})
    names = attacking.card.name, defending.card.name
    state.set(state, {"risen": tuple([name for name in risen if name not in names])})
    last: Battle = (kind, attacker, None, (names[0], 0, "", 0), (names[1], 0, "", 0))
    next_battle(state, 1 - attacker, last, top_drawn=False)


def recheck(state: State) -> None:
    """Recount the armies after a judge's change, and call off a battle that lacks a fighter."""
    values, armies = state.values, []
    for player in state.seats:
        zones = (player.zones[name] for name in ("hand", "battle", "weary"))
        army = [piece for zone in zones for piece in zone.pieces]
        state.set(player, {"army": len(army) + player.values["extra_army"]})
        armies += [piece.card.name for piece in army]
    state.set(state, {"risen": tuple(name for name in values["risen"] if name in armies)})
    if values["top"] not in [piece.id for piece in state.shared["undead"].pieces]:
        state.set(state, {"top": None})
    fighters = {ATTACK: (), DEFEND: (values["attacker"],), ROLL: (0, 1)}[values["phase"]]
    whole = all(len(p.zones["battle"].pieces) == (p.id in fighters) for p in state.seats)
    if whole and values["phase"] == ROLL:
        resolve_if_rolled(state)
    elif not whole or not all(p.zones["hand"].pieces or p.id in fighters for p in state.seats):
        for player in state.seats:
            state.move_all(player.zones["battle"], player.zones["hand"], conceal=True)
            for die in player.zones["die"].pieces[:]:
                put_under(state, die)
        if fighters:
            state.log(log.CALLED_OFF)
        next_battle(state, values["attacker"], values["last"], top_drawn=False)
