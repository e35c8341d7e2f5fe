"""What the placed cards are worth: types change, bonuses add up, 0 is the floor, Odin doubles."""

from games.core.language.index import Index
from games.core.language.run import run_for
from games.myth.abilities import Aura
from games.myth.board import BOTH, KINDS, SWAPPED_KINDS, MythBoard
from games.myth.position import Character, PieceValues, State, cards_at_work


class RoundScores(Index):
    """What scoring has worked out so far. Any change but a newly placed card needs `rescore`."""

    __slots__ = ("at_work", "board")

    def __init__(self) -> None:
        super().__init__()
        self.board = MythBoard()
        #: Each aura, with the card that has it.
        self.at_work: list[tuple[Character, Aura]] = []


def score_placed_card(state: State, piece: Character) -> None:
    """As `rescore`, but most cards change no other, and then only this one is worked out."""
    known, card = state.index, piece.card
    if type(known) is not RoundScores:
        rescore(state)
        return
    if card.program and card.auras:
        known.at_work += [(piece, aura) for aura in card.auras]
        _score_all(state, known)
        return
    kind = (SWAPPED_KINDS if state.values["swapped"] else KINDS).get(card.type, 0)
    modifier = _plain_bonus(state, known, piece, kind) if known.at_work else 0
    if modifier is None:
        _score_all(state, known)
        return
    attack, defense = _score(state, piece, kind, modifier)
    player = state.seats[piece.zone.seat]
    attack += player.values["attack"]
    defense += player.values["defense"]
    state.set_team(player.team, {"attack": attack, "defense": defense})


def _plain_bonus(state: State, known: RoundScores, piece: Character, kind: int) -> int | None:
    """What the cards in play add to this one; None if a type, count or condition comes into it."""
    bonus, board = 0, known.board
    board.kinds[piece] = kind
    for source, aura in known.at_work:
        if aura.watches_all:
            return None
        if aura.reaches.passes(board, state, source, piece, kind):
            if aura.holds or aura.makes_hybrid or aura.counted:
                return None
            bonus += aura.bonus
        for test in aura.watched:
            if test.passes(board, state, source, piece, kind):
                return None
    return bonus


def rescore(state: State) -> None:
    """Brings every placed card's values, and both teams' totals, up to date."""
    known = state.index = RoundScores()
    for piece in cards_at_work(state):
        if piece.card.program:
            for aura in piece.card.auras:
                known.at_work.append((piece, aura))
    _score_all(state, known)


def _score_all(state: State, known: RoundScores) -> None:
    printed, kinds = SWAPPED_KINDS if state.values["swapped"] else KINDS, {}
    for player in state.seats:
        for piece in player.zones["holder"].pieces:
            kinds[piece] = BOTH if piece.values.get("hybrid") else printed.get(piece.card.type, 0)
    board, modifiers = known.board, dict.fromkeys(kinds, 0)
    board.kinds = kinds
    for source, aura in known.at_work:
        if aura.makes_hybrid:
            kinds = kinds | dict.fromkeys(_reached(state, board, source, aura), BOTH)
    board.kinds = kinds
    for source, aura in known.at_work:
        for piece in _reached(state, board, source, aura) if aura.bonus or aura.counted else ():
            modifiers[piece] += aura.bonus
            for sign, amount in aura.counted:
                run = run_for(board, state, source)
                run.each = piece
                modifiers[piece] += sign * amount(run)
    for team in (0, 1):
        partners = state.seats[team::2]
        totals = partners[0].values
        attack, defense = totals["extra_attack"], totals["extra_defense"]
        for player in partners:
            for piece in player.zones["holder"].pieces:
                more_attack, more_defense = _score(state, piece, kinds[piece], modifiers[piece])
                attack += more_attack
                defense += more_defense
        if attack != totals["attack"] or defense != totals["defense"]:
            state.set_team(team, {"attack": attack, "defense": defense})


def _reached(state: State, board: MythBoard, source: Character, aura: Aura) -> list[Character]:
    found: list[Character] = []
    if aura.holds is None or aura.holds(run_for(board, state, source)):
        for piece, kind in board.kinds.items():
            if aura.reaches.passes(board, state, source, piece, kind):
                found.append(piece)
    return found


def _score(state: State, piece: Character, kind: int, modifier: int) -> tuple[int, int]:
    """Its attack and defense. A card that counts as printed keeps no values."""
    card, values = piece.card, piece.values
    score = card.score or 0
    if not (values or modifier) and kind == KINDS.get(card.type):
        return score if kind & 1 else 0, score if kind & 2 else 0
    modifier += values.get("extra", 0)
    score = score + modifier if score > -modifier else 0
    attack = score if kind & 1 else 0
    defense = (2 * score if values.get("doubled") else score) if kind & 2 else 0
    changed: PieceValues = {
        "kind": kind,
        "modifier": modifier,
        "attack": attack,
        "defense": defense,
    }
    if not changed.items() <= values.items():
        state.set(piece, changed)
    return attack, defense
