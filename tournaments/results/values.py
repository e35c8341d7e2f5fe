"""An event's results without the database. These are also the objects in the JSON export."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from matches.scores import Score
from tournaments.models.events import MAX_ROUNDS

Number = Annotated[int, Meta(ge=1, le=9999)]
Lot = Annotated[int, Meta(ge=0, lt=2**31)]
BracketKey = Annotated[str, Meta(max_length=20)]


class ResultsStruct(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class PastDeck(ResultsStruct):
    name: str
    #: The deck list, in the text format that a deck's page offers for download.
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
        """The name of the entry's first player, which identifies the entry."""
        return self.players[0].name


class PastTable(ResultsStruct):
    """A table, or a single entry. For a single entry, `wins` is its games won and lost."""

    entries: Annotated[list[str], Meta(min_length=1)]
    #: None while the table is still playing.
    wins: list[int] | None
    draws: int = 0
    forfeit: bool = False
    number: Number | None = None
    #: One for each seat, alternating between teams.
    sides: list[str] = []
    #: In a bracket, the key of its match.
    slot: BracketKey = ""
    #: A bye that the organiser gave.
    awarded: bool = False
    #: The table's line in the sheet, for error messages.
    line: int | None = None

    @property
    def score(self) -> Score | None:
        return Score(tuple(self.wins), self.draws, self.forfeit) if self.wins else None

    @property
    def best_of(self) -> int:
        """The shortest match length that can give this score."""
        wins = self.wins or [0]
        games = sum(wins) if len(wins) == 2 else 0
        return next(n for n in (1, 3, 5) if max(wins) <= n // 2 + 1 and games <= n)


class PastRound(ResultsStruct):
    tables: Annotated[list[PastTable], Meta(min_length=1)]
    knockout: bool = False
    label: Annotated[str, Meta(max_length=80)] = ""
    #: The bracket matches decided by a drop, each with the entry that advanced.
    walkovers: dict[BracketKey, str | None] = {}


class PastEvent(ResultsStruct):
    entries: list[PastEntry]
    rounds: list[PastRound]
    game: str = ""
    name: str = ""
    finished: bool = False
    #: An event's settings, by the names that the API gives them.
    settings: dict[str, str | int | bool | dict[str, str] | None] = {}
    #: Exported for other programs. An import ignores these and computes its own.
    standings: list[dict[str, Any]] = []
    #: True for a sheet, which has no settings or lots and does not say whether it is finished.
    inferred: bool = False
