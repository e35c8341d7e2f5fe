"""Hidden cards: decks with and without a list, and cards that are identified when shown."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Any

from games.core.cards import CardT
from games.core.decks import CASUAL, DeckRules, ResolvedLine
from games.core.errors import IllegalMove, RuleSource
from games.core.events import NOBODY, SHARED
from games.core.pieces import UNNAMED, Piece, SeatState, Zone
from games.core.setup import UNLISTED
from games.core.snapshots import copy_state
from games.core.state import State


def open_deck(
    state: State[CardT], seat: int, names: Sequence[str] | None, name: str = "deck"
) -> Zone[CardT]:
    """Create a shuffled deck. If it has a list, fix the versions of its cards now."""
    if names is None or UNLISTED in names:
        return state.open(name, seat, NOBODY, None if names is None else len(names))
    new = filterfalse(state.cards.__contains__, dict.fromkeys(names))
    state.define(*filter(None, map(state.catalog.find, new)))
    return state.open(name, seat, NOBODY, len(names), names)


def without_others_lists(state: State[CardT], seat: int | None) -> State[CardT]:
    """Return a copy of a physical table's position in which only this seat has a deck list.

    One phone may speak for every seat, so whatever it is offered or refused must come from here.
    """
    known = copy_state(state)
    for zone in known.zones:
        if zone.seat not in (SHARED, seat):
            zone.pool = None
    return known


def ensure_holds(
    state: State[CardT], zone: Zone[CardT], card: CardT, rules: DeckRules[CardT] | None = None
) -> None:
    """Raise IllegalMove if the engine knows that the card cannot be in this zone."""
    if any(piece.card.name == card.name for piece in zone.pieces):
        return
    holder = state.seats[zone.seat].name if zone.seat >= 0 else "The table"
    unknown = [piece for piece in zone.pieces if piece.card is UNNAMED]
    if not zone.pieces:
        raise IllegalMove(f"{holder} has no cards in {zone.name}.", "not-held")
    if not unknown:
        raise IllegalMove(f"{holder} has no {card.name} in {zone.name}.", "not-held")
    ensure_listed(state, unknown[0].origin, card)
    if rules:
        ensure_a_legal_deck_holds(rules, state, unknown[0].origin, card)


def ensure_listed(state: State[CardT], deck: Zone[CardT], card: CardT) -> None:
    """Raise IllegalMove if the card is not in the deck's list, or is one copy too many."""
    if deck.pool is None or card.name in deck.pool:
        return
    whose = f"{state.seats[deck.seat].name}'s deck list" if deck.seat >= 0 else "the deck"
    seen = sum(p.origin is deck and p.card.name == card.name for p in state.pieces.values())
    message = f"{card.name} is not in {whose}."
    if seen:
        message = f"That is one {card.name} too many: {whose} has {seen}, seen already."
    raise IllegalMove(message, "deck-list", RuleSource.RULING)


def ensure_a_legal_deck_holds(
    rules: DeckRules[CardT], state: State[CardT], deck: Zone[CardT], card: CardT
) -> None:
    """Raise IllegalMove if a deck with no list would be illegal with this card added.

    Only the cards shown so far count, and problems that a judge has already let pass are ignored.
    """
    player = state.seats[deck.seat]
    if deck.pool is not None or player.values.get("mixed_deck"):
        return
    printings = state.catalog.printings(card.name)
    shown = [p.original or p.card for p in state.pieces.values() if p.origin is deck and p.named]
    lines = [
        ResolvedLine(each.name, 1, card=each, printings=printings if each.name == card.name else ())
        for each in (*shown, card)
    ]
    before = list(rules.problems(rules.count_copies(lines[:-1], CASUAL), CASUAL))
    for problem in rules.problems(rules.count_copies(lines, CASUAL), CASUAL):
        if problem not in before:
            message = f"No legal deck holds {card.name} beside what {player.name} has shown"
            raise IllegalMove(f"{message}: {problem.message}", problem.rule, sample=card.sample)


def mark_mixed(state: State[Any], seat: SeatState[Any]) -> None:
    """Note that a card from elsewhere went into this seat's deck, so it may now hold anything."""
    if state.dice is None:
        state.set(seat, {"mixed_deck": True})


def find_or_reveal(state: State[CardT], zone: Zone[CardT], card: CardT) -> Piece[CardT]:
    """Return the piece in `zone` that is this card, revealing an unnamed piece if need be."""
    name = card.name
    for piece in zone.pieces:
        if piece.card.name == name:
            return piece
    for piece in zone.pieces:
        if piece.card is UNNAMED:
            state.show(piece, card, piece.audience)
            return piece
    raise IllegalMove(
        f"There is no card in {zone.name} that could be {card.name}. Move one there first.",
        "not-held",
    )


def remembered_cards(state: State[CardT]) -> set[str]:
    """Return the keys of public cards that effects still refer to, wherever those cards are now."""
    paused = [*state.paused.frames, *state.paused.triggers] if state.paused else []
    frames = [*paused, *(each.frame for each in state.ongoing)]
    pieces = state.pieces.values()
    return {
        *(frame.card for frame in frames),
        *(seen.card for frame in frames for seen in frame.last_seen),
        *(each.face for each in state.happened + state.deaths if each.face),
        *(piece.original.key for piece in pieces if piece.original),
        *(c.name for piece in pieces for c in piece.changes if c.kind == "ability"),
        *(card.key for card in state.cards.values() if card.token),
    }
