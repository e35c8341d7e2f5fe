"""What a game supplies to the card language: how to read its cards, and how to act on them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from msgspec import Struct

from games.core import pieces, state
from games.core.decks import DeckRules
from games.core.effect_state import Frame, LastingChange
from games.core.hidden import ensure_a_legal_deck_holds
from games.core.language.phrases import Location, Stat
from games.core.language.program import Token
from games.core.language.text import Language

if TYPE_CHECKING:
    from games.core.language.run import Run

State: TypeAlias = state.State[Any]
Piece: TypeAlias = pieces.Piece[Any]
Player: TypeAlias = pieces.SeatState[Any]
Zone: TypeAlias = pieces.Zone[Any]
Thing: TypeAlias = Piece | Player
Amounts: TypeAlias = Sequence[tuple[str, int]]

FIELD: Final = "field"
HAND: Final = "hand"
DECK: Final = "deck"


class Numbers(Struct, gc=False):
    """What a card in play comes to: as printed, then with its lasting changes, then with auras."""

    attack: int
    defense: int
    keywords: frozenset[str]
    limits: tuple[str, ...] = ()


class Hit(Struct, frozen=True, gc=False):
    """Where damage comes from."""

    #: It may have left play. None for damage that no card deals, such as poison's.
    dealer: Piece | None = None
    combat: bool = False
    kind: str = ""


class Board(ABC):
    """Enough for selectors, amounts and conditions. Like `Rules`, it keeps nothing."""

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
    def number(self, piece: Piece, stat: Stat, worked: Numbers | None) -> int:
        """Of a card in any zone. While auras are applied, `worked` stands in for its values."""

    def total(self, player: Player, resource: str) -> int:
        return int(player.values[resource])

    def is_type(self, piece: Piece, type: str) -> bool:
        return bool(piece.card.type == type)

    def in_state(self, state: State, piece: Piece, word: str) -> bool:
        return bool(piece.values.get("damage" if word == "damaged" else word))

    def is_out(self, player: Player) -> bool:
        """Whether cards' texts pass this player by."""
        return False

    def is_absent(self, player: Player) -> bool:
        """Whether no question can be put to this player any more."""
        return bool(player.values.get("out"))

    def is_dying(self, piece: Piece) -> bool:
        """Whether a card in play will fall when deaths are next checked."""
        return False

    def is_at_work(self, piece: Piece) -> bool:
        """Whether the standing rules of a card in play are in force."""
        return True

    def wielder(self, state: State, piece: Piece) -> Piece | None:
        return None

    def ladder(self, run: "Run[Any]", players: Sequence[Player]) -> list[Thing]:
        """What damage may be aimed at, on these players' sides."""
        zone = self.play_zone
        return [*(piece for each in players for piece in each.zones[zone].pieces), *players]

    def room(self, player: Player, card: Any) -> int:
        """How many more such cards, or for None how many more creatures, this side can hold."""
        return 0


class Verbs(Board):
    """The primitive verbs of a game whose cards have effects. Its cards in play lie in FIELD.

    The language decides who does what to whom, and raises the triggers.
    """

    #: The kind of message for a card that an effect destroys.
    destroyed: str
    deck_rules: DeckRules[Any]
    #: No lasting change takes a number below this.
    least_number: int

    @abstractmethod
    def printed_numbers(self, piece: Piece) -> Numbers | None:
        """None for a card that has no body."""

    @abstractmethod
    def store_numbers(self, state: State, piece: Piece, numbers: Numbers) -> None:
        """Sets those of the piece's values that differ."""

    @abstractmethod
    def changed(self, state: State, piece: Piece, changes: Sequence[LastingChange]) -> None:
        """An effect has just made these changes, and the numbers are worked out."""

    @abstractmethod
    def arrive(self, state: State, piece: Piece) -> None:
        """Gives a card that is new in play its values, as printed."""

    def depart(self, state: State, piece: Piece) -> None:
        """A card is about to leave its side, or to become another."""
        return

    def joined(self, state: State, piece: Piece, for_the_turn: bool) -> None:
        """A card has changed sides."""
        return

    @abstractmethod
    def transformed(self, state: State, piece: Piece, before: Mapping[str, Any]) -> None:
        """A card has become another. Gives it back those values that say whether it may act."""

    @abstractmethod
    def token(self, token: Token) -> Any:
        """The card for a token, with `Card.token` set."""

    @abstractmethod
    def take_damage(self, state: State, target: Thing, amount: int, hit: Hit) -> int:
        """What nothing has prevented. Returns how much was dealt."""

    def is_felled(self, piece: Piece, by: int) -> bool:
        """Whether so much damage, just dealt, has defeated it for certain."""
        return False

    def bonus(self, dealer: Piece) -> int:
        """What a card adds to a printed amount of damage."""
        return 0

    @abstractmethod
    def heal(self, state: State, piece: Piece, amount: int) -> None:
        """`amount` is at least 1, and no more than its damage."""

    @abstractmethod
    def change_total(
        self, state: State, player: Player, resource: str, by: int, source: str
    ) -> int:
        """Returns by how much it did change."""

    @abstractmethod
    def can_pay(self, player: Player, amounts: Amounts) -> bool: ...

    @abstractmethod
    def pay(self, state: State, player: Player, amounts: Amounts) -> None: ...

    def ensure_in_a_legal_deck(self, state: State, deck: Zone, card: Any) -> None:
        """At a table with no list, refuses a card that no legal deck holds beside those shown."""
        ensure_a_legal_deck_holds(self.deck_rules, state, deck, card)

    def may_draw(self, player: Player) -> bool:
        return True

    @abstractmethod
    def deck_shrank(self, state: State, player: Player, fell_short: bool) -> None:
        """Cards have left the deck. `fell_short` says that a draw found too few."""

    @abstractmethod
    def lose(self, state: State, player: Player) -> None:
        """A card says that this player loses, which they do when losses are next checked."""

    @abstractmethod
    def do(self, run: "Run[Verbs]", verb: str, thing: Thing) -> None:
        """One of the game's own verbs."""

    @abstractmethod
    def check_deaths(self, state: State) -> bool:
        """After each ability. False if triggers must wait for a decision of the game's own."""

    def announced(self, state: State, frame: Frame) -> None:
        """An `announcing` frame has its targets, and its costs are paid."""
        return
