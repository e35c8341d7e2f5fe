"""MON's implementation of `Rules`."""

from collections.abc import Iterable, Sequence

from files.names import normalize_name
from games.core.decisions import Decision
from games.core.errors import IllegalMove, RuleSource, UnreadableMove
from games.core.events import EVERYONE, seat_audience
from games.core.log import CONCEDES, WINS
from games.core.messages import Message
from games.core.moves import GameMove, SimpleMove
from games.core.notation import MoveLine
from games.core.references import find_card
from games.core.rules import Rules, ValueTypes
from games.mon import battle, rounds
from games.mon.board import BoardNotes, describe
from games.mon.cards import MonCard
from games.mon.decisions import VERBS, decide
from games.mon.pile import piece_of
from games.mon.position import (
    ATTACK,
    CANDLE,
    DEFEND,
    ROLL,
    SWORD,
    Attack,
    Character,
    Defend,
    GameValues,
    Kind,
    PieceValues,
    Player,
    Roll,
    SeatValues,
    State,
)

_WHERE = {
    "weary": "is weary until the round ends",
    "battle": "is in this battle",
    "die": "is a die of this battle",
    "undead": "is an undead in the dice pile",
    "under": "is at the bottom of the dice pile until it is shuffled",
    "fallen": "is at the bottom of the dice pile until it is shuffled",
    "gone": "has left the game",
}


class MonRules(Rules[MonCard]):
    verbs = VERBS
    value_types = ValueTypes(GameValues, SeatValues, PieceValues)
    totals = ("army",)
    piece_values = ("bonus",)
    signed_values = ("bonus",)
    play_zones = ("battle", "weary")

    begin = staticmethod(rounds.deal)

    def seats_to_act(self, state: State) -> Sequence[int]:
        phase, attacker = state.values["phase"], state.values["attacker"]
        if attacker is None:
            return (0, 1)
        if phase == DEFEND or (phase == ROLL and state.seats[attacker].zones["die"].pieces):
            return (1 - attacker,)
        return (attacker,)

    def decision(self, state: State) -> Decision:
        return decide(state, self.seats_to_act(state))

    def legal_moves(
        self, state: State, seat: int, might_hold: Sequence[MonCard] = ()
    ) -> Sequence[GameMove]:
        if state.dice and not state.values["silhouette"]:
            return _dealt_moves(state, seat)
        moves: list[GameMove] = []
        values = state.values
        phase, attacker = values["phase"], values["attacker"]
        unseen = _unseen_by(state, seat, might_hold) if might_hold else ()
        hand = state.seats[seat].zones["hand"]
        if phase == ATTACK and attacker != 1 - seat:
            for card in hand.faces(unseen):
                moves += Attack(seat, SWORD, card), Attack(seat, CANDLE, card)
        elif phase == DEFEND and attacker != seat:
            announced = values["silhouette"]
            truce = announced and _can_keep_truce(state, state.seats[seat])
            for card in hand.faces(unseen):
                if not (truce and card.silhouette == announced):
                    moves.append(Defend(seat, card))
        elif phase == ROLL and seat in self.seats_to_act(state):
            drawable = [*state.shared["undead"].faces(), *(unseen if _has_stock(state) else ())]
            moves += [Roll(seat, card) for card in drawable]
        return moves

    def read(self, state: State, line: MoveLine) -> Sequence[GameMove]:
        if line.target:
            raise UnreadableMove("No move of MON has a target: the defender chooses who defends.")
        if line.verb == ATTACK:
            rest = line.without_verb()
            if rest.verb not in (SWORD, CANDLE):
                raise UnreadableMove('Write "attack sword CARD" or "attack candle CARD".')
            kind: Kind = SWORD if rest.verb == SWORD else CANDLE
            return [Attack(line.seat, kind, find_card(state, rest.subject))]
        if line.verb == DEFEND:
            return [Defend(line.seat, find_card(state, line.subject))]
        if line.verb == ROLL:
            return [Roll(line.seat, find_card(state, line.subject))]
        if (words := normalize_name(f"{line.verb} {line.subject}")) != "concede":
            raise UnreadableMove(
                f'"{words}" is not a move of MON. The moves are attack, defend, roll and concede.'
            )
        return [SimpleMove(line.seat, words)]

    def check(self, state: State, move: GameMove) -> None:
        if not isinstance(move, Attack | Defend | Roll):
            return
        player, acting = state.seats[move.seat], self.seats_to_act(state)
        self._ensure_phase(state, move)
        if move.seat not in acting:
            names, verb = state.setup.seats, state.values["phase"]
            message = f"It is {names[acting[0]]}'s turn to {verb}, not {player.name}'s."
            raise IllegalMove(message, "turn")
        if isinstance(move, Roll):
            _ensure_drawable(state, move.card)
            return
        _ensure_held(state, player, move.card)
        silhouette = state.values["silhouette"]
        equal = isinstance(move, Defend) and silhouette and move.card.silhouette == silhouette
        if equal and _can_keep_truce(state, player):
            message = f"{move.card.name} is a {silhouette} too, and equal silhouettes cannot meet."
            raise IllegalMove(message, "silhouette-truce", sample=move.card.sample)

    def _ensure_phase(self, state: State, move: GameMove) -> None:
        """Refuse a move in the wrong phase, even if forced: a battle has room for one of each."""
        if isinstance(move, Roll) and state.dice:
            raise IllegalMove(
                "In a dealt game the hall draws the dice.", "phase", RuleSource.RULING
            )
        verb, phase = move.phrase().verb, state.values["phase"]
        if verb != phase:
            names = " or ".join(state.seats[seat].name for seat in self.seats_to_act(state))
            raise IllegalMove(f"Nobody can {verb} now: {names} must {phase}.", "phase")

    def apply(self, state: State, move: GameMove) -> None:
        phase = state.values["phase"]
        if phase == ATTACK and isinstance(move, Attack):
            battle.attack(state, move)
        elif phase == DEFEND and isinstance(move, Defend) and move.seat != state.values["attacker"]:
            battle.defend(state, move)
        elif phase == ROLL and isinstance(move, Roll):
            battle.roll(state, move)
        elif isinstance(move, SimpleMove):
            winner = 1 - move.seat
            state.end(Message(CONCEDES, move.seat), Message(WINS, winner), winners=(winner,))
        else:
            self._ensure_phase(state, move)
            raise IllegalMove("The attacker cannot also defend.", "turn")

    def is_redundant(self, state: State, line: MoveLine) -> bool:
        """Ignore `end`, since there are no turns to end."""
        return line.verb == "end"

    def describe(self, state: State) -> BoardNotes:
        return describe(state)

    def recheck(self, state: State, moved: Character | None = None) -> None:
        battle.recheck(state)

    def in_play(self, state: State, seat: int) -> list[Character]:
        return [piece for piece in super().in_play(state, seat) if piece.audience == EVERYONE]

    def evaluate(self, state: State, seat: int) -> float:
        """Return the lead in cards, plus a little for the strength of the seat's own."""
        player = state.seats[seat]
        zones = (player.zones[name] for name in ("hand", "battle", "weary"))
        cards = [card for zone in zones for card in zone.faces()]
        strength = sum(max(c.sword, c.candle) + (c.shield + c.humour) / 2 for c in cards)
        return player.values["army"] - state.seats[1 - seat].values["army"] + strength / 50

    def last_turn(self, state: State) -> int:
        """Allow one more battle, since both seats play in each."""
        return state.values["turn"] + 1


