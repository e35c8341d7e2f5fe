"""MYTH's implementation of `Rules`."""

from collections.abc import Sequence

from files.names import normalize_name
from games.core.decisions import Decision
from games.core.errors import IllegalMove, RuleSource, UnreadableMove
from games.core.log import CONCEDES, GOES_TO
from games.core.marks import Mark
from games.core.messages import Message
from games.core.moves import GameMove, SimpleMove
from games.core.notation import MoveLine, split_outside_quotes, unquote
from games.core.pieces import SeatState
from games.core.references import find_card, find_pieces, known_card
from games.core.rules import Rules, ValueTypes
from games.myth import log, rounds
from games.myth.cards import MythCard
from games.myth.decisions import VERBS, decide
from games.myth.leaders import check_invoke, ensure_right_zone, invoke, legal_invocations, phase_of
from games.myth.plays import check_place, legal_placements, place
from games.myth.position import (
    CLOSING,
    OPENING,
    PLACING,
    ROUNDS,
    Character,
    GameValues,
    Invoke,
    PieceValues,
    PlaceCard,
    Player,
    SeatValues,
    State,
    placed_cards,
)
from games.myth.scoring import bonus_marks, rescore

_PLACE = ("play", "place")
#: The verb with which a player passes, in each phase that allows it.
_PASSING_VERBS = {OPENING: "decline", CLOSING: "pass"}
_WORDS = ("decline", "pass", "score", "concede")
_PHASE_NOW = {
    OPENING: "The round waits for the Biblical leader to be used or declined.",
    PLACING: "The round's cards are still being placed.",
    CLOSING: "Every holder is full, and the leaders may act.",
}


