"""What a bot may know of a position, and its guesses at the hidden cards."""

from math import floor
from random import Random
from typing import Generic

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.dice import Dice
from games.core.events import SHARED, seat_audience
from games.core.game import Game
from games.core.hidden import remembered_cards
from games.core.pieces import UNNAMED, Piece, Zone
from games.core.snapshots import copy_state
from games.core.state import State


class SeatKnowledge(Generic[CardT]):
    """A position without the seed, the cards that a seat cannot see, or other seats' lists."""

    def __init__(self, game: Game[CardT], state: State[CardT], seat: int) -> None:
        self.rules, self.seat = game.rules, seat
        self._known = known = copy_state(state)
        known.setup = replace(state.setup, seed="", decks=())
        known.dice, known.rolls, known.harmed = None, 0, state.harmed
        eyes, names = seat_audience(seat), remembered_cards(state)
        self._hidden = []
        for piece in known.pieces.values():
            if not piece.audience & eyes:
                self._hidden.append(piece)
            elif not piece.card.token:  # Tokens are remembered already.
                names.add(piece.card.name)
        #: Each deck, its hidden pieces and, if the seat knows its list, the cards not seen yet.
        self._decks: list[tuple[Zone[CardT], list[Piece[CardT]], list[str] | None]] = []
        for deck in known.zones:
            if deck.pool is not None:
                drawn, unseen = [piece for piece in self._hidden if piece.origin is deck], None
                if deck.seat in (seat, SHARED):
                    unseen = sorted([piece.card.name for piece in drawn] + deck.pool)
                    names.update(unseen)
                self._decks.append((deck, drawn, unseen))
                deck.pool = []
        for piece in self._hidden:
            piece.card = UNNAMED
        known.use_cards({name: state.cards[name] for name in sorted(names)})
        #: Another player's deck is assumed to hold cards like those seen so far and the seat's own.
        rules = game.deck_rules
        self._likely = [
            name
            for name, card in known.cards.items()
            if not card.token and (not rules or rules.is_drawn(card))
        ]

    def forget(self) -> None:
        """Free the guess now. Its pieces and zones form cycles, which would wait for the GC."""
        self._known.index = None
        for zone in self._known.zones:
            zone.pieces.clear()

    def guess_position(self, random: Random) -> State[CardT]:
        """Return a complete random position that looks the same from this seat."""
        return copy_state(self.guess_in_place(random))

    def guess_in_place(self, random: Random) -> State[CardT]:
        """Do as `guess_position`, without a copy. Take back any move before the next guess."""
        world, seed = self._known, str(random.random())
        world.setup, world.dice, world.index = replace(world.setup, seed=seed), Dice(seed), None
        cards, chance = world.cards, random.random
        for piece in self._hidden:
            piece.card = UNNAMED
        for deck, drawn, unseen in self._decks:
            if unseen is None:
                names = random.choices(self._likely, k=len(drawn) + (deck.stock or 0))
                for piece in drawn:
                    piece.card = cards[names.pop()]
                names.sort()
            else:
                names = unseen[:]
                for piece in drawn:
                    piece.card = cards[names.pop(floor(chance() * len(names)))]
            deck.pool = names
        for piece in self._hidden:
            if piece.card is UNNAMED:  # An effect created this card.
                piece.card = cards[random.choice(self._likely)]
        return world
