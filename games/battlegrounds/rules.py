"""Mythic Battlegrounds' implementation of `Rules`."""

from collections.abc import Sequence

from games.battlegrounds import adjustments, implied_moves, log, notation, questions, turns, upkeep
from games.battlegrounds import moves as m
from games.battlegrounds import refusals as no
from games.battlegrounds.armaments import check_equip, equip, equip_moves
from games.battlegrounds.board import BoardNotes, describe
from games.battlegrounds.cards import BattleCard
from games.battlegrounds.chain import begin_move
from games.battlegrounds.combat import check_attack, declare_attack, forced_attackers, legal_attacks
from games.battlegrounds.decisions import VERBS, decide
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.evaluation import evaluate
from games.battlegrounds.losses import knock_out
from games.battlegrounds.plays import (
    check_play,
    check_use,
    cost_to_play,
    play_card,
    plays_and_uses,
    use_ability,
)
from games.battlegrounds.position import (
    DECK,
    GameValues,
    Piece,
    PieceValues,
    Player,
    PlayerValues,
    State,
    next_task,
)
from games.battlegrounds.terms import BATTLE, DEPLOYMENT, RESOLUTION, RESOURCES, STAMINA, UPKEEP
from games.battlegrounds.timing import ensure_possible, ensure_timely, is_simple_move
from games.core import log as core_log
from games.core.decisions import Decision
from games.core.language import answers
from games.core.language.text_rules import TextRules
from games.core.language.triggers import pending_work
from games.core.moves import Answer, GameMove, SimpleMove
from games.core.notation import MoveLine
from games.core.pieces import SeatState
from games.core.rules import ValueTypes

_DECLARATIONS = (m.CONCEDE, m.DECKOUT, m.PASS_TURN)


class BattlegroundsRules(TextRules[BattleCard]):
    version = 2
    board = ACTIONS
    verbs = VERBS
    defense_name = "health"
    value_types = ValueTypes(GameValues, PlayerValues, PieceValues)
    totals = (STAMINA, *(name for name in RESOURCES if name != STAMINA))
    piece_values = ("damage", "exhausted", "scorched", "shield", *adjustments.CHANGES)
    signed_values = (STAMINA, *adjustments.CHANGES)

    read = staticmethod(notation.read_moves)
    default_move = staticmethod(implied_moves.default_move)
    evaluate = staticmethod(evaluate)

    def begin(self, state: State) -> None:
        turns.deal(state)
        turns.advance(state)

    def seats_to_act(self, state: State) -> Sequence[int]:
        values = state.values
        if state.paused and state.paused.question:
            return (state.paused.question.seat,)
        if values["tasks"]:
            return (values["tasks"][0].seat,)
        return values["waiting"][:1] or (values["active"],)

    def decision(self, state: State) -> Decision:
        return decide(self, state, self.seats_to_act(state))

    def legal_moves(
        self, state: State, seat: int, might_hold: Sequence[BattleCard] = ()
    ) -> Sequence[GameMove]:
        values = state.values
        if state.paused and state.paused.question:
            return answers.legal_answers(ACTIONS, state, seat, might_hold)
        if values["tasks"]:
            task = values["tasks"][0]
            return questions.task_answers(state, task) if task.seat == seat else []
        player, phase, waiting = state.seats[seat], values["phase"], values["waiting"]
        if seat != (waiting[0] if waiting else values["active"]):
            return []
        moves = plays_and_uses(state, player, might_hold, responds=bool(waiting))
        if waiting:
            moves.append(SimpleMove(seat, m.PASS))
            return moves
        if phase == UPKEEP:
            moves += upkeep.payment_moves(player)
        elif phase == DEPLOYMENT:
            moves += equip_moves(player)
        elif phase == BATTLE:
            moves += legal_attacks(state, player)
            if forced_attackers(state, player):
                return moves
        if phase != RESOLUTION:
            moves.append(SimpleMove(seat, m.NEXT))
        if phase in (BATTLE, RESOLUTION):
            moves.append(SimpleMove(seat, m.END) if state.dice else m.EndNow(seat, m.END_NOW))
        return moves

    def check(self, state: State, move: GameMove) -> None:
        player = _player_still_in(state, move)
        if is_simple_move(move, *_DECLARATIONS):
            if is_simple_move(move, m.DECKOUT) and (left := player.zones[DECK].count) is not None:
                raise no.COUNTED.refusal(player=player.name, left=left)
            return
        ensure_possible(state, player, move)
        if isinstance(move, Answer) and answers.current_question(state):
            answers.check_answer(ACTIONS, state, move)
        elif task := next_task(state):
            questions.check_answer(state, task, move)
        elif not is_simple_move(move, m.PASS):
            ensure_timely(state, player, move)
            _check_action(state, player, move)

    def apply(self, state: State, move: GameMove) -> None:
        player = _player_still_in(state, move)
        word = move.verb if isinstance(move, SimpleMove) else ""
        if word in _DECLARATIONS:
            _apply_declaration(state, player, word)
        else:
            ensure_possible(state, player, move)
            if state.values["tasks"] and (task := next_task(state)):
                if word:
                    questions.decline(state, task)
                else:
                    questions.apply_answer(state, task, move)
            elif word:
                _apply_simple_move(state, player, word)
            elif isinstance(move, Answer):
                answers.give_answer(ACTIONS, state, move)
            else:
                _apply_action(state, player, move)
        turns.advance(state)

    def implied_move(self, state: State, line: MoveLine | None) -> GameMove | None:
        if line is None:
            return implied_moves.implied_pass(state)
        return implied_moves.move_implied_by(self, state, line)

    def is_redundant(self, state: State, line: MoveLine) -> bool:
        """Ignore a pass when nothing waits, and a repeated `end`, which must not skip a turn."""
        word, values = notation.simple_move_in(line), state.values
        if word == m.PASS:
            can_pass = values["waiting"] or implied_moves.has_open_question(state)
            return bool(state.outcome) or not can_pass
        if word not in (m.END, m.END_NOW):
            return False
        if values["active"] == line.seat:
            return bool(state.outcome) or values["ending"] == "turn"
        return bool(state.outcome) or (values["ended_by"], values["phase"]) == (line.seat, UPKEEP)

    def value_of(self, state: State, holder: Player | Piece, key: str) -> int:
        if isinstance(holder, SeatState) or key not in adjustments.CHANGES:
            return super().value_of(state, holder, key)
        return adjustments.value_of(holder, key)

    def set_value(self, state: State, holder: Player | Piece, key: str, value: int) -> None:
        if not isinstance(holder, SeatState) and key in adjustments.CHANGES:
            adjustments.adjust(state, holder, key, value)
        elif key == "damage" and not isinstance(holder, SeatState) and key not in holder.values:
            raise no.NO_HEALTH.refusal(holder.card)
        else:
            super().set_value(state, holder, key, value)

    def recheck(self, state: State, moved: Piece | None = None) -> None:
        questions.withdraw_questions(state)
        pending_work(state)
        state.harmed = True
        turns.advance(state)

    def describe(self, state: State) -> BoardNotes:
        return describe(state)

    def cost_in_hand(self, state: State, piece: Piece) -> int:
        amounts = cost_to_play(state, state.seats[piece.zone.seat], piece.card)
        return sum(amount for _, amount in amounts)


