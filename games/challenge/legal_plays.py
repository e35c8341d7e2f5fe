"""Lists the plays that a player can make."""

from collections.abc import Iterable, Sequence

from games.challenge.cards import JACK, KING, SOLDIER, ChallengeCard
from games.challenge.legality import (
    ALLOWED_BY_A_QUEEN,
    capturable_soldiers,
    check_play,
    has_cohort,
    may_play_pairs,
    open_suits,
)
from games.challenge.position import Cards, Play, Player, State
from games.challenge.special_rules import SpecialRules, special_rules
from games.core.errors import IllegalMove
from games.core.moves import GameMove


def list_plays(
    state: State, player: Player, might_hold: Sequence[ChallengeCard] = ()
) -> list[GameMove]:
    if not state.dice:
        return _plays_at_a_table(state, player, might_hold)
    suits = open_suits(state, player)
    drawn = None if (piece_id := state.values["drawn"]) is None else state.pieces[piece_id].card
    if drawn and drawn.bit & ~suits:
        return []
    held, jokers = [], False
    for piece in player.zones["hand"].pieces:
        bit = piece.card.bit
        if bit & suits:
            held.append(piece.card)
        elif not bit:
            held.append(piece.card)
            jokers = True
    moves: list[GameMove] = []
    if held:
        _add_suited_plays(moves, state, player, special_rules(state), (), suits, held, drawn)
    if jokers:
        _add_jokers(moves, state, player, suits, held, drawn)
    return moves


def _plays_at_a_table(
    state: State, player: Player, might_hold: Sequence[ChallengeCard]
) -> list[GameMove]:
    hand, pool = player.zones["hand"].pieces, state.shared["deck"].pool or []
    held = [piece.card for piece in hand if piece.named]
    if len(held) < len(hand):
        held += [card for card in might_hold for _ in range(pool.count(card.name))]
    moves: list[GameMove] = []
    suits = open_suits(state, player)
    _add_suited_plays(moves, state, player, special_rules(state), (), suits, held, None)
    _add_jokers(moves, state, player, suits, held, None)
    return [move for move in moves if isinstance(move, Play) and _is_legal(state, move)]


def _add_jokers(
    moves: list[GameMove],
    state: State,
    player: Player,
    suits: int,
    held: list[ChallengeCard],
    drawn: ChallengeCard | None,
) -> None:
    """Add each play that starts with a joker."""
    jokers = [card for card in held if not card.bit]
    for joker in _distinct(jokers):
        if drawn is None or drawn is joker:
            moves.append(Play(player.id, (joker,)))
        for other in _distinct(_without(jokers, joker)):
            if drawn is None or drawn is joker or drawn is other:
                moves.append(Play(player.id, (joker, other)))
        rules, rest = special_rules(state).after(joker, player.team), _without(held, joker)
        _add_suited_plays(moves, state, player, rules, (joker,), suits, rest, drawn)


def _add_suited_plays(
    moves: list[GameMove],
    state: State,
    player: Player,
    rules: SpecialRules,
    before: Cards,
    suits: int,
    held: list[ChallengeCard],
    drawn: ChallengeCard | None,
) -> None:
    """Add each play that continues `before` with a suited card, which is `drawn` if given."""
    seat, team, seen = player.id, player.team, set()
    banned = rules.queens and rules.queen_bans(team)
    pairs_allowed = team in rules.kings and may_play_pairs(state, rules, team)
    for card in (drawn,) if drawn else held:
        kind = card.type
        if not card.bit & suits or card.name in seen or (banned and kind not in ALLOWED_BY_A_QUEEN):
            continue
        seen.add(card.name)
        cards = before + (card,)  # noqa: RUF005  (unpacking takes twice as long)
        moves.append(Play(seat, cards))
        if kind == SOLDIER:
            if pairs_allowed:
                moves += [Play(seat, before + pair) for pair in _pairs(card, held, drawn)]
        elif kind == JACK:
            moves += [
                Play(seat, cards, soldier) for soldier in capturable_soldiers(state, rules, team)
            ]
        elif kind == KING and has_cohort(state, rules, team):
            rest = _without(held, card)
            _add_suited_plays(moves, state, player, rules, cards, card.bit, rest, None)
            if not cards[0].bit:
                moves += [Play(seat, (*cards, each)) for each in _distinct(rest) if not each.bit]


def _pairs(
    card: ChallengeCard, held: list[ChallengeCard], drawn: ChallengeCard | None
) -> list[Cards]:
    """Return this soldier paired with each other of its suit, the lower first, once each."""
    return [
        (card, other) if card.value <= other.value else (other, card)
        for other in _distinct(_without(held, card))
        if other.type == SOLDIER and other.bit == card.bit and (drawn or card.value <= other.value)
    ]


def _distinct(cards: Iterable[ChallengeCard]) -> Iterable[ChallengeCard]:
    return {card.name: card for card in cards}.values()


def _without(cards: list[ChallengeCard], card: ChallengeCard) -> list[ChallengeCard]:
    place = [each.name for each in cards].index(card.name)
    return cards[:place] + cards[place + 1 :]


def _is_legal(state: State, move: Play) -> bool:
    try:
        check_play(state, move)
    except IllegalMove:
        return False
    return True
