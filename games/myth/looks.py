"""How MYTH's cards look on the board."""

from typing import Any

from games.core.looks import Look, Looks, Number
from games.core.marks import Mark, signed
from games.core.schema import CardFace
from games.core.views import PieceView, SeatView, View
from games.myth.board import BOTH, KINDS
from games.myth.cards import LEADER, LEADERS, MythCard

_INVOKED = Mark("lightning", "Invoked", "This leader’s power is at work in this round.")
_USED = Mark("spent", "Spent", "A leader acts once a game, and this one has.")
_READY = Mark("king", "Leader", "It can act once a game, for one round.")
_DOUBLED = Mark("boost", "Doubled", "Its defense counts twice in this round.", "×2")
_HYBRID = Mark("magic", "Made a hybrid", "It adds to both attack and defense.")
_SWAPPED = Mark("swap", "Swapped", "Attack and defense have changed places in this round.")


class MythLooks(Looks[MythCard]):
    def piece(
        self, view: View[MythCard], piece: PieceView[MythCard], card: MythCard, face: CardFace
    ) -> Look:
        if card.type == LEADER:
            invoked = piece.seat in view.values["invoked"]
            used = bool(view.seats[piece.seat].values["used"]) and not invoked
            mark = _INVOKED if invoked else _USED if used else _READY
            return Look(marks=(mark,), spent=used, verb="invoke", moves_by_name=True)
        now, score, printed = piece.values, card.score or 0, KINDS[card.type]
        kind = now.get("kind", printed)
        attack = Number("bottom-left", "attack", now.get("attack", score), score)
        defense = Number("bottom-right", "defense", now.get("defense", score), score)
        marks = [_DOUBLED] * bool(now.get("doubled"))
        if kind != printed:
            marks.append(_HYBRID if kind == BOTH else _SWAPPED)
        if modifier := now.get("modifier"):
            marks.append(Mark("", f"{signed(modifier)} in all", f"Its printed score is {score}."))
        return Look((attack,) * (kind & 1) + (defense,) * (kind >> 1), tuple(marks))

    def stand_in(self, view: View[MythCard], piece: PieceView[MythCard]) -> MythCard | None:
        """A player's first card tells their pantheon, and so their leader."""
        if piece.zone != "leader" or not (pantheon := view.values["pantheons"][piece.seat]):
            return None
        name, text = view.values["leaders"][piece.seat], LEADERS[pantheon][1]
        return MythCard(name=name, type=LEADER, pantheon=pantheon, text=text)

    def player(self, view: View[MythCard], seat: SeatView[MythCard]) -> tuple[Mark, ...]:
        pantheon = view.values["pantheons"][seat.id]
        return (Mark("", f"{pantheon} pantheon"),) if pantheon else ()

    def hand_order(self, card: MythCard) -> Any:
        return card.type, card.name
