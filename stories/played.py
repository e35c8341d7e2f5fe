"""A player's matches, each as it went for them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import TextChoices
from django.db.models.functions import Coalesce

from accounts.models import Player
from matches.models import Match, Result, Seat
from matches.scores import Score
from ratings.models import MatchOutcome


class Way(TextChoices):
    EVENT = "event", "In events"
    CASUAL = "casual", "At a table"
    ONLINE = "online", "Online"


class Sitter(NamedTuple):
    seat_id: int
    player_id: int
    name: str
    #: The name, folded for searches.
    key: str
    side: int
    version_id: int | None
    plays_as: str
    shows_cards: bool


@dataclass(frozen=True)
class PlayedMatch:
    id: int
    game: str
    title: str
    way: Way
    #: When it got its result or, until then, when it began.
    at: datetime
    event_id: int | None
    round: int | None
    #: An official has opened everyone's cards.
    opened: bool
    #: None until it is confirmed.
    score: Score | None
    own: Sitter
    sitters: list[Sitter]

    @property
    def opponents(self) -> list[Sitter]:
        return [each for each in self.sitters if each.side != self.own.side]

    @property
    def partners(self) -> list[Sitter]:
        return [each for each in self.sitters if each.side == self.own.side and each != self.own]

    @property
    def forfeit(self) -> bool:
        return self.score is not None and self.score.forfeit

    @property
    def result(self) -> MatchOutcome | None:
        return MatchOutcome.of(self.score, self.own.side) if self.score else None

    @property
    def own_score(self) -> Score | None:
        """The score, with the player's own games first."""
        if self.score is None:
            return None
        wins = list(self.score.wins)
        own = wins.pop(self.own.side)
        return Score((own, *wins), self.score.draws)

    def result_against(self, opponent: Sitter) -> MatchOutcome | None:
        """In a pod, whoever is placed better has beaten the other."""
        if self.score is None or not self.score.leaders:
            return self.result
        lead = self.score.wins[self.own.side] - self.score.wins[opponent.side]
        if lead == 0:
            return MatchOutcome.DREW
        return MatchOutcome.WON if lead > 0 else MatchOutcome.LOST


def matches_of(player: Player) -> list[PlayedMatch]:
    """Return all but the guided games, the latest first. It reads nobody else's matches."""
    own_ids = Seat.objects.filter(player=player).values("match")
    rows = (
        Match.objects.filter(pk__in=own_ids, guided=False)
        .annotate(at=Coalesce("finished_at", "created_at"))
        .values_list(
            *("pk", "game", "title", "mode", "at", "opened"),
            *("pairing__round__event", "pairing__round__number", "result__status"),
            *("result__wins", "result__draws", "result__forfeit", "result__all_lose"),
        )
    )
    seats = Seat.objects.filter(match__in=own_ids).values_list(
        "match", "pk", "player", "player__name", "player__key", "side", "deck", "plays_as",
        "shows_cards",
    )  # fmt: skip
    sitters: dict[int, list[Sitter]] = defaultdict(list)
    for seat in seats:
        sitters[seat[0]].append(Sitter._make(seat[1:]))
    found = []
    for pk, game, title, mode, at, opened, event_id, round, status, wins, *rest in rows:
        # A match may have begun between the two queries.
        if own := next((each for each in sitters[pk] if each.player_id == player.pk), None):
            way = Way.EVENT if event_id else Way.ONLINE if mode == Match.Mode.DEALT else Way.CASUAL
            score = Score(tuple(wins), *rest) if status == Result.Status.CONFIRMED else None
            about = (pk, game, title, way, at, event_id, round, opened)
            found.append(PlayedMatch(*about, score, own, sitters[pk]))
    return sorted(found, key=lambda match: (match.at, match.id), reverse=True)
