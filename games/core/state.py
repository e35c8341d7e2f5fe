"""A game's position. Rules change it only through `State`'s methods, which record events."""

from bisect import insort
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, Generic, Self, overload

from games.core import events as e
from games.core.card_names import CardNames
from games.core.cards import CardT, Catalog, MemoryCatalog
from games.core.dice import Dice
from games.core.effect_state import LastingChange, OngoingRule, Paused, PieceRef
from games.core.events import (
    EVERYONE,
    SHARED,
    CardDrawn,
    CardMoved,
    CardRevealed,
    DiceRolled,
    ValuesSet,
)
from games.core.messages import Mention, Message, write_ending
from games.core.pieces import (
    UNNAMED,
    GameValuesT,
    Piece,
    PieceValuesT,
    SeatState,
    SeatValuesT,
    Zone,
)
from games.core.setup import Setup

if TYPE_CHECKING:
    from games.core.language.index import RuleIndex
    from games.core.language.triggers import PendingWork

#: The only kind of `OccurrenceNoted` that is kept beyond its turn.
DEATH: Final = "dies"


class State(Generic[CardT, GameValuesT, SeatValuesT, PieceValuesT]):
    __slots__ = (
        "_names", "cards", "catalog", "deaths", "dice", "events", "happened", "harmed", "index",
        "next_piece", "ongoing", "options", "outcome", "paused", "pieces", "rolls", "seats",
        "setup", "shared", "special_changes", "values", "work", "zones",
    )  # fmt: skip
    scope: Final = "game"
    id: Final = 0

    def __init__(self, setup: Setup, catalog: Catalog[CardT] | None = None) -> None:
        self.setup = setup
        self.options = setup.options
        #: Where cards that are new to this game are looked up. It is not part of the position.
        self.catalog: Catalog[CardT] = catalog or MemoryCatalog()
        #: None at a physical table.
        self.dice = None if setup.seed is None else Dice(setup.seed)
        self.rolls = 0
        numbers = range(len(setup.seats))
        self.seats: list[SeatState[CardT, SeatValuesT, PieceValuesT]] = list(
            map(SeatState, numbers, setup.seats, setup.teams)
        )
        self.zones: list[Zone[CardT, PieceValuesT]] = []
        self.shared: dict[str, Zone[CardT, PieceValuesT]] = {}
        self.pieces: dict[int, Piece[CardT, PieceValuesT]] = {}
        self.next_piece = 0
        #: The cards that this game uses, by `CardData.key`.
        self.cards: dict[str, CardT] = {}
        self._names: CardNames[CardT] | None = None
        #: Public facts. Every game has `turn`, which counts the turns.
        self.values: GameValuesT = {}  # type: ignore[assignment]
        self.ongoing: tuple[OngoingRule, ...] = ()
        #: What happened, other than deaths, in the last turn in which anything did.
        self.happened: tuple[e.OccurrenceNoted, ...] = ()
        self.deaths: tuple[e.OccurrenceNoted, ...] = ()
        self.paused: Paused | None = None
        self.outcome: e.GameEnded | None = None
        self.events: list[e.GameEvent[CardT]] = []
        # The card language derives these two when it needs them. They are never stored or copied.
        self.index: RuleIndex | None = None
        self.work: PendingWork | None = None
        #: False until a lasting change has an expiry or is on a card in a hand. It saves a search.
        self.special_changes = False
        #: False only if no card has been damaged or weakened since deaths were last checked.
        self.harmed = True

    @property
    def ending(self) -> str:
        """Return the sentence that says how the game ended, or "" while it goes on."""
        return write_ending(self.outcome.why, self.setup) if self.outcome else ""

    def use_cards(self, cards: dict[str, CardT]) -> None:
        """Replace `cards` without an event, in a position that is only imagined."""
        self.cards, self._names = cards, None

    @property
    def names(self) -> CardNames[CardT]:
        """Return the index of `cards`, which is built when a line first needs it."""
        if self._names is None:
            self._names = CardNames(self.cards, self.catalog)
        return self._names

    def find(self, reference: PieceRef) -> Piece[CardT, PieceValuesT] | None:
        piece = self.pieces.get(reference.id)
        return piece if piece and piece.stay == reference.stay else None

    def take_events(self) -> list[e.GameEvent[CardT]]:
        events, self.events = self.events, []
        return events

    def define(self, *cards: CardT) -> None:
        for card in cards:
            self.cards[card.key if card.token else card.name] = card
            if self._names:
                self._names.add(card)
        self.events += map(e.CardDefined, cards)

    def open(
        self,
        name: str,
        seat: int = SHARED,
        audience: int = EVERYONE,
        stock: int | None = 0,
        pool: Sequence[str] | None = None,
    ) -> Zone[CardT, PieceValuesT]:
        names = None if pool is None else sorted(pool)
        zone: Zone[CardT, PieceValuesT] = Zone(len(self.zones), name, seat, audience, stock, names)
        self.zones.append(zone)
        (self.shared if seat == SHARED else self.seats[seat].zones)[name] = zone
        listed = None if names is None else tuple(names)
        self.events.append(e.ZoneOpened(name, seat, audience, stock, listed))
        return zone

    @overload
    def set(self, holder: Self, values: GameValuesT, /) -> None: ...
    @overload
    def set(
        self, holder: SeatState[CardT, SeatValuesT, PieceValuesT], values: SeatValuesT, /
    ) -> None: ...
    @overload
    def set(self, holder: Piece[CardT, PieceValuesT], values: PieceValuesT, /) -> None: ...
    def set(self, holder: Any, values: Any, /) -> None:
        """Set values. The event keeps the dictionary, so the caller must not change it later."""
        own = holder.values
        own |= values
        self.events.append(ValuesSet(holder.scope, holder.id, values))

    def set_team(self, team: int, values: SeatValuesT, /) -> None:
        """Set values on every seat of a team, so that each seat shows its team's totals."""
        for seat in self.seats:
            if seat.team == team:
                seat.values |= values  # type: ignore[operator]
                self.events.append(ValuesSet("seat", seat.id, values))

    def set_changes(
        self, holder: Piece[CardT] | SeatState[CardT], changes: Sequence[LastingChange]
    ) -> None:
        holder.changes = tuple(changes)
        for change in changes:
            if change.expiry or (isinstance(holder, Piece) and holder.zone.name == "hand"):
                self.special_changes = True
        self.events.append(e.ChangesSet(holder.scope, holder.id, holder.changes))

    def set_ongoing(self, rules: Sequence[OngoingRule]) -> None:
        self.ongoing, self.index = tuple(rules), None
        self.events.append(e.OngoingSet(self.ongoing))

    def set_paused(self, paused: Paused | None) -> None:
        self.paused = paused
        self.events.append(e.PausedSet(paused))

    def note(self, event: e.OccurrenceNoted) -> None:
        kept = self.happened
        if event.what == DEATH:
            self.deaths += (event,)
        elif kept and kept[0].turn == event.turn:
            self.happened += (event,)
        else:
            self.happened = (event,)
        self.events.append(event)

    def roll(self, sides: int) -> int:
        """Return a random number from 0 to `sides` - 1. Only a dealt game has dice."""
        assert self.dice is not None
        outcome = self.dice.roll(self.rolls, sides)
        self.rolls += 1
        self.events.append(DiceRolled(sides, outcome))
        return outcome

    def draw(
        self, source: Zone[CardT, PieceValuesT], to: Zone[CardT, PieceValuesT]
    ) -> Piece[CardT, PieceValuesT]:
        """Draw the next shuffled card. The caller must check that `source.stock` is not 0."""
        dice, pool, audience = self.dice, source.pool, to.audience
        if not (dice and pool):
            return self.take(source, to, "", audience)
        # `roll` and `take` in one, since simulations spend more time here than anywhere else.
        rolls, number, sides = self.rolls, self.next_piece, len(pool)
        self.rolls, self.next_piece = rolls + 1, number + 1
        place = dice.roll(rolls, sides)
        face = pool.pop(place)
        if source.stock:
            source.stock -= 1
        piece = self.pieces[number] = Piece(number, self.cards[face], to, source, audience)
        to.pieces.append(piece)
        self.events += DiceRolled(sides, place), CardDrawn(source.id, to.id, face, audience)
        return piece

    def deal(
        self, source: Zone[CardT, PieceValuesT], to: Zone[CardT, PieceValuesT], count: int
    ) -> None:
        """Draw several cards. This is like `draw` for each, but makes all the rolls first."""
        pool, audience = source.pool, to.audience
        if not (self.dice and pool and source.stock and count <= min(len(pool), source.stock)):
            for _ in range(count):
                self.draw(source, to)
            return
        sides = range(len(pool), len(pool) - count, -1)
        places = list(map(self.dice.roll, range(self.rolls, self.rolls + count), sides))
        events, cards, pieces = self.events, self.cards, self.pieces
        events += map(DiceRolled, sides, places)
        for number, face in enumerate(map(pool.pop, places), self.next_piece):
            piece = pieces[number] = Piece(number, cards[face], to, source, audience)
            to.pieces.append(piece)
            events.append(CardDrawn(source.id, to.id, face, audience))
        source.stock -= len(places)
        self.rolls += len(places)
        self.next_piece += len(places)

    def take(
        self,
        source: Zone[CardT, PieceValuesT],
        to: Zone[CardT, PieceValuesT],
        face: str,
        audience: int,
    ) -> Piece[CardT, PieceValuesT]:
        """Take a given card out of a stock. With no `face`, take an unnamed card."""
        if source.stock:
            source.stock -= 1
        if face and source.pool and face in source.pool:
            source.pool.remove(face)
        piece = Piece(self.next_piece, self.cards[face] if face else UNNAMED, to, source, audience)
        self.next_piece += 1
        self.pieces[piece.id] = piece
        to.pieces.append(piece)
        self.events.append(CardDrawn(source.id, to.id, face, audience))
        return piece

    def create(self, card: CardT, zone: Zone[CardT, PieceValuesT]) -> Piece[CardT, PieceValuesT]:
        if card.key not in self.cards:
            self.define(card)
        piece = Piece(self.next_piece, self.cards[card.key], zone, zone, zone.audience)
        self.next_piece += 1
        self.pieces[piece.id] = piece
        zone.pieces.append(piece)
        self.events.append(e.CardCreated(zone.id, card.key))
        return piece

    def remove(self, piece: Piece[CardT, PieceValuesT]) -> None:
        piece.zone.pieces.remove(piece)
        del self.pieces[piece.id]
        self.events.append(e.CardRemoved(piece.id))

    def shuffle_into(
        self, piece: Piece[CardT, PieceValuesT], zone: Zone[CardT, PieceValuesT]
    ) -> None:
        piece.zone.pieces.remove(piece)
        del self.pieces[piece.id]
        if zone.stock is not None:
            zone.stock += 1
        if zone.pool is not None and piece.card is not UNNAMED:
            insort(zone.pool, (piece.original or piece.card).name)
        self.events.append(e.CardShuffledIn(piece.id, zone.id))

    def move(
        self,
        piece: Piece[CardT, PieceValuesT],
        to: Zone[CardT, PieceValuesT],
        face_down: bool = False,
    ) -> None:
        if to.audience & ~piece.audience and not face_down:
            audience = piece.audience = piece.audience | to.audience
            self.events.append(CardRevealed(piece.id, piece.card.name, audience))
        piece.zone.pieces.remove(piece)
        to.pieces.append(piece)
        piece.zone = to
        piece.stay += 1
        if piece.values or piece.changes:
            _reset_piece(piece)
        self.events.append(CardMoved(piece.id, to.id))

    def move_all(
        self,
        source: Zone[CardT, PieceValuesT],
        to: Zone[CardT, PieceValuesT],
        conceal: bool = False,
    ) -> None:
        """Move all of a zone's cards. With `conceal`, only those who see `to` still know them."""
        if not source.pieces:
            return
        events, audience, zone = self.events, to.audience, to.id
        for piece in source.pieces:
            if conceal or audience & ~piece.audience:
                piece.audience = audience if conceal else audience | piece.audience
                events.append(CardRevealed(piece.id, piece.card.name, piece.audience))
            piece.zone = to
            piece.stay += 1
            if piece.values or piece.changes:
                _reset_piece(piece)
            events.append(CardMoved(piece.id, zone))
        to.pieces.extend(source.pieces)
        source.pieces.clear()

    def stack(self, piece: Piece[CardT, PieceValuesT], on_top: bool) -> None:
        pieces = piece.zone.pieces
        pieces.remove(piece)
        pieces.insert(0 if on_top else len(pieces), piece)
        piece.at_bottom = not on_top
        self.events.append(e.CardStacked(piece.id, on_top))

    def change_control(
        self, piece: Piece[CardT, PieceValuesT], to: Zone[CardT, PieceValuesT]
    ) -> None:
        piece.zone.pieces.remove(piece)
        to.pieces.append(piece)
        piece.zone = to
        self.events.append(e.ControlChanged(piece.id, to.id))

    def transform(self, piece: Piece[CardT, PieceValuesT], card: CardT) -> None:
        if card.key not in self.cards:
            self.define(card)
        _reset_piece(piece)
        piece.original, piece.card = piece.card, self.cards[card.key]
        self.events.append(e.CardTransformed(piece.id, card.key))

    def show(
        self, piece: Piece[CardT, PieceValuesT], card: CardT, audience: int = EVERYONE
    ) -> None:
        """Record which card a piece is, and who knows that from now on."""
        if piece.card is UNNAMED and card is not UNNAMED:
            if card.name not in self.cards:
                self.define(card)
            piece.card = self.cards[card.name]
            pool = piece.origin.pool
            if pool and card.name in pool:
                pool.remove(card.name)
        piece.audience = audience
        self.events.append(CardRevealed(piece.id, card.name, audience))

    def log(
        self,
        kind: str,
        source: Mention = None,
        target: Mention = None,
        amount: int | None = None,
        details: tuple[int | str, ...] = (),
        audience: int | None = None,
    ) -> None:
        self.events.append(Message(kind, source, target, amount, details, audience))

    def end(self, *why: Message, winners: Sequence[int] = (), tied: Sequence[int] = ()) -> None:
        self.outcome = e.GameEnded(tuple(winners), tuple(tied), why)
        self.events.append(self.outcome)


def _reset_piece(piece: Piece[Any]) -> None:
    piece.values, piece.changes = {}, ()
    if piece.original:
        piece.card, piece.original = piece.original, None
