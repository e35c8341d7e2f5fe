"""How Mythrel's cards look on the board."""

from games.core.looks import Look, Looks, Number, damage_marks, marks_for
from games.core.marks import Mark
from games.core.schema import CardFace
from games.core.views import PieceView, View
from games.mythrel.cards import CREATURE, MythrelCard

_FROZEN = Mark("frozen", "Frozen", "It misses one turn’s attack, but still strikes back.")
STATES = {
    "asleep": Mark("asleep", "Asleep", "It cannot attack until its player’s next turn."),
    "attacked": Mark("spent", "Spent", "It has attacked in this turn."),
    "frozen": _FROZEN,
    "thawing": _FROZEN,
    "poisoned": Mark("poisoned", "Poisoned", "It takes 1 damage as each of its turns begins."),
}
KEYWORDS = {
    "blocker": Mark("blocker", "Blocker", "Enemy creatures may attack only Blockers."),
    "ward": Mark("ward", "Ward", "It cancels damage that is not a spell’s, once."),
    "toxic": Mark("toxic", "Toxic", "A creature that it damages in combat is poisoned."),
    "frost": Mark("frost", "Frost", "A creature that it damages in combat misses its next attack."),
    "swift": Mark("swift", "Swift", "It can attack in the turn that it arrives."),
}


class MythrelLooks(Looks[MythrelCard]):
    def piece(
        self,
        view: View[MythrelCard],
        piece: PieceView[MythrelCard],
        card: MythrelCard,
        face: CardFace,
    ) -> Look:
        if piece.zone != "field" or "damage" not in piece.values:
            return _as_printed(card, piece.cost)
        now = piece.values
        left = now["defense"] - now["damage"]
        numbers = (
            Number("bottom-left", "attack", now["attack"], card.attack),
            Number("bottom-right", "defense", left, card.defense, hurt=now["damage"] > 0),
        )
        marks = marks_for(now, STATES | KEYWORDS) + damage_marks(now["damage"], now["defense"])
        spent = any(now.get(key) for key in ("asleep", "attacked", "thawing"))
        rival = next(seat for seat in view.seats if seat.id != piece.seat)
        return Look(numbers, tuple(dict.fromkeys(marks)), spent, "attack", rival.ref)


def _as_printed(card: MythrelCard, cost: int | None) -> Look:
    numbers = [Number("top-left", "cost", card.cost if cost is None else cost, card.cost)]
    if card.life_cost:
        numbers = [Number("top-left", "life cost", card.life_cost)]
    if card.type == CREATURE or card.attack or card.defense:
        sign = "" if card.type == CREATURE else "+"
        numbers.append(Number("bottom-left", "attack", f"{sign}{card.attack or 0}"))
        numbers.append(Number("bottom-right", "defense", f"{sign}{card.defense or 0}"))
    return Look(tuple(numbers), tuple(marks_for(dict.fromkeys(card.printed_keywords, 1), KEYWORDS)))
