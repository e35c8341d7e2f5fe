"""Mythrel's rules of play, as the referee asks for them."""

from collections.abc import Sequence

from files.names import fold
from games.core.errors import IllegalMove, Source, UnreadableMove
from games.core.moves import Move, Word
from games.core.notation import Line
from games.core.references import find_card, find_pieces, find_targets
from games.core.rules import Rules
from games.mythrel import turns
from games.mythrel.cards import MythrelCard
from games.mythrel.combat import attack, attack_targets, check_attack, is_ready
from games.mythrel.damage import bury_the_dead, check_losses
from games.mythrel.playing import arrive, can_afford, check_play, has_room, play, play_targets
from games.mythrel.position import Attack, Creature, Play, Player, State, all_creatures, creatures

TURN_SECONDS = 60
MULLIGAN_SECONDS = 30

_OPENING = ("keep", "mulligan")
_IN_TURN = ("play", "attack", "end")
#: Said at any time: a deck that nobody counted has run out, or both have at once.
_DECKOUTS = ("deckout", "deckout both")
_WORDS = (*_OPENING, "end", "concede", *_DECKOUTS)


class MythrelRules(Rules[MythrelCard]):
    totals = ("life", "mana", "max_mana")
    piece_values = (
        "damage", "attack", "defense", "asleep", "attacked", "poisoned", "frozen", "thawing",
        "blocker", "ward", "toxic", "frost",
    )  # fmt: skip
    play_zones = ("field",)

    def begin(self, state: State) -> None:
        turns.deal(state)
        check_losses(state)

    def acting(self, state: State) -> Sequence[int]:
        if state.values["turn"]:
            return (state.values["active"],)
        return [player.id for player in state.seats if not player.values["decided"]]

    def legal_moves(
        self, state: State, seat: int, might_hold: Sequence[MythrelCard] = ()
    ) -> Sequence[Move]:
        if seat not in self.acting(state):
            return []
        if not state.values["turn"]:
            return [Word(seat, verb) for verb in _OPENING]
        player = state.seats[seat]
        moves: list[Move] = []
        for card in player.zones["hand"].faces(might_hold):
            if can_afford(player, card) and has_room(player, card):
                for target in play_targets(state, player, card):
                    moves.append(Play(seat, card, target))
        if attackers := list(filter(is_ready, creatures(player))):
            targets = attack_targets(state.seats[1 - seat])
            for attacker in attackers:
                for target in targets:
                    moves.append(Attack(seat, attacker, target))
        moves.append(Word(seat, "end"))
        return moves

    def read(self, state: State, line: Line) -> Sequence[Move]:
        seat, in_play = line.seat, all_creatures(state)
        if line.verb == "play":
            card = find_card(state, line.subject)
            if not line.target:
                return [Play(seat, card)]
            return [Play(seat, card, each) for each in find_targets(state, line.target, in_play)]
        if line.verb == "attack":
            if not line.target:
                raise UnreadableMove('An attack needs a target: "attack CARD -> TARGET".')
            # The likelier reading goes first, since its refusal is the one that is shown.
            attackers = find_pieces(state, line.subject, in_play)
            attackers.sort(key=lambda each: (each.zone.seat != seat, not is_ready(each)))
            targets = find_targets(state, line.target, in_play)
            targets.sort(key=lambda each: each in creatures(state.seats[seat]))
            return [Attack(seat, each, target) for each in attackers for target in targets]
        words = fold(f"{line.verb} {line.subject}").removesuffix(" turn")
        if words not in _WORDS or line.target:
            raise UnreadableMove(
                f'"{words}" is not a move of Mythrel. The moves are play, attack, '
                "end, keep, mulligan, concede and deckout."
            )
        return [Word(seat, words)]

    def check(self, state: State, move: Move) -> None:
        verb, player = move.phrase().verb, state.seats[move.seat]
        if verb in _OPENING and player.values["decided"]:
            raise IllegalMove(
                f"{player.name} has settled on a hand: there is one mulligan, before turn one.",
                "mulligan",
            )
        if self.is_out(state, move.seat):
            raise IllegalMove(f"{player.name} has conceded, and sits idle.", "out")
        if verb in _DECKOUTS:
            for each in state.seats if verb == "deckout both" else [player]:
                if (left := each.zones["deck"].stock) is not None:
                    message = f"{each.name}'s deck is counted, and has {left} left."
                    raise IllegalMove(message, "deck-out", Source.RULING)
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

    def apply(self, state: State, move: Move) -> None:
        if isinstance(move, Word):
            self._declare(state, move)
        else:
            if state.values.get("quiet"):
                state.set(state, quiet=0)
            if isinstance(move, Play):
                play(state, move)
            elif isinstance(move, Attack):
                attack(state, move)
        if state.outcome is None:
            check_losses(state)

    def _declare(self, state: State, move: Word) -> None:
        player = state.seats[move.seat]
        if move.verb == "end":
            turns.end_turn(state)
        elif move.verb in _OPENING:
            turns.decide_on_hand(state, player, mulligan=move.verb == "mulligan")
        elif move.verb == "concede":
            turns.concede(state, player)
        else:
            for each in state.seats if move.verb == "deckout both" else [player]:
                state.set(each, decked_out=1)

    def implied_move(self, state: State, line: Line | None) -> Move | None:
        if line is None or line.verb not in _IN_TURN:
            return None
        waiting = self.acting(state)[0]
        if not state.values["turn"]:
            return Word(waiting, "keep")
        return None if waiting == line.seat else Word(waiting, "end")

    def default_move(self, state: State) -> Move | None:
        return None if state.values["turn"] else Word(self.acting(state)[0], "keep")

    def needless(self, state: State, line: Line) -> bool:
        """An `end` said twice does not also throw away the other player's turn."""
        values = state.values
        just_ended = values["turn"] > 1 and values["quiet"] and values["active"] != line.seat
        return line.verb == "end" and bool(just_ended or state.outcome)

    def recheck(self, state: State, moved: Creature | None = None) -> None:
        if moved and moved.zone.name == "field":
            arrive(state, moved)
        if state.options["deck_out"] == "last_card":
            for player in state.seats:
                if player.zones["deck"].stock == 0:
                    state.set(player, decked_out=1)
        bury_the_dead(state)
        check_losses(state)

    def evaluate(self, state: State, seat: int) -> float:
        return _strength(state.seats[seat]) - _strength(state.seats[1 - seat])

    def seconds(self, state: State) -> int:
        return TURN_SECONDS if state.values["turn"] else MULLIGAN_SECONDS


def _strength(player: Player) -> float:
    bodies = (creature.values for creature in creatures(player))
    board = sum(1.5 * body["attack"] + body["defense"] - body["damage"] for body in bodies)
    return player.values["life"] + board + len(player.zones["hand"].pieces)