def _dealt_moves(state: State, seat: int) -> list[GameMove]:
    """Return the moves of a dealt game quickly: every card is known, and there is one of each."""
    moves: list[GameMove] = []
    values, hand = state.values, state.seats[seat].zones["hand"].pieces
    if values["phase"] == ATTACK:
        if values["attacker"] == seat:
            for piece in hand:
                moves.append(Attack(seat, SWORD, piece.card))
                moves.append(Attack(seat, CANDLE, piece.card))
    elif values["phase"] == DEFEND and values["attacker"] != seat:
        for piece in hand:
            moves.append(Defend(seat, piece.card))
    return moves


def _unseen_by(state: State, seat: int, cards: Iterable[MonCard]) -> list[MonCard]:
    """Return the cards that a seat has not seen, including the other's face-down card."""
    face_down = state.seats[1 - seat].zones["battle"]
    placed = {
        piece.card.name
        for piece in state.pieces.values()
        if piece.zone is not face_down or piece.audience & seat_audience(seat)
    }
    return [card for card in cards if card.name not in placed]


def _has_stock(state: State) -> bool:
    return bool(state.shared["pile"].stock)


def _can_keep_truce(state: State, player: Player) -> bool:
    """Return whether the defender has another silhouette. An unseen card may always be one."""
    announced = state.values["silhouette"]
    return any(card.silhouette != announced for card in player.zones["hand"].faces())


def _ensure_held(state: State, player: Player, card: MonCard) -> None:
    hand, piece = player.zones["hand"], piece_of(state, card)
    if piece and piece.zone is hand:
        return
    if piece and piece.audience == EVERYONE and piece.zone.name in _WHERE:
        rule = "weary" if piece.zone is player.zones["weary"] else "not-held"
        raise IllegalMove(f"{card.name} {_WHERE[piece.zone.name]}.", rule)
    if piece or all(each.named for each in hand.pieces):
        raise IllegalMove(f"{player.name} has no {card.name} in hand.", "not-held")


def _ensure_drawable(state: State, card: MonCard) -> None:
    piece = piece_of(state, card)
    if piece is None and not _has_stock(state):
        raise IllegalMove("The dice pile has no face-down card left.", "dice-pile")
    if piece and piece.zone is not state.shared["undead"]:
        where = _WHERE.get(piece.zone.name, "is in an army")
        raise IllegalMove(f"{card.name} {where}, so it cannot be drawn.", "dice-pile")
