"""Wins, losses and draws. A forfeit was not played, so it counts in no record."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from files.names import normalize_name
from stories.played import PlayedMatch, Way


@dataclass
class Record:
    won: int = 0
    lost: int = 0
    drew: int = 0

    def __str__(self) -> str:
        return f"{self.won}–{self.lost}–{self.drew}"

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drew

    def add(self, result: str) -> None:
        setattr(self, result, getattr(self, result) + 1)


@dataclass
class Records:
    total: Record = field(default_factory=Record)
    by_way: dict[Way, Record] = field(default_factory=dict)

    def add(self, match: PlayedMatch, result: str | None) -> None:
        if result and not match.forfeit:
            self.total.add(result)
            self.by_way.setdefault(match.way, Record()).add(result)

    @property
    def ways(self) -> list[tuple[Way, Record]]:
        return [(way, self.by_way[way]) for way in Way if way in self.by_way]


@dataclass
class HeadToHead:
    opponent_id: int
    opponent: str
    last_met: datetime
    records: Records = field(default_factory=Records)


def head_to_head(matches: Iterable[PlayedMatch], name: str = "") -> list[HeadToHead]:
    """Return the record against each opponent whose name has `name`, the most often met first."""
    found: dict[int, HeadToHead] = {}
    wanted = normalize_name(name)
    for match in matches:
        for other in match.opponents:
            if match.score and not match.forfeit and wanted in other.key:
                if other.player_id not in found:
                    found[other.player_id] = HeadToHead(other.player_id, other.name, match.at)
                found[other.player_id].records.add(match, match.result_against(other))
    # The sort keeps equals in the order of the matches, which is the latest first.
    return sorted(found.values(), key=lambda each: -each.records.total.played)
