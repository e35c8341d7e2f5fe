"""Scores the placed cards: types change, bonuses add up, 0 is the floor, and Odin doubles."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import field

from games.core.language.context import execution_for
from games.core.language.index import RuleIndex
from games.core.marks import Mark, signed
from games.myth.abilities import ScoreAura
from games.myth.board import BOTH, KINDS, SWAPPED_KINDS, MythBoard
from games.myth.position import Character, PieceValues, SeatValues, State


class RoundScores(RuleIndex):
    """A cache of this round's scoring. Any change but a newly placed card needs `rescore`.

    It is replaced when the auras change, since a `Checkpoint` may hold the old one.
    """

    board: MythBoard = field(default_factory=MythBoard)
    #: Each aura, with the card that has it.
    active_auras: Sequence[tuple[Character, ScoreAura]] = ()


def reset_scores(state: State, auras: Sequence[tuple[Character, ScoreAura]] = ()) -> RoundScores:
    """Return a scoring cache with only these auras active. A new round has none."""
    old = state.index
    board = old.board if type(old) is RoundScores else MythBoard()
    known = state.index = RoundScores(board=board, active_auras=auras)
    return known


def score_placed_card(state: State, piece: Character) -> None:
    """Score a new card. Most cards change no other, so this is usually faster than `rescore`."""
    known, card = state.index, piece.card
    if type(known) is not RoundScores:
        rescore(state)
        return
    if card.program and card.auras:
        auras = [*known.active_auras, *((piece, aura) for aura in card.auras)]
        _score_all(state, reset_scores(state, auras))
        return
    if known.active_auras or state.values["swapped"]:
        kind = (SWAPPED_KINDS if state.values["swapped"] else KINDS).get(card.type, 0)
        modifier = _plain_bonus(state, known, piece, kind)
        if modifier is None:
            _score_all(state, known)
            return
        attack, defense = _score(state, piece, kind, modifier)
    else:
        score, kind = card.score or 0, KINDS.get(card.type, 0)
        attack, defense = score if kind & 1 else 0, score if kind & 2 else 0
    player = state.seats[piece.zone.seat]
    values = player.values
    totals: SeatValues = {
        "attack": values["attack"] + attack,
        "defense": values["defense"] + defense,
    }
    if len(state.seats) == 2:
        state.set(player, totals)
    else:
        state.set_team(player.team, totals)


def _plain_bonus(state: State, known: RoundScores, piece: Character, kind: int) -> int | None:
    """Return the bonus from the cards in play, or None if a type, count or condition matters."""
    bonus, board = 0, known.board
    board.kinds = alone = {piece: kind}
    for source, aura in known.active_auras:
        if aura.watches_all:
            return None
        if aura.reaches.among(board, state, source, alone):
            if aura.holds or aura.makes_hybrid or aura.counted:
                return None
            bonus += aura.bonus
        for test in aura.watched:
            if test.among(board, state, source, alone):
                return None
    return bonus


def rescore(state: State) -> None:
    """Recompute every placed card's values, and both teams' totals."""
    _score_all(state, reset_scores(state, _auras_in_force(state)))


def bonus_marks(state: State) -> dict[int, list[Mark]]:
    """Return each placed card's bonuses and penalties with their sources, by the piece's id."""
    board, marks = MythBoard(), defaultdict(list)
    placed = (piece for player in state.seats for piece in player.zones["holder"].pieces)
    board.kinds = {p: p.values.get("kind", KINDS.get(p.card.type, 0)) for p in placed}
    for source, aura in _auras_in_force(state):
        for piece in _affected(state, board, source, aura):
            if bonus := _bonus(state, board, source, aura, piece):
                marks[piece.id].append(Mark("", signed(bonus), f"From {source.name}."))
    return marks


def _auras_in_force(state: State) -> list[tuple[Character, ScoreAura]]:
    auras, invoked = [], state.values["invoked"]
    for player in state.seats:
        pieces = player.zones["holder"].pieces
        for piece in pieces + player.zones["leader"].pieces if player.id in invoked else pieces:
            if piece.card.program:
                for aura in piece.card.auras:
                    auras.append((piece, aura))
    return auras


def _score_all(state: State, known: RoundScores) -> None:
    printed, kinds = SWAPPED_KINDS if state.values["swapped"] else KINDS, {}
    for player in state.seats:
        for piece in player.zones["holder"].pieces:
            judged = piece.values and piece.values.get("hybrid")
            kinds[piece] = BOTH if judged else printed.get(piece.card.type, 0)
    modifiers: dict[Character, int] = {}
    if known.active_auras:
        kinds = _apply_auras(state, known, kinds, modifiers)
    first, second = state.seats[0].values, state.seats[1].values
    attacks = [first["extra_attack"], second["extra_attack"]]
    defenses = [first["extra_defense"], second["extra_defense"]]
    for piece, kind in kinds.items():
        if piece in modifiers or piece.values or kind != KINDS.get(piece.card.type):
            attack, defense = _score(state, piece, kind, modifiers.get(piece, 0))
        else:
            score = piece.card.score or 0
            attack, defense = score if kind & 1 else 0, score if kind & 2 else 0
        team = piece.zone.seat % 2  # Partners sit two apart.
        attacks[team] += attack
        defenses[team] += defense
    for team, totals in (0, first), (1, second):
        if attacks[team] != totals["attack"] or defenses[team] != totals["defense"]:
            state.set_team(team, {"attack": attacks[team], "defense": defenses[team]})


def _apply_auras(
    state: State, known: RoundScores, kinds: dict[Character, int], modifiers: dict[Character, int]
) -> dict[Character, int]:
    """Fill in `modifiers`, and return the cards' kinds after any changes of type."""
    board = known.board
    board.kinds = kinds
    for source, aura in known.active_auras:
        if aura.makes_hybrid:
            kinds = kinds | dict.fromkeys(_affected(state, board, source, aura), BOTH)
    board.kinds = kinds
    for source, aura in known.active_auras:
        for piece in _affected(state, board, source, aura) if aura.bonus or aura.counted else ():
            modifiers[piece] = modifiers.get(piece, 0) + _bonus(state, board, source, aura, piece)
    return kinds


def _bonus(
    state: State, board: MythBoard, source: Character, aura: ScoreAura, piece: Character
) -> int:
    bonus = aura.bonus
    for sign, amount in aura.counted:
        run = execution_for(board, state, source)
        run.each = piece
        bonus += sign * amount(run)
    return bonus


def _affected(
    state: State, board: MythBoard, source: Character, aura: ScoreAura
) -> list[Character]:
    if aura.needs:
        if not aura.needs.among(board, state, source, board.kinds):
            return []
    elif aura.holds and not aura.holds(execution_for(board, state, source)):
        return []
    return aura.reaches.among(board, state, source, board.kinds)


def _score(state: State, piece: Character, kind: int, modifier: int) -> tuple[int, int]:
    """Return a card's attack and defense, and store them unless it counts as printed."""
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
    if not (values and changed.items() <= values.items()):
        state.set(piece, changed)
    return attack, defense
