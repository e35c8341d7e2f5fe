"""Players being knocked out, and the end of the game."""

from games.battlegrounds import log
from games.battlegrounds.actions import BattleActions
from games.battlegrounds.position import (
    CRYPT,
    LAST_WORD,
    Player,
    RulesQuestion,
    State,
    add_task,
    field,
    in_play,
    remaining_players,
)
from games.core import log as core_log
from games.core.language import log as language_log
from games.core.language.movement import give_control, leave_play
from games.core.language.program import Restriction
from games.core.language.text_rules import seat_with_a_manual_card
from games.core.messages import Message

#: The words for each reason to lose, for when the game goes on without the player.
_WORDS = {
    core_log.CONCEDES: "concedes",
    log.NO_CARD: "has no card to draw",
    log.NO_STAMINA: "has no stamina left",
    language_log.LOSES_BY_CARD: "loses by a card's text",
}


def check_losses(state: State, *, final: bool = False) -> None:
    """Knock out players who have lost. Unless `final`, a manual card may be applied first."""
    reasons = {}
    for player in state.seats:
        values = player.values
        in_danger = values["stamina"] <= 0 or values["decked"] or "doomed" in values
        if in_danger and (why := _why_out(state, player)):
            reasons[player] = why
    if not reasons:
        return
    waiting = [link.seat for link in state.values["chain"] if state.cards[link.card].manual]
    seat = None if final else seat_with_a_manual_card(state, waiting)
    if seat is None:
        knock_out(state, reasons)
    elif not any(task.kind == LAST_WORD for task in state.values["tasks"]):
        add_task(state, RulesQuestion(LAST_WORD, seat))


def _why_out(state: State, player: Player) -> str | None:
    values = player.values
    if values["out"]:
        return None
    if Restriction.CANT_LOSE in values.get("limits", ()):
        if values["decked"]:
            state.set(player, {"decked": 0})
        return None
    if "doomed" in values:
        return language_log.LOSES_BY_CARD
    return log.NO_CARD if values["decked"] else log.NO_STAMINA


def knock_out(state: State, reasons: dict[Player, str]) -> None:
    """Knock players out. What they began still resolves, and their cards stay until it has."""
    for player in reasons:
        state.set(player, {"out": 1})
    causes = [Message(reason, player.id) for player, reason in reasons.items()]
    teams = {player.team for player in remaining_players(state)}
    side = [p.id for p in state.seats if p.team in (teams or {player.team for player in reasons})]
    if not teams:
        state.end(*causes, Message(core_log.DRAWN_GAME), tied=side)
    elif len(teams) == 1:
        alone = Message(core_log.WINS, side[0])
        together = Message(log.TEAM_WINS, details=tuple(side))
        state.end(*causes, together if side[1:] else alone, winners=side)
    else:
        gone = [player.id for player in reasons]
        waiting = tuple(seat for seat in state.values["waiting"] if seat not in gone)
        state.set(state, {"waiting": waiting, "leaving": (*state.values.get("leaving", ()), *gone)})
        for player, reason in reasons.items():
            state.log(log.IS_OUT, player.id, details=(_WORDS[reason],))


def remove_cards_of_losers(actions: BattleActions, state: State) -> None:
    """Remove the cards of players who are out, and return the cards that they had taken."""
    gone = state.values["leaving"]
    state.set(state, {"leaving": ()})
    for seat in gone:
        for piece in list(field(state.seats[seat])):
            if not state.seats[piece.owner].values["out"]:
                give_control(actions, state, piece, state.seats[piece.owner], goes_back=True)
    cards = [piece for piece in in_play(state) if piece.owner in gone or piece.zone.seat in gone]
    leave_play(actions, state, cards, [state.seats[piece.owner].zones[CRYPT] for piece in cards])
