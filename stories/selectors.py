"""Picks matches from a player's story."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Player
from files.names import normalize_name
from ratings.models import MatchOutcome
from stories.decks import SeenDeck, decks_seen
from stories.played import PlayedMatch, Sitter, matches_of
from stories.records import Records


@dataclass(frozen=True)
class Filter:
    """What is left blank lets every match through."""

    #: Part of an opponent's name.
    opponent: str = ""
    opponent_id: int | None = None
    #: The whole name of the player's own deck.
    deck: str = ""
    result: str = ""
    game: str = ""
    way: str = ""
    since: date | None = None
    until: date | None = None

    @classmethod
    def of(cls, query: dict[str, Any]) -> "Filter":
        """A query names its dates `from` and `to`."""
        names = {"from": "since", "to": "until"}
        return cls(**{names.get(name, name): value for name, value in query.items() if value})

    def result_of(self, match: PlayedMatch) -> MatchOutcome | None:
        """Return the match's result, or the result against the one opponent who is asked for."""
        rival = next((o for o in match.opponents if o.player_id == self.opponent_id), None)
        return match.result_against(rival) if rival else match.result

    def apply(self, matches: Iterable[PlayedMatch]) -> list[PlayedMatch]:
        """Go by all but the deck, which depends on who is looking."""
        wanted, zone = normalize_name(self.opponent), timezone.get_current_timezone()
        since, until = self.since or date.min, self.until or date.max
        return [
            match
            for match in matches
            if self.game in ("", match.game)
            and self.way in ("", match.way)
            and self.result in ("", self.result_of(match))
            and since <= match.at.astimezone(zone).date() <= until
            and any(
                wanted in other.key and self.opponent_id in (None, other.player_id)
                for other in match.opponents
            )
        ]


@dataclass(frozen=True)
class SeenSeat:
    player_id: int
    player: str
    deck: SeenDeck | None


@dataclass(frozen=True)
class Row:
    match: PlayedMatch
    result: MatchOutcome | None
    deck: SeenDeck | None
    partners: list[SeenSeat]
    opponents: list[SeenSeat]


class Story:
    """The matches of a player that pass a filter, as one viewer may see them."""

    def __init__(self, player: Player, wanted: Filter, *, by: Actor) -> None:
        self.wanted, self.by, every = wanted, by, matches_of(player)
        self.has_matches = bool(every)
        self.own_decks = decks_seen(((match, match.own) for match in every), by=by)
        self.matches = wanted.apply(every)
        if deck := normalize_name(wanted.deck):
            seats = {pk for pk, each in self.own_decks.items() if normalize_name(each.name) == deck}
            self.matches = [match for match in self.matches if match.own.seat_id in seats]

    @property
    def deck_names(self) -> list[str]:
        names = {normalize_name(deck.name): deck.name for deck in self.own_decks.values()}
        return [names[key] for key in sorted(names)]

    @property
    def records(self) -> Records:
        records = Records()
        for match in self.matches:
            records.add(match, self.wanted.result_of(match))
        return records

    def rows(self, page: Sequence[PlayedMatch]) -> list[Row]:
        """Add the other players' decks to one page of the matches."""
        others = ((match, each) for match in page for each in match.sitters if each != match.own)
        decks = decks_seen(others, by=self.by)

        def seen(sitters: list[Sitter]) -> list[SeenSeat]:
            return [SeenSeat(s.player_id, s.name, decks.get(s.seat_id)) for s in sitters]

        return [
            Row(
                match,
                self.wanted.result_of(match),
                self.own_decks.get(match.own.seat_id),
                seen(match.partners),
                seen(match.opponents),
            )
            for match in page
        ]
