"""A battle: two characters face down, two dice, and where each card goes."""

from games.core.errors import IllegalMove
from games.core.hidden import produce
from games.mon.pile import draw_die, look_at_top, name_die
from games.mon.position import (
    ATTACK,
    DEFEND,
    ROLL,
    SWORD,
    Attack,
    Character,
    Defend,
    Player,
    Roll,
    State,
)
from games.mon.rounds import go_on

Die = tuple[Character, bool]


def attack(state: State, move: Attack) -> None:
    player, card = state.seats[move.seat], move.card
    state.move(produce(state, player.zones["hand"], card), player.zones["battle"])
    silhouette = card.silhouette if state.options["silhouette_truce"] == "on" else ""
    state.set(state, phase=DEFEND, attacker=move.seat, kind=move.kind, silhouette=silhouette)
    outline = f", in the silhouette of a {silhouette}" if silhouette else ""
    state.say(f"{player.name} attacks with the {move.kind}{outline}.")


def defend(state: State, move: Defend) -> None:
    defender, attacker = state.seats[move.seat], state.seats[1 - move.seat]
    theirs = attacker.zones["battle"].pieces[0]
    ours = produce(state, defender.zones["hand"], move.card)
    state.move(ours, defender.zones["battle"])
    state.show(theirs, theirs.card)
    state.show(ours, ours.card)
    state.say(f"{defender.name} meets {theirs.card.name} with {ours.card.name}.")
    risen = state.values["risen"]
    if theirs.card.name in risen or ours.card.name in risen:
        _undead_strikes(state, attacker, defender)
    elif state.dice:
        first = draw_die(state, attacker, state.values["top"])
        second = draw_die(state, defender, look_at_top(state))
        _settle(state, attacker, defender, first, second)
    else:
        state.set(state, phase=ROLL)


def roll(state: State, move: Roll) -> None:
    player = state.seats[move.seat]
    if player.zones["die"].pieces:
        raise IllegalMove(f"{player.name} has a die already. Undo it to name another.", "phase")
    name_die(state, player, move.card)
    state.say(f"{player.name} draws {move.card.name}, a {move.card.die}.")
    settle_if_rolled(state)


def settle_if_rolled(state: State) -> None:
    attacker = state.seats[state.values["attacker"]]
    defender = state.seats[1 - attacker.id]
    dice = [piece for player in (attacker, defender) for piece in player.zones["die"].pieces[:1]]
    if len(dice) == 2:
        first, second = ((die, bool(die.values.get("undead"))) for die in dice)
        _settle(state, attacker, defender, first, second)


def _strengths(state: State, attacking: Character, defending: Character) -> tuple[int, int]:
    a, d = attacking.card, defending.card
    ours, theirs = (a.sword, d.shield) if state.values["kind"] == SWORD else (a.candle, d.humour)
    if a.shade != d.shade and state.options["dark_bonus"] == "on":
        ours, theirs = (ours + 1, theirs) if a.shade == "dark" else (ours, theirs + 1)
    return ours + attacking.values.get("bonus", 0), theirs + defending.values.get("bonus", 0)


def _settle(state: State, attacker: Player, defender: Player, first: Die, second: Die) -> None:
    attacking, defending = attacker.zones["battle"].pieces[0], defender.zones["battle"].pieces[0]
    ours, theirs = _strengths(state, attacking, defending)
    a, d = first[0].card, second[0].card
    margin = ours + a.die - theirs - d.die
    sums = (
        f"{attacking.card.name} has {ours} + {a.die} ({a.name}) "
        f"against {theirs} + {d.die} ({d.name})"
    )
    sides = (attacking.card.name, ours, a.name, a.die), (defending.card.name, theirs, d.name, d.die)
    winner = None
    if margin:
        winner, loser = (attacker, defender) if margin > 0 else (defender, attacker)
        won, lost = (first, second) if margin > 0 else (second, first)
        _reward(state, winner, loser, won, lost, sums)
    else:
        state.move(attacking, attacker.zones["weary"])
        state.move(defending, defender.zones["weary"])
        _put_under(state, first)
        _put_under(state, second)
        state.say(f"{sums}: a tie, and both are weary.")
    last = (state.values["kind"], attacker.id, winner and winner.id, *sides)
    go_on(state, (winner or defender).id, last, top_drawn=True)


def _reward(state: State, winner: Player, loser: Player, won: Die, lost: Die, sums: str) -> None:
    recruit, undead = won
    beaten, weary = loser.zones["battle"].pieces[0], winner.zones["weary"]
    state.move(winner.zones["battle"].pieces[0], weary)
    state.move(recruit, weary)
    state.move(beaten, state.shared["fallen"])
    _put_under(state, lost)
    state.set(winner, army=winner.values["army"] + 1)
    state.set(loser, army=loser.values["army"] - 1)
    if undead:
        state.set(state, risen=(*state.values["risen"], recruit.card.name))
    state.say(
        f"{sums}: {winner.name} wins {'the undead ' if undead else ''}{recruit.card.name}, "
        f"and {beaten.card.name} goes under the pile, undead."
    )


def _put_under(state: State, die: Die) -> None:
    state.move(die[0], state.shared["fallen" if die[1] else "under"])


def _undead_strikes(state: State, attacker: Player, defender: Player) -> None:
    risen, names = state.values["risen"], []
    for player in (attacker, defender):
        piece = player.zones["battle"].pieces[0]
        names.append(name := piece.card.name)
        if name in risen:
            state.move(piece, state.shared["gone"])
            state.say(f"{name} is undead: it defeats its opponent, and leaves the game.")
        else:
            state.move(piece, state.shared["fallen"])
            state.say(f"{name} goes under the pile, undead.")
        state.set(player, army=player.values["army"] - 1)
    state.set(state, risen=tuple([name for name in risen if name not in names]))
    last = (state.values["kind"], attacker.id, None, *[(name, 0, "", 0) for name in names])
    go_on(state, defender.id, last, top_drawn=False)


def review(state: State) -> None:
    """After a judge's change: counts the armies, and calls off a battle that lacks a fighter."""
    values, armies = state.values, []
    for player in state.seats:
        army = [
            piece for name in ("hand", "battle", "weary") for piece in player.zones[name].pieces
        ]
        state.set(player, army=len(army) + player.values["extra_army"])
        armies += [piece.card.name for piece in army]
    state.set(state, risen=tuple(name for name in values["risen"] if name in armies))
    if state.pieces.get(values["top"]) not in state.shared["undead"].pieces:
        state.set(state, top=None)
    fighters = {ATTACK: (), DEFEND: (values["attacker"],), ROLL: (0, 1)}[values["phase"]]
    whole = all(len(p.zones["battle"].pieces) == (p.id in fighters) for p in state.seats)
    if whole and values["phase"] == ROLL:
        settle_if_rolled(state)
    elif not whole or not all(p.zones["hand"].pieces or p.id in fighters for p in state.seats):
        for player in state.seats:
            state.move_all(player.zones["battle"], player.zones["hand"], conceal=True)
            for die in player.zones["die"].pieces[:]:
                _put_under(state, (die, bool(die.values.get("undead"))))
        if fighters:
            state.say("The battle is called off.")
        go_on(state, values["attacker"], values["last"], top_drawn=False)
