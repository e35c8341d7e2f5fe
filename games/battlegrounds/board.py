"""The position as the board tells it: wielders, what is waiting, and what may be attacked."""

from msgspec import Struct

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.chain import defences
from games.battlegrounds.costs import ANY_MAGIC, MAGIC
from games.battlegrounds.effects import (
    AIRBORNE,
    ARMAMENT,
    AVATAR,
    ENTITY,
    FORTIFICATION,
    ITEM,
    PHASES,
    STEALTH,
    Damage,
    When,
)
from games.battlegrounds.moves import PASS, Choose, Defend, Revive
from games.battlegrounds.position import (
    DISCARD,
    NONE,
    TURN_END,
    Link,
    Piece,
    Player,
    State,
    ability_of,
    armaments_of,
    controller,
    field,
    fielded,
    links,
    name_of,
    opponents,
    pointed_at,
    question,
)
from games.battlegrounds.questions import answers, wording
from games.battlegrounds.targets import guards, names
from games.battlegrounds.unspoken import silence
from games.core import pieces
from games.core.events import EVERYONE, Ended, Said
from games.core.moves import Move, Word, write_move, write_term
from games.core.references import piece_reference
from games.core.rules import Rules
from games.core.snapshots import copy

_ROWS = ((ENTITY,), (FORTIFICATION, AVATAR), (ARMAMENT, ITEM))


class Tile(Struct):
    """A card in play."""

    name: str
    type: str
    ref: str
    text: str
    #: The move that a tap on it most likely means.
    verb: str
    values: dict[str, int]
    health: int | None
    #: The damage of its best attack, with its kind.
    blow: str
    #: "attacking" or "defending".
    role: str
    armaments: list["Tile"]


class Camp(Struct):
    seat: int
    #: Entities; fortifications and the avatar; items and what nobody wields.
    rows: list[list[Tile]]
    cache: list[str]
    #: What an attack on this seat may hit, and why.
    ladder: list[str]
    #: An opponent, for the question why a card cannot attack.
    rival: str


class Button(Struct):
    seat: int
    label: str
    line: str


class Notes(Struct):
    phases: tuple[str, ...]
    active: str
    camps: list[Camp]
    #: The chain, the next to resolve first.
    chain: list[str]
    #: What the game waits for, if it is not the active player's next move.
    prompt: str
    buttons: list[Button]
    #: At a physical table: what happens if nobody says more.
    outlook: list[str]


def describe(rules: Rules[BattleCard], state: State) -> Notes:
    going = state.outcome is None
    return Notes(
        PHASES,
        state.seats[state.values["active"]].name,
        [_camp(state, player) for player in state.seats],
        [_told(state, link) for link in reversed(links(state))] if going else [],
        _prompt(state) if going else "",
        _buttons(state) if going else [],
        _outlook(rules, state) if state.values["chain"] and not state.dice else [],
    )


def _camp(state: State, player: Player) -> Camp:
    loose = [piece for piece in field(player) if piece.values.get("wielder", NONE) == NONE]
    rows = [[_tile(state, piece) for piece in loose if piece.card.type in row] for row in _ROWS]
    values, rivals = player.values, opponents(state, player)
    cache = [f"{values[k]} {'of any kind' if k == ANY_MAGIC else k}" for k in MAGIC if values[k]]
    ladder = _ladder(player, state.seats[state.values["active"]])
    return Camp(player.id, rows, cache, ladder, write_term(state, rivals[0]) if rivals else "")


def _tile(state: State, piece: Piece) -> Tile:
    card, values = piece.card, piece.values
    attacks = [link for link in links(state) if link.attack]
    roles = {link.actor: "attacking" for link in attacks} | {
        link.target: "defending" for link in attacks
    }
    verb = {ENTITY: "attack", ARMAMENT: "equip"}.get(card.type, "use" if card.usable else "")
    return Tile(
        card.name,
        card.type,
        piece_reference(state, piece),
        _numbered(card),
        verb,
        dict(values),
        values["health"] - values["damage"] if "damage" in values else None,
        _blow(piece) if card.type == ENTITY else "",
        roles.get(piece.id, ""),
        [_tile(state, armament) for armament in armaments_of(piece)],
    )


def _numbered(card: BattleCard) -> str:
    """The printed text, unless the player will have to pick an ability by its number."""
    kinds = [ability.when for ability in card.abilities]
    if any(kinds.count(when) > 1 for when in (When.USED, When.ATTACK, When.REVIVAL)):
        return " ".join(f"{n}. {ability}" for n, ability in enumerate(card.abilities, 1))
    return " ".join(filter(None, [f"{card.classes}." * bool(card.classes), card.text]))


