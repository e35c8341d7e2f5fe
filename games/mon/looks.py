"""How MON's characters look on the board."""

from typing import Any

from games.core.looks import Look, Looks, Number
from games.core.marks import Mark, signed
from games.core.schema import CardFace
from games.core.views import PieceView, View
from games.mon.cards import MonCard
from games.mon.position import DEFEND

_WEARY = Mark("asleep", "Weary", "It fights again in the next round.")
_RISEN = Mark("grave", "Undead", "It beats whatever it meets, once, and then leaves the game.")
_FALLEN = Mark("grave", "Undead", "It joins whoever wins a battle with it as their die.")
_DARK = Mark("stealth", "Dark", "It adds 1 against a light character.")
_VALUES = Mark("", "Sword and candle attack", "Shield meets a sword, and humour meets a candle.")


class MonLooks(Looks[MonCard]):
    hands_always_in_rows = True

    def piece(
        self, view: View[MonCard], piece: PieceView[MonCard], card: MonCard, face: CardFace
    ) -> Look:
        bonus = piece.values.get("bonus", 0)
        numbers = (
            Number("top-left", "sword", card.sword + bonus, card.sword, icon="sword"),
            Number("top-right", "shield", card.shield + bonus, card.shield, icon="shield"),
            Number("bottom-left", "candle", card.candle + bonus, card.candle, icon="candle"),
            Number("bottom-right", "humour", card.humour + bonus, card.humour, icon="humour"),
        )
        marks = [_WEARY] * (piece.zone == "weary")
        marks += [_RISEN] * (card.name in view.values["risen"])
        marks += [_FALLEN] * (piece.zone in ("undead", "fallen"))
        marks += [_DARK] * (view.options["dark_bonus"] == "on" and card.shade == "dark")
        if view.options["silhouette_truce"] == "on" and card.silhouette:
            meaning = "The two fighters must differ in silhouette."
            marks.append(Mark("flag", card.silhouette.title(), meaning, card.silhouette[:6]))
        if bonus:
            marks.append(Mark("", f"{signed(bonus)} in this battle"))
        return Look(numbers, (*marks, _VALUES), spent=piece.zone == "weary")

    def hand_verb(self, view: View[MonCard]) -> str:
        return "defend" if view.values["phase"] == DEFEND else "attack sword"

    def hand_order(self, card: MonCard) -> Any:
        return card.name
