"""What a card costs to play, after all that changes it."""

from collections.abc import Iterator
from typing import Any

from games.core.hidden import produce
from games.core.language import program as g
from games.core.language.board import HAND, Board, Piece, Player, State
from games.core.language.index import Source, index_of
from games.core.language.numbers import in_force
from games.core.language.phrases import Occurrence, Stat
from games.core.language.rules import PriceRule
from games.core.language.run import run_for, stand_in


def prices_vary(board: Board, state: State, player: Player) -> bool:
    """False while each card in the hand costs what is printed, but for what its own text says."""
    if (state.index or index_of(board, state)).costs:
        return True
    return state.special_changes and any(piece.changes for piece in player.zones[HAND].pieces)


def held_copy(state: State, player: Player, card: Any) -> Piece:
    """The copy that would be played: the cheapest, or else one that nobody has named yet."""
    hand = player.zones[HAND]
    if copies := [piece for piece in hand.pieces if piece.card.name == card.name]:
        return min(copies, key=lambda piece: _changed(piece, 99)) if copies[1:] else copies[0]
    unnamed = next((piece for piece in hand.pieces if not piece.named), None)
    piece = stand_in(state, card, hand)
    if unnamed:
        piece.id, piece.stay = unnamed.id, unnamed.stay
    return piece


def take_from_hand(state: State, player: Player, card: Any) -> Piece:
    piece = produce(state, player.zones[HAND], card)
    return held_copy(state, player, card) if state.special_changes else piece


def price(
    board: Board, state: State, piece: Piece, printed: int, resources: tuple[str, ...]
) -> int:
    """Of one resource, which rules may call by any of `resources`. It is set, and then added to."""
    cost = _changed(piece, printed) if "" in resources else printed
    rules = [each for each in _rules(board, state, piece) if each[1].node.resource in resources]
    for source, rule in sorted(rules, key=lambda each: isinstance(each[1].node.change, g.Add)):
        change, amount = rule.node.change, rule.amount(source.run)
        changed = cost + change.sign * amount if isinstance(change, g.Add) else amount
        cost = max(changed, min(cost, rule.node.least)) if rule.node.least else changed
    return max(0, cost)


def use_up_discounts(board: Board, state: State, piece: Piece) -> None:
    """Ends each rule about "the next card" that this card is."""
    if state.ongoing:
        sources = (source.ongoing for source, _ in _rules(board, state, piece))
        if used := [ongoing for ongoing in sources if ongoing and ongoing.once]:
            state.set_ongoing([each for each in state.ongoing if each not in used])


def _rules(board: Board, state: State, piece: Piece) -> Iterator[tuple[Source, PriceRule]]:
    for source, rule in index_of(board, state).costs:
        run = source.run
        applies = rule.fits(run, piece) and (not rule.holds or rule.holds(run))
        if applies and not (rule.node.first_each_turn and _played_one(source, rule, piece)):
            yield source, rule
    for rule in piece.card.code.own_prices:
        source = Source(run_for(board, state, piece))
        if not rule.holds or rule.holds(source.run):
            yield source, rule


def _played_one(source: Source, rule: PriceRule, piece: Piece) -> bool:
    """Whether the card's player has played such a card in this turn."""
    run, hand = source.run, piece.zone
    state = run.state
    return any(
        rule.fits(run, stand_in(state, state.cards[each.face], hand))
        for each in state.happened
        if (each.what, each.turn, each.seat) == (Occurrence.PLAYED, state.values["turn"], hand.seat)
    )


def _changed(piece: Piece, cost: int) -> int:
    for change in piece.changes:
        if change.name == Stat.COST and in_force(change):
            cost = cost + change.amount if change.kind == "add" else change.amount
    return cost
