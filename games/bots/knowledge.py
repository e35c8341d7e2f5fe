"""All that a bot is given: what its seat may know, and ways in which the rest might lie."""

from random import Random
from typing import Generic

from msgspec.structs import replace

from games.core.cards import CardT
from games.core.events import SHARED, seat_audience
from games.core.game import Game
from games.core.pieces import UNNAMED
from games.core.snapshots import copy_state
from games.core.state import State


class Knowledge(Generic[CardT]):
    """A position with no seed, no unseen face, and no list but the seat's own or a shared one."""

    def __init__(self, game: Game[CardT], state: State[CardT], seat: int) -> None:
        self.rules, self.seat = game.rules, seat
        self._known = known = copy_state(state)
        known.setup = replace(state.setup, seed="", decks=())
        known.dice, known.rolls = None, 0
        seen = [p for p in known.pieces.values() if p.audience & seat_audience(seat)]
        unseen = [p for p in known.pieces.values() if not p.audience & seat_audience(seat)]
        decks = [zone for zone in known.zones if zone.pool is not None]
        #: For each deck with a list that the seat knows: the cards of it that it has not seen.
        self._unseen: dict[int, list[str]] = {}
        for deck in decks:
            if deck.seat in (seat, SHARED):
                drawn = [piece.card.name for piece in unseen if piece.origin is deck]
                self._unseen[deck.id] = sorted([*drawn, *(deck.pool or ())])
            deck.pool = []
        for piece in unseen:
            piece.card = UNNAMED
        names = {piece.card.key for piece in seen}.union(*self._unseen.values())
        known.cards = {name: state.cards[name] for name in sorted(names | _spoken_of(state))}
        #: Another player's list is taken to be made of cards like those seen, and like its own.
        rules = game.deck_rules
        self._likely = [
            name
            for name, card in known.cards.items()
            if not card.token and (not rules or rules.is_drawn(card))
        ]

    def imagine(self, random: Random) -> State[CardT]:
        """A whole position that looks the same from this seat."""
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
            if piece.card is UNNAMED:  # An effect made it.
                piece.card = world.cards[random.choice(self._likely)]
        return world


def _spoken_of(state: State[CardT]) -> set[str]:
    """The cards that everyone has seen, and that the position remembers wherever they are now."""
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
