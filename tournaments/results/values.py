"""An event's results without the database. These are also the objects in the JSON export."""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from matches.models import MAX_ANNOUNCEMENT
from matches.scores import Score
from tournaments.models.events import MAX_ROUNDS
from tournaments.models.judging import MAX_INFRACTION_NAME

Number = Annotated[int, Meta(ge=1, le=9999)]
Lot = Annotated[int, Meta(ge=0, lt=2**31)]
BracketKey = Annotated[str, Meta(max_length=20)]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Count = Annotated[int, Meta(ge=0, le=9999)]


class ResultsStruct(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class PastDeck(ResultsStruct):
    name: str
    #: The deck list, in the text format that a deck's page offers for download.
    cards: str
    #: False while a deck with unknown cards waits for the organiser.
    accepted: bool = True
    chosen: bool = False


class PastLabel(ResultsStruct):
    """The archetype that a player's deck is said to be, from a round on."""

    name: str
    round: RoundNumber = 1


class PastPenalty(ResultsStruct):
    kind: Literal["warning", "game_loss", "match_loss", "disqualification", "ban"]
    given_at: Annotated[datetime, Meta(tz=True)]
    infraction: Annotated[str, Meta(max_length=MAX_INFRACTION_NAME)] = ""
    reason: Annotated[str, Meta(max_length=200)] = ""
    given_by: str = ""
    #: The round in which it was applied. A loss with none is waiting for the next table.
    round: RoundNumber | None = None
    given_in: RoundNumber | None = None


class PastDeckCheck(ResultsStruct):
    round: RoundNumber
    table: Number
    begun_at: Annotated[datetime, Meta(tz=True)]
    judge: str = ""
    outcome: Literal["", "passed", "failed"] = ""
    note: Annotated[str, Meta(max_length=200)] = ""


class PastStaffMember(ResultsStruct):
    name: str
    duty: Literal["organiser", "judge", "scorekeeper"]


class PastPlayer(ResultsStruct):
    name: str
    sides: list[str] = []
    decks: list[PastDeck] = []
    #: Their account was deleted, and `name` only stands in for them.
    deleted: bool = False
    labels: list[PastLabel] = []


class PastEntry(ResultsStruct):
    players: Annotated[list[PastPlayer], Meta(min_length=1)]
    status: Literal["active", "waiting", "dropped", "not_advanced", "disqualified"] = "active"
    checked_in: bool = True
    paid_at: Annotated[datetime, Meta(tz=True)] | None = None
    lot: Lot | None = None
    seed: Number | None = None
    #: The seed that an organiser gave it for round 1.
    starting_seed: Number | None = None
    #: If it left a round robin part way, how many matches against it count for each opponent.
    counted_meetings: Count | None = None
    #: The round after which others advanced and it did not.
    out_after: RoundNumber | None = None
    prize_given: Annotated[str, Meta(max_length=5000)] | None = None
    awarded_byes: list[RoundNumber] = []
    fixed_table: Number | None = None
    #: Its place on the waiting list, from 1.
    queued: Number | None = None
    penalties: list[PastPenalty] = []
    deck_checks: list[PastDeckCheck] = []

    @property
    def name(self) -> str:
        """The name of the entry's first player, which identifies the entry."""
        return self.players[0].name


class PastGame(ResultsStruct):
    """A finished game of a match that is still out."""

    #: The entries that won or tied for first, by their places at the table, from 0.
    leaders: list[Count]
    #: What each entry adds to a running total.
    points: list[int] = []
    #: The entries that conceded it, and so cannot win a running total.
    conceded: list[Count] = []


class PastReport(ResultsStruct):
    """A score that is not confirmed yet."""

    wins: list[int]
    draws: int = 0
    all_lose: bool = False
    disputed: bool = False
    on_time: bool = False
    #: The entries that agree with it, by their places at the table, from 0.
    agreed: list[Count] = []

    @property
    def score(self) -> Score:
        return Score(tuple(self.wins), self.draws, all_lose=self.all_lose)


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
    #: A round robin's rest, which has no score.
    rest: bool = False
    #: The match was played, and every entry lost it.
    all_lose: bool = False
    #: The match's length, where it is not the round's.
    best_of: Literal[1, 3, 5] | None = None
    #: For each seat, which of the player's decks it has, from 0. Left out where none has a choice.
    decks: list[Count | None] = []
    extra_minutes: Annotated[int, Meta(ge=0, le=1440)] = 0
    games: Annotated[list[PastGame], Meta(max_length=5)] = []
    report: PastReport | None = None
    judge_called: bool = False
    #: The judge who has taken that call.
    call_claimed_by: str = ""
    #: The table's line in the sheet, for error messages.
    line: int | None = None

    @property
    def score(self) -> Score | None:
        if not self.wins:
            return None
        return Score(tuple(self.wins), self.draws, self.forfeit, self.all_lose)

    @property
    def shortest_best_of(self) -> int:
        """The shortest match length that can give this score."""
        wins = self.wins or [0]
        games = sum(wins) if len(wins) == 2 else 0
        return next(n for n in (1, 3, 5) if max(wins) <= n // 2 + 1 and games <= n)


class PastSeating(ResultsStruct):
    """Who sat at a table before it was changed."""

    number: Number
    entries: Annotated[list[str], Meta(max_length=8)]


class PastRound(ResultsStruct):
    #: Only a knockout round can be empty, if a correction called its tables off.
    tables: list[PastTable]
    knockout: bool = False
    label: Annotated[str, Meta(max_length=80)] = ""
    #: The bracket matches decided by a drop, each with the entry that advanced.
    walkovers: dict[BracketKey, str | None] = {}
    #: The clock of a round with tables still out. It is negative once time is up.
    seconds_left: Annotated[int, Meta(ge=-(10**9), le=10**9)] | None = None
    paused: bool = False
    former_tables: list[PastSeating] = []
    #: Who advanced after it: so many of the best, or all with so many points.
    advance_top: Number | None = None
    advance_points: Count | None = None


class PastEvent(ResultsStruct):
    entries: list[PastEntry]
    rounds: list[PastRound]
    game: str = ""
    name: str = ""
    finished: bool = False
    #: An event's settings, by the names that the API gives them.
    settings: dict[str, str | int | bool | dict[str, str] | None] = {}
    staff: list[PastStaffMember] = []
    announcement: Annotated[str, Meta(max_length=MAX_ANNOUNCEMENT)] = ""
    #: Exported for other programs. An import ignores these and computes its own.
    standings: list[dict[str, Any]] = []
    champion: str | None = None
    #: True for a sheet, which has no settings or lots and does not say whether it is finished.
    inferred: bool = False
