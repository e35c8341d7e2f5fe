"""How Battlegrounds' cards and players look on the board."""

from string import ascii_uppercase
from typing import TypeAlias

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.position import FIELD
from games.battlegrounds.terms import (
    AIRBORNE,
    ANY_MAGIC,
    ARMAMENT,
    AVATAR,
    ENTITY,
    FORTIFICATION,
    MAGIC,
    MAGIC_KINDS,
    STEALTH,
)
from games.core.looks import Look, Looks, Number, damage_marks, marks_for
from games.core.marks import Mark
from games.core.schema import CardFace
from games.core.views import PieceView, SeatView, View

BattleView: TypeAlias = View[BattleCard]
CardView: TypeAlias = PieceView[BattleCard]

STATES = {
    "exhausted": Mark("spent", "Exhausted", "It cannot fight or use abilities until upkeep."),
    "due": Mark("gold", "Upkeep due", "It is lost unless its upkeep is paid.", "!"),
    "scorched": Mark("fire", "Scorched", "If it is defeated in battle, it is annihilated."),
    "fallen": Mark("grave", "Fallen", "It is defeated unless it is revived now."),
    "reprieve": Mark("hearts", "Reprieved", "It is revived if it is defeated in this turn."),
}
KEYWORDS = {
    AIRBORNE: Mark("airborne", "Airborne", "Only Airborne cards stand in its way."),
    STEALTH: Mark("stealth", "Stealth", "It may attack any entity or player, and is not hit back."),
}
_ROLES = {"attacking": Mark("attacking", "Attacking"), "attacked": Mark("target", "Under attack")}
_TYPES = {
    AVATAR: Mark("king", "Avatar", "Entities and fortifications guard it."),
    FORTIFICATION: Mark("guarded", "Fortification", "It lets its player deploy entities."),
}


class BattlegroundsLooks(Looks[BattleCard]):
    def piece(self, view: BattleView, piece: CardView, card: BattleCard, face: CardFace) -> Look:
        about = ([_TYPES[card.type]] if card.type in _TYPES else []) + _numbered_abilities(card)
        if piece.zone != FIELD:
            keywords = marks_for(dict.fromkeys(card.printed_keywords, 1), KEYWORDS)
            return Look(_printed_numbers(card, piece.cost), (*keywords, *about))
        now, notes, numbers = piece.values, view.notes, []
        marks = [_ROLES[notes.roles[piece.id]]] if piece.id in notes.roles else []
        marks += marks_for(now, STATES) + _armament_marks(view, piece) + marks_for(now, KEYWORDS)
        if blow := notes.blows.get(piece.id):
            icon = blow.kind if blow.kind in MAGIC_KINDS else ""
            name = f"{blow.kind} attack".strip()
            numbers.append(Number("bottom-left", name, blow.damage, card.own_attack, icon=icon))
        elif card.type == ARMAMENT and card.own_attack:
            numbers.append(Number("bottom-left", "attack", card.own_attack))
        if "damage" in now:
            left, hurt = now["health"] - now["damage"], now["damage"] > 0
            numbers.append(Number("bottom-right", "health", left, card.health, hurt))
            marks += damage_marks(now["damage"], now["health"])
        verb = {ENTITY: "attack", ARMAMENT: "equip"}.get(card.type, "use" if card.usable else "")
        spent = bool(now.get("exhausted"))
        return Look(tuple(numbers), (*marks, *about), spent, verb, _aim(view, piece, verb))

    def player(self, view: BattleView, seat: SeatView[BattleCard]) -> tuple[Mark, ...]:
        marks = [ladder] if (ladder := view.notes.ladders[seat.id]) else []
        for kind in MAGIC:
            if count := seat.values[kind]:
                label = f"{count} {'magic of any kind' if kind == ANY_MAGIC else kind}"
                marks.append(
                    Mark(kind, label, "It drains from the cache as the turn ends.", str(count))
                )
        return tuple(marks)


def _printed_numbers(card: BattleCard, cost: int | None) -> tuple[Number, ...]:
    paid_in = [resource for resource, _ in card.price.amounts] or [card.usual_resource]
    icon = paid_in[0] if len(paid_in) == 1 and paid_in[0] in MAGIC else ""
    name, now = f"{' and '.join(paid_in)} cost", card.total_cost if cost is None else cost
    numbers = [Number("top-left", name, now, card.total_cost, icon=icon)]
    if card.own_attack:
        numbers.append(Number("bottom-left", "attack", card.own_attack))
    if card.health:
        numbers.append(Number("bottom-right", "health", card.health))
    return tuple(numbers)


def _numbered_abilities(card: BattleCard) -> list[Mark]:
    """List the abilities by number, if the player may have to pick one by it."""
    if max(map(len, (card.usable, card.attacks, card.revivals))) < 2:
        return []
    told = (card.language.write_ability(ability, card.type) for ability in card.numbered)
    return [Mark("", f"Ability {number}", words) for number, words in enumerate(told, 1)]


def _armament_marks(view: BattleView, piece: CardView) -> list[Mark]:
    """An entity and its armaments carry the same letter."""
    wielder = piece.values.get("wielder")
    if wielder is None and not piece.values.get("arms"):
        return [Mark("", "Unwielded", "No entity holds it.")] * ("wielder" in piece.values)
    field = view.seats[piece.seat].zones[FIELD].pieces
    armed = [each for each in field if each.values.get("arms")]
    for place, entity in enumerate(armed):
        letter = ascii_uppercase[place % len(ascii_uppercase)]
        if entity.id == wielder and entity.card:
            return [Mark("sword", f"Wielded by {entity.card.name}", badge=letter)]
        if entity is piece:
            arms = [each.card for each in field if each.card and each.id in piece.values["arms"]]
            meaning = " ".join(f"{card.name}: {card.text}".rstrip(": ") for card in arms)
            return [Mark("sword", "Armed", meaning, letter)]
    return []


def _aim(view: BattleView, piece: CardView, verb: str) -> str:
    """Return a target with which to ask why a card cannot attack, or cannot change hands."""
    seat = view.seats[piece.seat]
    if verb == "attack":
        rivals = (each for each in view.seats if each.team != seat.team and not each.values["out"])
        return next((each.ref for each in rivals), "")
    wielder = piece.values.get("wielder")
    return next((each.stable_ref for each in seat.zones[FIELD].pieces if each.id == wielder), "")
