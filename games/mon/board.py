"""What the MON board says of the battle that is being fought, or else of the last one."""

from msgspec import Struct

from games.core.events import EVERYONE
from games.mon.cards import MonCard
from games.mon.position import ATTACK, CANDLE, SWORD, Battle, Player, State

#: The value that meets each kind of attack.
MET_BY = {SWORD: "shield", CANDLE: "humour"}


class FighterNotes(Struct):
    #: The value that counts: sword, shield, candle or humour.
    stat: str = ""
    strength: int | None = None
    die: int = 0
    die_card: str = ""
    #: The character that fought, once the battle is over.
    last: MonCard | None = None
    won: bool = False


class BoardNotes(Struct):
    call: str
    #: By seat.
    fighters: list[FighterNotes]
    dice_left: int
    #: The undead on top of the dice pile, and its die.
    on_top: str


def describe(state: State) -> BoardNotes:
    values, shared = state.values, state.shared
    call, fighters = "", [FighterNotes(), FighterNotes()]
    if values["phase"] != ATTACK:
        call, fighters = _call(state), [_fighter(state, player) for player in state.seats]
    elif values["last"]:
        call, fighters = _last_battle(state, values["last"])
    elif values["attacker"] is not None:
        call = f"{state.seats[values['attacker']].name} attacks first, with sword or candle"
    if values["attacker"] is None and not state.outcome:
        call = "Equal armies: the winner at rock-paper-scissors attacks"
    left = sum(shared[name].count or 0 for name in ("pile", "undead", "under", "fallen"))
    top = next((piece.card for piece in shared["undead"].pieces if piece.id == values["top"]), None)
    return BoardNotes(call, fighters, left, f"undead {top.name}, a {top.die}" if top else "")


def _call(state: State) -> str:
    values = state.values
    attacker, kind, outline = values["attacker"], values["kind"], values["silhouette"]
    assert attacker is not None
    call = f"{state.seats[attacker].name} attacks: {kind} against {MET_BY[kind]}"
    return f"{call}, as a {outline}" if outline else call


def _fighter(state: State, player: Player) -> FighterNotes:
    kind = state.values["kind"]
    notes = FighterNotes(kind if player.id == state.values["attacker"] else MET_BY[kind])
    shown = [p for each in state.seats for p in each.zones["battle"].pieces]
    if len(shown) == 2 and all(piece.audience == EVERYONE for piece in shown):
        own, other = shown[player.id], shown[1 - player.id]
        in_the_dark = own.card.shade == "dark" != other.card.shade
        bonus = own.values.get("bonus", 0) + (in_the_dark and state.options["dark_bonus"] == "on")
        notes.strength = getattr(own.card, notes.stat) + bonus
    for die in player.zones["die"].pieces:
        notes.die, notes.die_card = die.card.die, die.card.name
    return notes


def _last_battle(state: State, battle: Battle) -> tuple[str, list[FighterNotes]]:
    kind, attacker, winner, attack, defense = battle
    fighters = []
    for seat in 0, 1:
        name, strength, die_card, die = attack if seat == attacker else defense
        stat = kind if seat == attacker else MET_BY[kind]
        shown = strength if die_card else None
        fighters.append(FighterNotes(stat, shown, die, die_card, state.cards[name], seat == winner))
    result = "a tie" if attack[2] else "an undead struck"
    if winner is not None:
        result = f"{state.seats[winner].name} won"
    return f"Last battle: {result}", fighters
