"""Mythic Challenge's implementation of `Rules`."""

from collections.abc import Sequence

from games.challenge import log, notation, turns
from games.challenge.cards import ChallengeCard
from games.challenge.decisions import VERBS, decide
from games.challenge.fields import recount_all
from games.challenge.legal_plays import list_plays
from games.challenge.legality import check_play
from games.challenge.plays import play_cards
from games.challenge.position import (
    GameValues,
    NameChallenge,
    Piece,
    PieceValues,
    Play,
    Player,
    SeatValues,
    State,
    field_of,
    first_members,
)
from games.core.decisions import Decision
from games.core.errors import IllegalMove, RuleSource
from games.core.moves import GameMove, SimpleMove
from games.core.notation import MoveLine
from games.core.rules import Rules, ValueTypes


class ChallengeRules(Rules[ChallengeCard]):
    version = 2
    verbs = VERBS
    value_types = ValueTypes(GameValues, SeatValues, PieceValues)
    totals = ("points", "field")
    scores_as_turn_begins = True
    piece_values = ("down", "dormant")
    play_zones = ("field",)

    begin = staticmethod(turns.deal)
    read = staticmethod(notation.read_moves)

    def seats_to_act(self, state: State) -> Sequence[int]:
        return (state.values["active"],)

    def decision(self, state: State) -> Decision:
        return decide(state, self.seats_to_act(state))

    def legal_moves(
        self, state: State, seat: int, might_hold: Sequence[ChallengeCard] = ()
    ) -> Sequence[GameMove]:
        if seat != state.values["active"]:
            return []
        player = state.seats[seat]
        moves = list_plays(state, player, might_hold)
        if state.values["drawn"] is not None:
            moves.append(SimpleMove(seat, "end"))
        elif state.shared["deck"].stock:
            moves.append(SimpleMove(seat, "draw"))
        elif not (list_plays(state, player) if might_hold else moves):
            moves.append(SimpleMove(seat, "end"))
        return moves

    def check(self, state: State, move: GameMove) -> None:
        player, verb = state.seats[move.seat], move.phrase().verb
        if player.values["out"]:
            raise IllegalMove(f"{player.name} has left this game.", "out", RuleSource.RULING)
        if isinstance(move, NameChallenge):
            _check_name(state, player)
        elif verb != "concede" and move.seat != (active := state.values["active"]):
            message = f"It is {state.seats[active].name}'s turn, not {player.name}'s."
            raise IllegalMove(message, "turn")
        elif isinstance(move, Play):
            check_play(state, move)
        elif verb == "draw":
            if state.values["drawn"] is not None:
                raise IllegalMove(f"{player.name} has drawn this turn's one card.", "one-draw")
            turns.ensure_stock(state)
        elif verb == "end" and state.values["drawn"] is None:
            if state.shared["deck"].stock:
                raise IllegalMove(f"{player.name} must play a card or draw one.", "play-or-draw")
            if list_plays(state, player):
                raise IllegalMove(
                    "The deck is empty, so a playable card must be played.", "must-play"
                )

    def apply(self, state: State, move: GameMove) -> None:
        if type(move) is Play:
            play_cards(state, move)
            if move.seat == state.values["active"]:
                turns.next_turn(state)
        elif isinstance(move, SimpleMove):
            if move.verb == "draw":
                turns.draw(state, state.seats[move.seat])
            elif move.verb == "concede":
                turns.concede(state, state.seats[move.seat])
            elif state.values["drawn"] is None and not state.shared["deck"].stock:
                turns.end_game(state, state.seats[move.seat])
            else:
                turns.next_turn(state)
        elif isinstance(move, NameChallenge):
            state.set(state, {"title": move.title})
            state.log(log.NAMES, move.seat, details=(move.title,))

    def implied_move(self, state: State, line: MoveLine | None) -> GameMove | None:
        if line and line.verb in ("play", "draw", "end") and line.seat != state.values["active"]:
            return self.default_move(state)
        return None

    def default_move(self, state: State) -> GameMove | None:
        """End the turn of a player who has drawn, since they keep the card by default."""
        drawn = state.values["drawn"] is not None and state.outcome is None
        return SimpleMove(state.values["active"], "end") if drawn else None

    def is_redundant(self, state: State, line: MoveLine) -> bool:
        """Ignore an `end` after a play, which has ended the turn already."""
        if line.verb != "end" or state.outcome:
            return line.verb == "end"
        values = state.values
        just_ended = turns.seat_after(state, line.seat).id == values["active"]
        return just_ended and values["turn"] > 1 and values["drawn"] is None

    def recheck(self, state: State, moved: Piece | None = None) -> None:
        recount_all(state)
        drawn, hand = state.values["drawn"], state.seats[state.values["active"]].zones["hand"]
        if drawn is not None and state.pieces.get(drawn) not in hand.pieces:
            state.set(state, {"drawn": None})

    def in_play(self, state: State, seat: int) -> list[Piece]:
        return list(field_of(state, state.seats[seat].team))

    def evaluate(self, state: State, seat: int) -> float:
        """Return the lead in points, plus a share of the cards at stake and of those in hand."""
        player = state.seats[seat]
        rivals = [each.values for each in first_members(state) if each.team != player.team]
        lead = player.values["points"] - max(rival["points"] for rival in rivals)
        if state.outcome:
            return lead
        playing = [each for each in first_members(state) if not each.values["out"]]
        unit = 1 if state.options["scoring"] == "count" else 7
        stake = unit * sum(len(each.zones["field"].pieces) for each in playing)
        if state.values["soured"] and state.options["sour_joker"] == "on":
            stake = -stake
        ahead = player.values["field"] - max(rival["field"] for rival in rivals)
        reserve = 0.4 * unit * len(player.zones["hand"].pieces)
        return lead + stake * ahead / (abs(ahead) + 5) + reserve


def _check_name(state: State, player: Player) -> None:
    opener = state.values["opener"]
    if opener is None:
        raise IllegalMove("A challenge opens with its first suited card; name it then.", "name")
    if opener != player.id:
        message = f"{state.seats[opener].name} opened this challenge, and so names it."
        raise IllegalMove(message, "name")
