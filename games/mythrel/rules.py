"""Mythrel's implementation of `Rules`."""

from collections.abc import Sequence

from files.names import normalize_name
from games.core.decisions import Decision
from games.core.errors import IllegalMove, MoveRefusal, RuleSource, UnreadableMove
from games.core.language import answers, questions
from games.core.language.costs import costs_vary
from games.core.language.phrases import Location
from games.core.language.text_rules import TextRules
from games.core.moves import Answer, GameMove, SimpleMove
from games.core.notation import MoveLine
from games.core.references import find_card, find_pieces, find_targets
from games.core.rules import ValueTypes
from games.core.snapshots import copy_state
from games.mythrel import turns
from games.mythrel.actions import ACTIONS
from games.mythrel.adjustments import adjust
from games.mythrel.cards import CREATURE, MythrelCard
from games.mythrel.combat import check_attack, declare_attack, is_ready, legal_attacks
from games.mythrel.decisions import VERBS, decide
from games.mythrel.evaluation import evaluate
from games.mythrel.gains import known_gains
from games.mythrel.losses import check_losses
from games.mythrel.plays import check_play, legal_plays, mana_cost, play_card, play_targets
from games.mythrel.position import (
    ITSELF,
    Aim,
    Attack,
    Creature,
    CreatureValues,
    GameValues,
    Play,
    Player,
    PlayerValues,
    State,
    all_creatures,
    creatures,
)

TURN_SECONDS = 60
MULLIGAN_SECONDS = 30

_OPENING = ("keep", "mulligan")
_IN_TURN = ("play", "attack", "end")
#: These may be said at any time: an uncounted deck has run out, or both have at once.
_DECKOUTS = ("deckout", "deckout both")
_DECLARATIONS = ("concede", *_DECKOUTS)
#: A player with a manual card says this to let a loss happen.
_PASS = "pass"
_ENDS = (SimpleMove(0, "end"), SimpleMove(1, "end"))
_WORDS = (*_OPENING, "end", _PASS, *_DECLARATIONS)


