"""Computes what a card costs to play, after every effect that changes its cost."""

from collections.abc import Iterator
from typing import Any

from games.core.hidden import find_or_reveal
from games.core.language import program as g
from games.core.language.board import HAND, Board, Piece, Player, State
from games.core.language.context import execution_for, stand_in
from games.core.language.index import RuleOrigin, index_of
from games.core.language.phrases import Occurrence, Stat
from games.core.language.static_rules import PriceRule
from games.core.language.stats import in_force


def costs_vary(board: Board, state: State, player: Player) -> bool:
    """Return whether anything but a card's own text may change the costs in this hand."""
    if (state.index or index_of(board, state)).costs:
        return True
    return state.special_changes and any(piece.changes for piece in player.zones[HAND].pieces)


def held_copy(state: State, player: Player, card: Any) -> Piece:
    """Return the copy that would be played: the cheapest, or else one that is still unnamed."""
    hand = player.zones[HAND]
    if copies := [piece for piece in hand.pieces if piece.card.name == card.name]:
        return min(copies, key=lambda piece: _with_changes(piece, 99)) if copies[1:] else copies[0]
    unnamed = next((piece for piece in hand.pieces if not piece.named), None)
    piece = stand_in(state, card, hand)
    if unnamed:
        piece.id, piece.stay = unnamed.id, unnamed.stay
    return piece


def take_from_hand(state: State, player: Player, card: Any) -> Piece:
    piece = find_or_reveal(state, player.zones[HAND], card)
    return held_copy(state, player, card) if state.special_changes else piece


def current_cost(
    board: Board, state: State, piece: Piece, printed: int, resources: tuple[str, ...]
) -> int:
    """Return the cost in one resource, which rules may call by any name in `resources`.

    Rules that set the cost apply before rules that add to it.
    """
    cost = _with_changes(piece, printed) if "" in resources else printed
    rules = [r for r in _cost_rules(board, state, piece) if r[1].node.resource in resources]
    for source, rule in sorted(rules, key=lambda each: isinstance(each[1].node.change, g.Add)):
        change, amount = rule.node.change, rule.amount(source.run)
        changed = cost + change.sign * amount if isinstance(change, g.Add) else amount
        cost = max(changed, min(cost, rule.node.least)) if rule.node.least else changed
    return max(0, cost)


def use_up_discounts(board: Board, state: State, piece: Piece) -> None:
    """End each rule about "the next card" that applies to this card."""
    if state.ongoing:
        sources = (source.ongoing for source, _ in _cost_rules(board, state, piece))
        if used := [ongoing for ongoing in sources if ongoing and ongoing.once]:
            state.set_ongoing([each for each in state.ongoing if each not in used])


def _cost_rules(board: Board, state: State, piece: Piece) -> Iterator[tuple[RuleOrigin, PriceRule]]:
    for source, rule in index_of(board, state).costs:
        run = source.run
        applies = rule.fits(run, piece) and (not rule.holds or rule.holds(run))
        if applies and not (rule.node.first_each_turn and _already_played_one(source, rule, piece)):
            yield source, rule
    for rule in piece.card.code.own_cost_rules:
        source = RuleOrigin(execution_for(board, state, piece))
        if not rule.holds or rule.holds(source.run):
            yield source, rule


def _already_played_one(source: RuleOrigin, rule: PriceRule, piece: Piece) -> bool:
    """Return whether the card's player has played a matching card in this turn."""
    run, hand = source.run, piece.zone
    state = run.state
    return any(
        rule.fits(run, stand_in(state, state.cards[each.face], hand))
        for each in state.happened
        if (each.what, each.turn, each.seat) == (Occurrence.PLAYED, state.values["turn"], hand.seat)
    )


def _with_changes(piece: Piece, cost: int) -> int:
    for change in piece.changes:
        if change.name == Stat.COST and in_force(change):
            cost = cost + change.amount if change.kind == "add" else change.amount
    return cost
