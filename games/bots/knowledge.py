"""What a bot may know of a position, and its guesses at the hidden cards."""

from random import Random
from typing import Generic

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.events import SHARED, seat_audience
from games.core.game import Game
from games.core.hidden import remembered_cards
from games.core.pieces import UNNAMED
from games.core.snapshots import copy_state
from games.core.state import State


class SeatKnowledge(Generic[CardT]):
    """A position without the seed, the cards that a seat cannot see, or other seats' lists."""

    def __init__(self, game: Game[CardT], state: State[CardT], seat: int) -> None:
        self.rules, self.seat = game.rules, seat
        self._known = known = copy_state(state)
        known.setup = replace(state.setup, seed="", decks=())
        known.dice, known.rolls = None, 0
        seen = [p for p in known.pieces.values() if p.audience & seat_audience(seat)]
        unseen = [p for p in known.pieces.values() if not p.audience & seat_audience(seat)]
        decks = [zone for zone in known.zones if zone.pool is not None]
        #: For each deck whose list the seat knows, the cards that it has not seen yet.
        self._unseen: dict[int, list[str]] = {}
        for deck in decks:
            if deck.seat in (seat, SHARED):
                drawn = [piece.card.name for piece in unseen if piece.origin is deck]
                self._unseen[deck.id] = sorted([*drawn, *(deck.pool or ())])
            deck.pool = []
        for piece in unseen:
            piece.card = UNNAMED
        names = {piece.card.key for piece in seen}.union(*self._unseen.values())
        known.cards = {name: state.cards[name] for name in sorted(names | remembered_cards(state))}
        #: Another player's deck is assumed to hold cards like those seen so far and the seat's own.
        rules = game.deck_rules
        self._likely = [
            name
            for name, card in known.cards.items()
            if not card.token and (not rules or rules.is_drawn(card))
        ]

    def guess_position(self, random: Random) -> State[CardT]:
        """Return a complete random position that looks the same from this seat."""
        self._known.setup = replace(self._known.setup, seed=str(random.random()))
        world = copy_state(self._known)
        unseen = [piece for piece in world.pieces.values() if piece.card is UNNAMED]
        for deck in (zone for zone in world.zones if zone.pool is not None):
            drawn = [piece for piece in unseen if piece.origin is deck]
            if deck.id in self._unseen:
                names = random.sample(self._unseen[deck.id], len(self._unseen[deck.id]))
            else:
                names = random.choices(self._likely, k=len(drawn) + (deck.stock or 0))
            for piece in drawn:
                piece.card = world.cards[names.pop()]
            deck.pool = sorted(names)
        for piece in unseen:
            if piece.card is UNNAMED:  # An effect created this card.
                piece.card = world.cards[random.choice(self._likely)]
        return world