def _blow(entity: Piece) -> str:
    blows = [
        (max(0, effect.amount + entity.values.get("bonus", 0)), effect.kind)
        for holder in (entity, *armaments_of(entity))
        for ability in holder.card.abilities
        if ability.when is When.ATTACK
        for effect in ability.effects
        if isinstance(effect, Damage)
    ]
    return " ".join(map(str, max(blows))).strip() if blows else ""


def _ladder(player: Player, active: Player) -> list[str]:
    if player.team == active.team or player.values["out"]:
        return []
    ordinary, flying = guards(player), guards(player, in_the_air=True)
    if not ordinary:
        avatars = [piece for piece in field(player) if piece.card.type == AVATAR]
        return [f"Nothing guards {names([player, *avatars], 'or')}."]
    rung = "Entities" if ordinary[0].card.type == ENTITY else "Fortifications"
    told = [f"{rung} guard {player.name}, and are the legal targets."]
    attackers = [piece.values for piece in field(active) if piece.card.type == ENTITY]
    if any(values.get(AIRBORNE) for values in attackers):
        told.append(
            f"Airborne is stopped by {names(flying)}." if flying else "Airborne flies past."
        )
    if any(values.get(STEALTH) for values in attackers):
        told.append("Stealth slips past.")
    return told


def _told(state: State, link: Link) -> str:
    player, target = state.seats[link.seat], pointed_at(state, link.target)
    whom = "a target that has left" if link.target == NONE else name_of(target) if target else ""
    if not link.attack:
        return f"{player.name}’s {link.name}{f', aimed at {whom}' if whom else ''}"
    attacker = fielded(state, link.actor)
    bonus = attacker.values.get("bonus", 0) if attacker else 0
    blows = [e.amount + bonus for e in ability_of(state, link).effects if isinstance(e, Damage)]
    words = [f"{player.name}’s {attacker.card.name if attacker else link.name} attacks", whom]
    return " ".join(filter(None, words + [f"for {max(0, blow)}" for blow in blows[:1]]))


def _prompt(state: State) -> str:
    values = state.values
    if task := question(state):
        return f"{state.seats[task.seat].name} must {wording(state, task)}."
    if not values["waiting"]:
        return ""
    who = state.seats[values["waiting"][0]].name if state.dice else "Anyone"
    if not values["ending"]:
        return f"{who} may respond."
    what = "turn" if values["ending"] == TURN_END else f"{values['phase']} phase"
    return f"{who} may respond before the {what} ends."


def _buttons(state: State) -> list[Button]:
    """One tap for each answer. A discard has none, since its answers are cards in a hand."""
    if task := question(state):
        moves = [] if task.kind == DISCARD else answers(state, task, ())
        return [Button(m.seat, _label(state, m), write_move(state, m)) for m in moves]
    waiting, chain = state.values["waiting"], links(state)
    if state.dice or not waiting:
        return []
    buttons = []
    if len(chain) == 1 and (defender := _defender(state, chain[0])):
        moves = [*defences(state, defender)]
        buttons = [Button(m.seat, _label(state, m), write_move(state, m)) for m in moves]
    last_pass = Word(waiting[-1], PASS)
    return [*buttons, Button(last_pass.seat, "No response", write_move(state, last_pass))]


def _defender(state: State, link: Link) -> Piece | None:
    attacker, target = fielded(state, link.actor), pointed_at(state, link.target)
    if link.attack and attacker and not attacker.values.get(STEALTH):
        return target if isinstance(target, pieces.Piece) else None
    return None


def _label(state: State, move: Move) -> str:
    if isinstance(move, Choose):
        target, owner = move.target, controller(state, move.target)
        if not isinstance(target, pieces.Piece):
            return target.name
        namesakes = [piece for piece in target.zone.pieces if piece.card is target.card]
        which = f" ({namesakes.index(target) + 1})" if len(namesakes) > 1 else ""
        return f"{owner.name}’s {target.card.name}{which}"
    if not isinstance(move, Defend | Revive):
        return "Pass"
    cost = move.holder.card.abilities[move.number].cost
    helper = "" if move.holder is move.entity else f" with {move.holder.card.name}"
    return f"{move.phrase().verb.title()}{helper}{'' if cost.free else f' ({cost})'}"


def _outlook(rules: Rules[BattleCard], state: State) -> list[str]:
    ahead = copy(state)
    while ahead.outcome is None and ahead.values["chain"] and (move := silence(ahead)):
        rules.apply(ahead, move)
    return [
        event.reason if isinstance(event, Ended) else event.text
        for event in ahead.events
        if isinstance(event, Ended) or (isinstance(event, Said) and event.audience == EVERYONE)
    ]
