"""An event apart from any hall. These are also the objects of its JSON document."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from tournaments.models.events import MAX_ROUNDS

Number = Annotated[int, Meta(ge=1, le=9999)]
Lot = Annotated[int, Meta(ge=0, lt=2**31)]
BracketKey = Annotated[str, Meta(max_length=20)]


class ResultsStruct(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class PastDeck(ResultsStruct):
    name: str
    #: As a deck's page writes it for download.
    cards: str


class PastPlayer(ResultsStruct):
    name: str
    sides: list[str] = []
    decks: list[PastDeck] = []


class PastEntry(ResultsStruct):
    players: Annotated[list[PastPlayer], Meta(min_length=1)]
    status: Literal["active", "waiting", "dropped", "disqualified"] = "active"
    checked_in: bool = True
    lot: Lot | None = None
    seed: Number | None = None
    awarded_byes: list[Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]] = []
    fixed_table: Number | None = None

    @property
    def name(self) -> str:
        """An entry goes by its first player."""
        return self.players[0].name


class PastTable(ResultsStruct):
    """A table, or one entry alone, whose `wins` are then the games that it won and lost."""

    entries: Annotated[list[str], Meta(min_length=1)]
    #: None while it is being played.
    wins: list[int] | None
    draws: int = 0
    forfeit: bool = False
    number: Number | None = None
    #: Seat by seat, partners apart.
    sides: list[str] = []
    #: In a bracket, its bout's key.
    slot: BracketKey = ""
    #: A bye that the organiser gave.
    awarded: bool = False
    #: Where a sheet has it, for messages.
    line: int | None = None

    @property
    def best_of(self) -> int:
        """The shortest match that can end so."""
        wins = self.wins or [0]
        games = sum(wins) if len(wins) == 2 else 0
        return next(n for n in (1, 3, 5) if max(wins) <= n // 2 + 1 and games <= n)


class PastRound(ResultsStruct):
    tables: Annotated[list[PastTable], Meta(min_length=1)]
    knockout: bool = False
    label: Annotated[str, Meta(max_length=80)] = ""
    #: The bouts that a drop had settled, each with the entry that went through.
    walkovers: dict[BracketKey, str | None] = {}


class PastEvent(ResultsStruct):
    entries: list[PastEntry]
    rounds: list[PastRound]
    game: str = ""
    name: str = ""
    finished: bool = False
    #: An event's settings, by the names that the API gives them.
    settings: dict[str, str | int | bool | dict[str, str] | None] = {}
    #: For other programs. An import works them out again.
    standings: list[dict[str, Any]] = []
    #: It was read from a sheet, which says nothing of settings, lots or whether it is finished.
    inferred: bool = False
