"""How Mythic Challenge's playing cards and teams look on the board."""

from typing import Any

from games.challenge.cards import ABILITIES, ACE, SOLDIER, ChallengeCard
from games.core.looks import Look, Looks, PlayingFace, marks_for
from games.core.marks import Mark
from games.core.schema import CardFace
from games.core.views import PieceView, SeatView, View

STATES = {
    "down": Mark("swap", "Face down", "An Ace has turned it over. It neither scores nor acts."),
    "dormant": Mark("asleep", "Dormant", "She waits until the special rules are back on."),
}
_SAFE = Mark("fairy", "Safe", "A Fairy guards this field from Aces, Jacks, Queens and later Imps.")
_BAN = Mark("queen", "Queen’s ban", "No side may play a Jack, a King or an Ace.")
_PAIRS = Mark("king", "King’s charge", "This side may play two soldiers at once.")
_CONTROLS = Mark("flag", "Controls the field", "The team’s lead counts on this player’s turn.")


class ChallengeLooks(Looks[ChallengeCard]):
    teams_share_a_side = True

    def piece(
        self,
        view: View[ChallengeCard],
        piece: PieceView[ChallengeCard],
        card: ChallengeCard,
        face: CardFace,
    ) -> Look:
        marks = marks_for(piece.values, STATES)
        spent = bool(marks)
        if card.type in ABILITIES and view.options["special"] == "on":
            marks.append(Mark("", card.type.title(), ABILITIES[card.type]))
        return Look(marks=tuple(marks), spent=spent, playing=_playing_face(card))

    def player(self, view: View[ChallengeCard], seat: SeatView[ChallengeCard]) -> tuple[Mark, ...]:
        now, team = view.values, seat.team
        marks = [_SAFE] * (team in now["safe"])
        if now["imps"] % 2 == 0 or team in now["safe"]:
            marks += [_BAN] * (team in now["queens"])
            marks += [_PAIRS] * (team in now["kings"] and view.options["kings_cohort"] == "off")
        if view.options["teams"] == "on" and seat.values["controller"] == seat.id:
            marks.append(_CONTROLS)
        return tuple(marks)

    def hand_order(self, card: ChallengeCard) -> Any:
        return card.bit, card.value, "JQKA".find(card.rank)


def _playing_face(card: ChallengeCard) -> PlayingFace:
    named = card.name != card.code
    if card.suit is None:
        return PlayingFace("", "magic", card.type, named=True, spoken="joker")
    pips = card.value if card.type == SOLDIER else int(card.type == ACE)
    rank = card.rank if card.type == SOLDIER else card.type.title()
    figure = "" if pips else card.type
    return PlayingFace(card.rank, card.suit, figure, pips, named, f"{rank} of {card.suit}")