class MythRules(Rules[MythCard]):
    version = 2
    verbs = VERBS
    value_types = ValueTypes(GameValues, SeatValues, PieceValues)
    totals = ("health", "attack", "defense")
    piece_values = ("extra", "hybrid", "doubled")
    signed_values = (*totals, "extra")
    play_zones = ("holder",)

    begin = staticmethod(rounds.deal)

    def seats_to_act(self, state: State) -> Sequence[int]:
        return state.values["waiting"][:1]

    def decision(self, state: State) -> Decision:
        return decide(state, self.seats_to_act(state))

    def legal_moves(
        self, state: State, seat: int, might_hold: Sequence[MythCard] = ()
    ) -> Sequence[GameMove]:
        waiting, phase = state.values["waiting"], state.values["phase"]
        if not waiting or seat != waiting[0]:
            return []
        player = state.seats[seat]
        if phase == PLACING:
            return legal_placements(state, player, might_hold)
        moves = legal_invocations(state, player, might_hold)
        moves.append(SimpleMove(seat, _PASSING_VERBS[phase]))
        return moves

    def read(self, state: State, line: MoveLine) -> Sequence[GameMove]:
        if line.verb in _PLACE:
            back = find_card(state, line.target) if line.target else None
            return [PlaceCard(line.seat, find_card(state, line.subject), back)]
        if line.verb == "invoke":
            name, price = _leader_and_price(state, line)
            leader, team = find_card(state, name), state.seats[line.seat].team
            return [
                Invoke(line.seat, leader, target, sacrifice)
                for sacrifice in _find_placed(state, price, team)
                for target in _find_placed(state, line.target, 1 - team)
            ]
        words = normalize_name(f"{line.verb} {line.subject}")
        if words not in _WORDS or line.target:
            raise UnreadableMove(
                f'"{words}" is not a move of MYTH. The moves are play, invoke, '
                "decline, pass, score and concede."
            )
        return [SimpleMove(line.seat, words)]

    def check(self, state: State, move: GameMove) -> None:
        phase, verb = state.values["phase"], move.phrase().verb
        if isinstance(move, Invoke):
            check_invoke(state, move)
        elif verb == "concede":
            return
        elif verb == "score" and state.dice:
            message = "In a dealt game each player passes for themselves."
            raise IllegalMove(message, "phase", RuleSource.RULING)
        elif {"play": PLACING, "decline": OPENING}.get(verb, CLOSING) != phase:
            raise IllegalMove(_PHASE_NOW[phase], "phase")
        if verb != "score" and move.seat != (active := state.values["waiting"][0]):
            names = state.setup.seats
            message = f"It is {names[active]}'s turn, not {names[move.seat]}'s."
            raise IllegalMove(message, "turn", RuleSource.RULING)
        if isinstance(move, PlaceCard):
            check_place(state, move)

    def apply(self, state: State, move: GameMove) -> None:
        if isinstance(move, PlaceCard):
            place(state, move)
        elif isinstance(move, Invoke):
            invoke(state, move)
        elif isinstance(move, SimpleMove):
            self._declare(state, move)

    def _declare(self, state: State, move: SimpleMove) -> None:
        player = state.seats[move.seat]
        if move.verb == "concede":
            team = 1 - player.team
            why = Message(CONCEDES, player.id), Message(GOES_TO, team)
            state.end(*why, winners=range(team, len(state.seats), 2))
        elif move.verb == "score":
            rounds.close_round(state)
        else:
            unspent, phase = not player.values["used"], state.values["phase"]
            if state.dice and unspent and rounds.is_leaders_phase(state, player, phase):
                state.log(log.DECLINES, player.id)
            rounds.wait_for(state, rounds.waiting_after(state, player.id))

    def implied_move(self, state: State, line: MoveLine | None) -> GameMove | None:
        phase, waiting = state.values["phase"], state.values["waiting"]
        if phase == PLACING:
            return None
        passing = SimpleMove(waiting[0], _PASSING_VERBS[phase])
        if line is None:
            return passing if phase == CLOSING else None
        meant = self._phase_meant(state, line)
        if meant == phase:
            return passing if line.seat in waiting[1:] else None
        if phase == OPENING:
            return passing if meant == PLACING else None
        return passing if meant and state.values["turn"] < ROUNDS else None

    def default_move(self, state: State) -> GameMove | None:
        phase, waiting = state.values["phase"], state.values["waiting"]
        may_pass = waiting and phase != PLACING
        return SimpleMove(waiting[0], _PASSING_VERBS[phase]) if may_pass else None

    def _phase_meant(self, state: State, line: MoveLine) -> str | None:
        if line.verb == "invoke":
            return phase_of(find_card(state, _leader_and_price(state, line)[0]))
        phases = {"decline": OPENING, "pass": CLOSING}
        return PLACING if line.verb in _PLACE else phases.get(line.verb)

    def is_redundant(self, state: State, line: MoveLine) -> bool:
        """Ignore `end`, since there are no turns, and a pass by a player with nothing to decide."""
        values = state.values
        if line.verb not in ("pass", "decline", "score"):
            return line.verb == "end"
        if state.outcome:
            return True
        if values["phase"] == CLOSING:
            return line.verb == "pass" and line.seat not in values["waiting"]
        if any(placed_cards(state)):
            return False
        if line.verb == "decline":
            return values["phase"] == PLACING or line.seat not in values["waiting"]
        return bool(values["rounds"])

    def forced_message_kind(self, move: GameMove) -> str:
        """Log a forced `score` as normal, since teams that keep only totals end every round so."""
        if move.phrase().verb == "score":
            return log.SCORED_EARLY
        return super().forced_message_kind(move)

    def set_value(self, state: State, holder: Player | Character, key: str, value: int) -> None:
        if isinstance(holder, SeatState) and key == "health":
            state.set_team(holder.team, {"health": value})
        else:
            super().set_value(state, holder, key, max(0, value) if key in self.totals else value)

    def aura_marks(self, state: State) -> dict[int, list[Mark]]:
        return bonus_marks(state)

    def recheck(self, state: State, moved: Character | None = None) -> None:
        if moved:
            ensure_right_zone(moved)
        rescore(state)
        if state.values["phase"] == PLACING:
            rounds.wait_for(state, state.values["waiting"])

    def evaluate(self, state: State, seat: int) -> float:
        """Return the lead in health if the round ended now, plus a little for reserves."""
        player = state.seats[seat]
        ours, theirs = player.values, state.seats[1 - player.team].values
        taken = max(0, theirs["attack"] - ours["defense"])
        dealt = max(0, ours["attack"] - theirs["defense"])
        lead = ours["health"] - taken - theirs["health"] + dealt
        if state.outcome:
            return lead
        shelter = ours["defense"] - theirs["defense"]
        return lead + 0.25 * shelter + (0 if ours["used"] else ROUNDS - state.values["turn"])

    def last_turn(self, state: State) -> int:
        """Return the current round, since every seat plays in it."""
        return state.values["turn"]


def _leader_and_price(state: State, line: MoveLine) -> tuple[str, str]:
    name, *price = split_outside_quotes(line.subject, r"\swith\s", limit=1)
    is_one_name = known_card(state, unquote(line.subject))
    return (line.subject, "") if is_one_name else (name, "".join(price))


def _find_placed(state: State, text: str, likely_team: int) -> Sequence[Character | None]:
    """Return the cards that the text may mean, likeliest first, since its refusal is shown."""
    teams = placed_cards(state)
    return find_pieces(state, text, teams[likely_team] + teams[1 - likely_team]) if text else [None]