class MythrelRules(TextRules[MythrelCard]):
    version = 2
    board = ACTIONS
    verbs = VERBS
    value_types = ValueTypes(GameValues, PlayerValues, CreatureValues)
    totals = ("life", "mana", "max_mana")
    piece_values = (
        "damage", "attack", "defense", "asleep", "attacked", "poisoned", "frozen", "thawing",
        "blocker", "ward", "toxic", "frost",
    )  # fmt: skip
    signed_values = ("life", "attack", "defense")

    set_value = staticmethod(adjust)
    evaluate = staticmethod(evaluate)
    known_gains = staticmethod(known_gains)

    def begin(self, state: State) -> None:
        turns.deal(state)
        turns.advance(state)

    def seats_to_act(self, state: State) -> Sequence[int]:
        values = state.values
        if state.paused and state.paused.question:
            return (state.paused.question.seat,)
        if (seat := values.get("last_word")) is not None:
            return (seat,)
        if values["turn"]:
            return (values["active"],)
        return [player.id for player in state.seats if not player.values["decided"]]

    def decision(self, state: State) -> Decision:
        return decide(state, self.seats_to_act(state))

    def legal_moves(
        self, state: State, seat: int, might_hold: Sequence[MythrelCard] = ()
    ) -> Sequence[GameMove]:
        if state.paused:
            return answers.legal_answers(ACTIONS, state, seat, might_hold)
        values = state.values
        if not values["turn"] or values.get("last_word") is not None:
            verbs = _OPENING if values.get("last_word") is None else (_PASS,)
            return [SimpleMove(seat, verb) for verb in verbs if seat in self.seats_to_act(state)]
        if seat != values["active"]:
            return []
        player = state.seats[seat]
        moves = legal_plays(state, player, might_hold)
        moves += legal_attacks(player, state.seats[1 - seat])
        moves.append(_ENDS[seat])
        return moves

    def read(self, state: State, line: MoveLine) -> Sequence[GameMove]:
        seat, in_play = line.seat, all_creatures(state)
        if line.verb in questions.VERBS:
            return answers.read_answer(ACTIONS, state, line)
        if line.verb == "play":
            card = find_card(state, line.subject)
            return [Play(seat, card, each) for each in self._read_targets(state, line, card)]
        if line.verb == "attack":
            if not line.target:
                raise UnreadableMove('An attack needs a target: "attack CARD -> TARGET".')
            # The likelier reading goes first, since its refusal is the one that is shown.
            attackers = find_pieces(state, line.subject, in_play)
            attackers.sort(key=lambda each: (each.zone.seat != seat, not is_ready(each)))
            targets = find_targets(state, line.target, in_play)
            targets.sort(key=lambda each: each in creatures(state.seats[seat]))
            return [Attack(seat, each, target) for each in attackers for target in targets]
        words = normalize_name(f"{line.verb} {line.subject}").removesuffix(" turn")
        if words not in _WORDS or line.target:
            raise UnreadableMove(
                f'"{words}" is not a move of Mythrel. The moves are play, attack, '
                "end, keep, mulligan, choose, discard, roll, show, pass, concede and deckout."
            )
        return [SimpleMove(seat, words)]

    def _read_targets(self, state: State, line: MoveLine, card: MythrelCard) -> Sequence[Aim]:
        """Return the targets meant. A creature's own name means a copy in play, or else itself."""
        if not line.target or normalize_name(line.target) == ITSELF:
            return [ITSELF if line.target else None]
        first = card.targeted_effects.first if card.targeted_effects else None
        among = all_creatures(state)
        if first and first.selector.place is Location.GRAVEYARD:
            among = [piece for each in state.seats for piece in each.zones["graveyard"].pieces]
        own = [p for p in creatures(state.seats[line.seat]) if p.name == card.name]
        names = [card.name, f"{card.name}#{len(own) + 1}"]
        names += [f"{state.seats[line.seat].name}/{name}" for name in names]
        itself = card.type == CREATURE and normalize_name(line.target.replace('"', "")) in map(
            normalize_name, names
        )
        try:
            found: list[Aim] = [*find_targets(state, line.target, among)]
        except MoveRefusal:
            if not itself:
                raise
            return [ITSELF]
        allowed = play_targets(state, state.seats[line.seat], card) if itself else found
        return found if any(each in allowed for each in found) else [*found, ITSELF]

    def check(self, state: State, move: GameMove) -> None:
        verb, player = move.phrase().verb, state.seats[move.seat]
        _ensure_possible(state, move)
        if isinstance(move, Answer):
            answers.check_answer(ACTIONS, state, move)
        if verb in _OPENING and player.values["decided"]:
            raise IllegalMove(
                f"{player.name} has already kept a hand: there is one mulligan, before turn one.",
                "mulligan",
            )
        if self.is_out(state, move.seat):
            raise IllegalMove(f"{player.name} has conceded, and sits idle.", "out")
        if verb in _DECKOUTS:
            _check_deckout(state.seats if verb == "deckout both" else [player])
        if verb in _IN_TURN:
            if not state.values["turn"]:
                raise IllegalMove("Both players first keep their hand or mulligan.", "mulligan")
            if move.seat != state.values["active"]:
                active = state.seats[state.values["active"]]
                raise IllegalMove(f"It is {active.name}'s turn, not {player.name}'s.", "turn")
        if isinstance(move, Play):
            check_play(state, move)
        elif isinstance(move, Attack):
            check_attack(state, move)

    def apply(self, state: State, move: GameMove) -> None:
        values = state.values
        if state.paused or values.get("last_word") is not None or type(move) is Answer:
            _ensure_possible(state, move)
        elif values.get("manual") is not None:
            state.set(state, {"manual": None})
        if type(move) is SimpleMove:
            self._declare(state, move)
        elif type(move) is Answer:
            answers.give_answer(ACTIONS, state, move)
        else:
            if values.get("quiet"):
                state.set(state, {"quiet": 0})
            if type(move) is Play:
                play_card(state, move)
            elif type(move) is Attack:
                declare_attack(state, move)
        turns.advance(state)

    def _declare(self, state: State, move: SimpleMove) -> None:
        player = state.seats[move.seat]
        if move.verb == "end":
            turns.end_turn(state)
        elif move.verb in _OPENING:
            turns.decide_on_hand(state, player, mulligan=move.verb == "mulligan")
        elif move.verb == "concede":
            turns.concede(state, player)
        elif move.verb == _PASS:
            check_losses(state, final=True)
        else:
            for each in state.seats if move.verb == "deckout both" else [player]:
                state.set(each, {"decked_out": 1})

    def implied_move(self, state: State, line: MoveLine | None) -> GameMove | None:
        if state.paused or state.values.get("last_word") is not None:
            meant = line and line.verb in (*_DECLARATIONS, _PASS)
            return None if meant or self._answers(state, line) else self.default_move(state)
        if line is None or line.verb not in (*_IN_TURN, *questions.VERBS):
            return None
        waiting = self.seats_to_act(state)[0]
        if line.verb in questions.VERBS:
            return SimpleMove(waiting, "end") if self._asked_at_the_turns_end(state, line) else None
        if not state.values["turn"]:
            return SimpleMove(waiting, "keep")
        return None if waiting == line.seat else SimpleMove(waiting, "end")

    def _answers(self, state: State, line: MoveLine | None) -> bool:
        question = answers.current_question(state)
        asked = question.seat if question else None
        return bool(line and line.verb in questions.VERBS and line.seat == asked)

    def _asked_at_the_turns_end(self, state: State, line: MoveLine) -> bool:
        if not state.values["turn"]:
            return False
        ahead = copy_state(state)
        self.apply(ahead, SimpleMove(state.values["active"], "end"))
        return self._answers(ahead, line)

    def default_move(self, state: State) -> GameMove | None:
        if state.paused:
            return answers.default_answer(ACTIONS, state)
        if (seat := state.values.get("last_word")) is not None:
            return SimpleMove(seat, _PASS)
        return None if state.values["turn"] else SimpleMove(self.seats_to_act(state)[0], "keep")

    def is_redundant(self, state: State, line: MoveLine) -> bool:
        """Ignore a needless pass, and a repeated `end`, which must not skip the other's turn."""
        values = state.values
        if line.verb == _PASS:
            return bool(state.outcome) or values.get("last_word") is None
        just_ended = values["turn"] > 1 and values["quiet"] and values["active"] != line.seat
        return line.verb == "end" and bool(just_ended or state.outcome)

    def recheck(self, state: State, moved: Creature | None = None) -> None:
        state.harmed = True
        turns.advance(state)

    def cost_in_hand(self, state: State, piece: Creature) -> int:
        player = state.seats[piece.zone.seat]
        return mana_cost(state, player, piece.card, costs_vary(ACTIONS, state, player))

    def seconds(self, state: State) -> int:
        return TURN_SECONDS if state.values["turn"] else MULLIGAN_SECONDS


def _ensure_possible(state: State, move: GameMove) -> None:
    """Refuse what not even a judge can force: ignoring an open question or a pending loss."""
    verb, last_word = move.phrase().verb, state.values.get("last_word")
    if verb in _DECLARATIONS:
        return
    answers.ensure_fits_question(state, move)
    if (verb == _PASS) == (last_word is None):
        message = "Nothing is waiting for a pass."
        if last_word is not None:
            message = 'The game is about to end. Apply the manual card now, or say "pass".'
        raise IllegalMove(message, "last-word", RuleSource.RULING)
    if last_word is not None and state.dice and move.seat != last_word:
        message = f"{state.seats[last_word].name} may first apply a manual card."
        raise IllegalMove(message, "last-word", RuleSource.RULING)


def _check_deckout(players: Sequence[Player]) -> None:
    for player in players:
        if (left := player.zones["deck"].count) is not None:
            message = f"{player.name}'s deck is counted, and has {left} left."
            raise IllegalMove(message, "deck-out", RuleSource.RULING)
