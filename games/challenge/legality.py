"""Checks which cards may be played together, and says why a play is refused."""

from collections import Counter
from collections.abc import Sequence

from games.challenge.cards import ALL_SUITS, JACK, KING, QUEEN, SOLDIER, SUITS, ChallengeCard
from games.challenge.position import (
    Cards,
    Piece,
    Play,
    Player,
    State,
    field_of,
    first_members,
    team_name,
)
from games.challenge.special_rules import SpecialRules, special_rules
from games.core.errors import IllegalMove, RuleSource
from games.core.hidden import ensure_listed

ALLOWED_BY_A_QUEEN = (SOLDIER, QUEEN)


def in_resolution_order(cards: Sequence[ChallengeCard]) -> Cards:
    """Sort a play: a joker first, then Kings, who may bring the rest, then rising soldiers."""
    first = next((place for place, card in enumerate(cards) if not card.bit), None)
    rest = [card for place, card in enumerate(cards) if place != first]
    rest.sort(key=lambda card: (card.type != KING, card.value))
    return tuple(rest) if first is None else (cards[first], *rest)


def open_suits(state: State, player: Player) -> int:
    if own := player.values["suit"]:
        return own
    free = ALL_SUITS
    for other in state.seats:
        free &= ~other.values["suit"]
    return free


def may_play_pairs(state: State, rules: SpecialRules, team: int) -> bool:
    return team in rules.kings and state.options["kings_cohort"] == "off" and rules.apply_to(team)


def has_cohort(state: State, rules: SpecialRules, team: int) -> bool:
    return state.options["kings_cohort"] == "on" and rules.apply_to(team)


def capturable_soldiers(state: State, rules: SpecialRules, team: int) -> list[Piece]:
    """Return the soldiers that this team's Jack may take."""
    if not rules.apply_to(team):
        return []
    return [
        piece
        for member in first_members(state)
        if member.team == team or member.team not in rules.safe
        for piece in member.zones["field"].pieces
        if piece.card.type == SOLDIER
    ]


def check_play(state: State, move: Play) -> None:
    player, rules, rest = state.seats[move.seat], special_rules(state), move.cards
    _ensure_held(state, player, move.cards)
    if not rest[0].bit:
        rules, rest = rules.after(rest[0], player.team), rest[1:]
    suits = open_suits(state, player)
    for card in rest:
        if card.bit:
            _ensure_follows(state, player, card, suits)
            _ensure_not_banned(state, player, card, rules)
            suits = card.bit
    if len(rest) > 1:
        _ensure_led_by_a_king(state, player, rest, rules)
    if move.target:
        _ensure_capturable(state, player, move.cards[-1], move.target, rules)


def drawn_card(state: State, cards: Cards) -> ChallengeCard | None:
    """Return the card of this play that could be the one just drawn."""
    if (drawn := state.values["drawn"]) is None:
        return None
    piece, pool = state.pieces[drawn], state.shared["deck"].pool or ()
    suited = [card for card in cards if card.bit]
    leads = suited[:1] if suited and suited[0].type == KING else suited or cards
    if piece.named:
        return next((card for card in leads if card.name == piece.card.name), None)
    known = [each.card.name for each in piece.zone.pieces]
    unseen = [card for card in leads if card.name in pool]
    return min(unseen, key=lambda card: card.name in known, default=None)


def _ensure_held(state: State, player: Player, cards: Cards) -> None:
    hand, deck = player.zones["hand"].pieces, state.shared["deck"]
    unnamed = sum(not piece.named for piece in hand)
    lacking = Counter(card.name for card in cards) - Counter(piece.card.name for piece in hand)
    for card in cards:
        if card.name in lacking and not unnamed:
            which = "no" if lacking[card.name] == cards.count(card) else "no second"
            raise IllegalMove(f"{player.name} has {which} {card.name} in hand.", "not-held")
        if lacking[card.name] > (deck.pool or []).count(card.name):
            ensure_listed(state, deck, card)
            message = f"That is one {card.name} more than the deck has left unseen."
            raise IllegalMove(message, "deck-list", RuleSource.RULING)
    if lacking.total() > unnamed:
        raise IllegalMove(f"{player.name} does not hold that many unseen cards.", "not-held")
    if state.values["drawn"] is not None and drawn_card(state, cards) is None:
        message = f"{player.name} has drawn, so may only play the drawn card, or end the turn."
        raise IllegalMove(message, "drawn-card")


def _ensure_follows(state: State, player: Player, card: ChallengeCard, suits: int) -> None:
    if card.bit & suits:
        return
    holder = next((each for each in first_members(state) if each.values["suit"] == card.bit), None)
    if holder and not player.values["suit"]:
        message = f"{team_name(state, holder.team)} took {card.suit}; no two fields share a suit."
        raise IllegalMove(message, "suit-taken")
    whose = team_name(state, player.team)
    message = f"The field of {whose} takes only {SUITS[suits]}, and {card.name} is {card.suit}."
    raise IllegalMove(message, "follow-suit")


def _ensure_not_banned(
    state: State, player: Player, card: ChallengeCard, rules: SpecialRules
) -> None:
    if card.type not in ALLOWED_BY_A_QUEEN and rules.queen_bans(player.team):
        fields = (field_of(state, team) for team in rules.queens if rules.apply_to(team))
        queen = next(piece for field in fields for piece in field if piece.card.type == QUEEN)
        message = f"While {queen.card.name} is there, only soldiers, Queens and jokers are played."
        raise IllegalMove(message, "queen")


def _ensure_led_by_a_king(state: State, player: Player, cards: Cards, rules: SpecialRules) -> None:
    if [card.type for card in cards] == [SOLDIER] * 2 and may_play_pairs(state, rules, player.team):
        return
    if all(card.type == KING for card in cards[:-1]) and has_cohort(state, rules, player.team):
        return
    if not rules.enabled:
        message = "Without the special rules, a turn is one card."
    elif not rules.apply_to(player.team):
        message = "An Imp is in force, so no King allows a second card."
    elif state.options["kings_cohort"] == "on":
        message = "A turn is one card, perhaps with a joker. Only a King brings one more with it."
    else:
        message = (
            "A turn is one card, perhaps with a joker. "
            "Two soldiers need a King in the field from an earlier turn."
        )
    raise IllegalMove(message, "one-card")


def _ensure_capturable(
    state: State, player: Player, card: ChallengeCard, target: Piece, rules: SpecialRules
) -> None:
    if card.type != JACK:
        raise IllegalMove(f"Only a Jack takes a card, and {card.name} is not a Jack.", "jack")
    if not rules.apply_to(player.team):
        why = "An Imp is in force" if rules.enabled else "The special rules are off"
        raise IllegalMove(f"{why}, so a Jack takes nothing.", "imp" if rules.enabled else "jack")
    if target.card.type != SOLDIER:
        raise IllegalMove(
            f"A Jack takes a soldier, and {target.card.name} is not a soldier.", "jack"
        )
    if target not in capturable_soldiers(state, rules, player.team):
        raise IllegalMove(f"A Fairy keeps {target.card.name} safe.", "fairy", RuleSource.RULING)
