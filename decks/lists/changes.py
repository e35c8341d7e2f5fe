"""Changing a list, and telling how two lists differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from decks.lists.lines import Line, added_up, checked, counts
from files.names import normalize_name


@dataclass(frozen=True)
class Change:
    """That a zone is to hold `count` of a name. Making it twice is the same as making it once."""

    name: str
    count: int
    sideboard: bool = False
    #: The set and number that all those copies are to be; None leaves their printings alone.
    printing: tuple[str, str] | None = None


def changed(lines: Sequence[Line], changes: Iterable[Change]) -> tuple[Line, ...]:
    result = list(lines)
    for change in changes:
        wanted = checked(Line(change.name, change.count, change.sideboard, *change.printing or ()))
        places = [
            index
            for index, line in enumerate(result)
            if (line.key, line.sideboard) == (wanted.key, wanted.sideboard)
        ]
        left = wanted.count
        for index in places:
            line = result[index]
            kept = left if index == places[-1] else min(left, line.count)
            result[index] = replace(wanted if change.printing else line, count=kept)
            left -= kept
        if not places:
            result.append(wanted)
    return added_up(result)


@dataclass(frozen=True)
class Difference:
    name: str
    sideboard: bool
    before: int
    after: int
    #: Whether the two lists name different printings of it.
    reprinted: bool = False

    @property
    def by(self) -> int:
        return self.after - self.before

    @property
    def same(self) -> bool:
        return not self.by and not self.reprinted


def compare(before: Sequence[Line], after: Sequence[Line]) -> list[Difference]:
    """A row for each name in each zone of either list: additions, removals, and then the rest."""
    rows = []
    for sideboard in (False, True):
        old, new = (_by_key(lines, sideboard) for lines in (before, after))
        for name in counts([*after, *before], sideboard=sideboard):
            was, now = old.get(normalize_name(name), {}), new.get(normalize_name(name), {})
            sizes = sum(was.values()), sum(now.values())
            rows.append(Difference(name, sideboard, *sizes, sizes[0] == sizes[1] and was != now))
    return sorted(
        rows, key=lambda row: (row.sideboard, row.same, row.by < 0, normalize_name(row.name))
    )


def differences(before: Sequence[Line], after: Sequence[Line]) -> list[Difference]:
    return [row for row in compare(before, after) if not row.same]


def _by_key(lines: Sequence[Line], sideboard: bool) -> dict[str, dict[tuple[str, str], int]]:
    found: dict[str, dict[tuple[str, str], int]] = {}
    for line in lines:
        if line.sideboard == sideboard:
            found.setdefault(line.key, {})[line.set, line.number] = line.count
    return found
