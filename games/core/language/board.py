"""The interface that a game gives the card language, to read its cards and act on them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from msgspec import Struct

from games.core import pieces, state
from games.core.decks import DeckRules
from games.core.effect_state import Frame, LastingChange
from games.core.language.phrases import Location, Stat
from games.core.language.program import TokenSpec
from games.core.language.text import Language

if TYPE_CHECKING:
    from games.core.language.context import Execution

State: TypeAlias = state.State[Any]
Piece: TypeAlias = pieces.Piece[Any]
Player: TypeAlias = pieces.SeatState[Any]
Zone: TypeAlias = pieces.Zone[Any]
CardOrPlayer: TypeAlias = Piece | Player
Amounts: TypeAlias = Sequence[tuple[str, int]]

FIELD: Final = "field"
HAND: Final = "hand"
DECK: Final = "deck"


class CardStats(Struct, gc=False):
    """A card's stats in play: the printed ones, with lasting changes and then auras applied."""

    attack: int
    defense: int
    keywords: frozenset[str]
    limits: tuple[str, ...] = ()


class DamageSource(Struct, frozen=True, gc=False):
    #: The card, which may have left play. None for damage that no card deals, such as poison's.
    dealer: Piece | None = None
    combat: bool = False
    kind: str = ""


class Board(ABC):
    """Read access to a position, for selectors, amounts and conditions. It holds no data."""

    language: Language
    #: The name of a seat's zone for each place that the game has.
    zones: Mapping[Location, str]
    #: The total that damage takes from a player, and where it starts.
    life: str
    starting_life: int
    #: The card types whose text is a spell's.
    spell_types: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.play_zone = self.zones[Location.PLAY]
        self.graveyard = self.zones.get(Location.GRAVEYARD, "")

    @abstractmethod
    def number(self, piece: Piece, stat: Stat, worked: CardStats | None) -> int:
        """Return a stat of a card in any zone. While auras are applied, `worked` has its stats."""

    def total(self, player: Player, resource: str) -> int:
        return int(player.values[resource])

    def is_type(self, piece: Piece, type: str) -> bool:
        return bool(piece.card.type == type)

    def in_state(self, state: State, piece: Piece, word: str) -> bool:
        return bool(piece.values.get("damage" if word == "damaged" else word))

    def is_out(self, player: Player) -> bool:
        """Return whether card text ignores this player."""
        return False

    def is_absent(self, player: Player) -> bool:
        """Return whether this player has left, and so can answer no questions."""
        return bool(player.values.get("out"))

    def is_dying(self, piece: Piece) -> bool:
        """Return whether a card in play will die when deaths are next checked."""
        return False

    def is_active(self, piece: Piece) -> bool:
        """Return whether the static abilities of a card in play are in force."""
        return True

    def wielder(self, state: State, piece: Piece) -> Piece | None:
        return None

    def ladder(self, run: "Execution[Any]", players: Sequence[Player]) -> list[CardOrPlayer]:
        """Return the legal targets for damage on these players' sides."""
        zone = self.play_zone
        return [*(piece for each in players for piece in each.zones[zone].pieces), *players]

    def room(self, player: Player, card: Any) -> int:
        """Return how many more such cards this side can hold. A `card` of None means creatures."""
        return 0


class BoardActions(Board):
    """The basic actions of a game whose cards have effects. Its cards in play lie in FIELD.

    The card language decides who does what to whom, and fires the triggers. It sets the seat value
    `doomed` when a card makes a player lose, and the game value `manual` to the seat of a manual
    card that is played or leaves play.
    """

    #: The kind of message for a card that an effect destroys.
    destroyed: str
    deck_rules: DeckRules[Any]
    #: No lasting change takes a number below this.
    least_number: int

    @abstractmethod
    def printed_stats(self, piece: Piece) -> CardStats | None:
        """Return the card's printed stats, or None if it is not a creature or an entity."""

    @abstractmethod
    def store_stats(self, state: State, piece: Piece, numbers: CardStats) -> None:
        """Write the stats to the piece's values, where they differ."""

    @abstractmethod
    def on_changed(self, state: State, piece: Piece, changes: Sequence[LastingChange]) -> None:
        """React to the changes that an effect has just made. The stats are already updated."""

    @abstractmethod
    def on_enter(self, state: State, piece: Piece) -> None:
        """Give a card that has just entered play its printed values."""

    def on_leave(self, state: State, piece: Piece) -> None:
        """React just before a card leaves its side or is transformed."""
        if piece.card.manual:
            state.set(state, {"manual": piece.zone.seat})

    def on_control_change(self, state: State, piece: Piece, for_the_turn: bool) -> None:
        """React after a card has changed sides."""
        return

    @abstractmethod
    def on_transformed(self, state: State, piece: Piece, before: Mapping[str, Any]) -> None:
        """Restore, after a transformation, the values that say whether the card may act."""

    @abstractmethod
    def token(self, token: TokenSpec) -> Any:
        """Return the card for a token, with `CardData.token` set."""

    @abstractmethod
    def take_damage(
        self, state: State, target: CardOrPlayer, amount: int, hit: DamageSource
    ) -> int:
        """Apply damage that was not prevented, and return how much was dealt."""

    def is_defeated_by(self, piece: Piece, by: int) -> bool:
        """Return whether this much damage, just dealt, has certainly defeated the card."""
        return False

    def damage_bonus(self, dealer: Piece) -> int:
        """Return how much a card adds to a printed amount of damage."""
        return 0

    @abstractmethod
    def heal(self, state: State, piece: Piece, amount: int) -> None:
        """Remove damage from a card. `amount` is at least 1, and at most the card's damage."""

    @abstractmethod
    def change_total(
        self, state: State, player: Player, resource: str, by: int, source: str
    ) -> int:
        """Change one of a player's totals, and return by how much it really changed."""

    @abstractmethod
    def can_pay(self, player: Player, amounts: Amounts) -> bool: ...

    @abstractmethod
    def pay(self, state: State, player: Player, amounts: Amounts) -> None: ...

    def may_draw(self, player: Player) -> bool:
        return True

    @abstractmethod
    def on_deck_empty(self, state: State, player: Player, fell_short: bool) -> None:
        """React after the last cards leave a deck. `fell_short` means that a draw found too few."""

    @abstractmethod
    def do_game_verb(self, run: "Execution[BoardActions]", verb: str, thing: CardOrPlayer) -> None:
        """Carry out one of the game's own verbs on a card or a player."""

    @abstractmethod
    def check_deaths(self, state: State) -> bool:
        """Remove dead cards after an ability. Return False if triggers must wait for a decision."""

    def on_announced(self, state: State, frame: Frame) -> None:
        """React once an `announcing` frame has picked its targets and paid its costs."""
        return