def _player_still_in(state: State, move: GameMove) -> Player:
    player = state.seats[move.seat]
    if player.values["out"]:
        raise no.OUT.refusal(player=player.name)
    return player


def _check_action(state: State, player: Player, move: GameMove) -> None:
    match move:
        case m.Play():
            check_play(state, player, move)
        case m.UseAbility():
            check_use(state, player, move)
        case m.Attack():
            check_attack(state, player, move)
        case m.Equip():
            check_equip(player, move)
        case m.PayUpkeep():
            upkeep.check_payment(player, [move.piece])
        case SimpleMove(verb=m.PAY_ALL):
            upkeep.check_payment(player, upkeep.unpaid_cards(player))
        case SimpleMove(verb=m.END_NOW) if state.dice:
            raise no.ONLINE.refusal()


def _apply_action(state: State, player: Player, move: GameMove) -> None:
    begin_move(state)
    pending_work(state)
    match move:
        case m.Play():
            play_card(state, player, move)
        case m.UseAbility():
            use_ability(state, player, move)
        case m.Attack():
            declare_attack(state, player, move)
        case m.Equip():
            equip(state, move.armament, move.target)
        case m.PayUpkeep():
            upkeep.pay_upkeep(state, player, [move.piece])


def _apply_simple_move(state: State, player: Player, verb: str) -> None:
    if verb == m.PASS:
        state.set(state, {"waiting": state.values["waiting"][1:]})
    elif verb == m.PAY_ALL:
        upkeep.pay_upkeep(state, player, upkeep.unpaid_cards(player))
        pending_work(state)
    else:
        if verb == m.END_NOW:
            state.set(state, {"silent": tuple(seat.id for seat in state.seats)})
        turns.offer_to_end(state, "phase" if verb == m.NEXT else "turn")


def _apply_declaration(state: State, player: Player, verb: str) -> None:
    if verb == m.PASS_TURN:
        waiting = tuple(seat for seat in state.values["waiting"] if seat != player.id)
        silent = tuple(sorted({*state.values["silent"], player.id}))
        state.set(state, {"waiting": waiting, "silent": silent})
        state.log(log.PASSES_TURN, player.id)
        return
    knock_out(state, {player: core_log.CONCEDES if verb == m.CONCEDE else log.NO_CARD})
    questions.withdraw_questions(state)
    pending_work(state)
