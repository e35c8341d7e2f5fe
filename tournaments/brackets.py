"""Single and double elimination. A bracket is derived from its seeds and its results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

Part = Literal["winners", "losers", "final"]


@dataclass(frozen=True)
class Slot:
    """One of a bout's two places. With no entry it is `pending`, or else stays empty: a bye."""

    entry: int | None = None
    seed: int | None = None
    pending: bool = False
    #: The key of the bout that fills it; blank in the first round.
    source: str = ""
    takes: Literal["seed", "winner", "loser"] = "seed"


@dataclass(frozen=True)
class Bout:
    #: Such as "W2-1", "L1-2", or "F1-1" for the grand final and "F2-1" for its reset.
    key: str
    part: Part
    #: Its column in that part, from 1.
    round: int
    title: str
    slots: tuple[Slot, Slot]
    #: A walkover was not played: a place was empty, or its entry had dropped.
    state: Literal["waiting", "ready", "played", "walkover"]
    winner: int | None

    @property
    def entries(self) -> tuple[int, ...]:
        """Those known so far, the higher seed first."""
        slots = sorted(self.slots, key=lambda slot: slot.seed or 0)
        return tuple(slot.entry for slot in slots if slot.entry is not None)

    @property
    def decided(self) -> bool:
        return self.state in ("played", "walkover")


@dataclass(frozen=True)
class Bracket:
    seeds: tuple[int, ...]
    #: Each after the bouts that feed it, and from top to bottom within a column.
    bouts: tuple[Bout, ...]

    @property
    def ready(self) -> list[Bout]:
        """The bouts to play now. No entry is in two."""
        return [bout for bout in self.bouts if bout.state == "ready"]

    @property
    def finished(self) -> bool:
        return all(bout.decided for bout in self.bouts)

    @property
    def champion(self) -> int | None:
        return self.bouts[-1].winner if self.bouts else next(iter(self.seeds), None)

    @property
    def parts(self) -> dict[Part, list[list[Bout]]]:
        """The shape to draw: each part's columns, from left to right."""
        parts: dict[Part, list[list[Bout]]] = {}
        for (part, _), column in groupby(self.bouts, lambda bout: (bout.part, bout.round)):
            parts.setdefault(part, []).append(list(column))
        return parts

    @property
    def ranking(self) -> list[int]:
        """Those still in, then the rest by how far they got. Ties go to the higher seed."""
        columns = [column for part in self.parts.values() for column in part]
        reached: dict[int, int] = {}
        for depth, column in enumerate(columns):
            for bout in column:
                for entry in bout.entries:
                    out = bout.decided and entry != bout.winner
                    reached[entry] = depth if out else len(columns)
        return sorted(self.seeds, key=lambda entry: -reached.get(entry, 0))


def top_cut(ranked: Iterable[int], size: int, dropped: Collection[int] = ()) -> list[int]:
    """The seeds of a cut. When a qualifier has dropped, those below move up."""
    return [entry for entry in ranked if entry not in dropped][:size]


def seed_order(places: int) -> list[int]:
    """The seeds from top to bottom, so that the best meet last: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < places:
        order = [seed for high in order for seed in (high, 2 * len(order) + 1 - high)]
    return order


def bracket(
    seeds: Sequence[int],
    winners: Mapping[str, int | None] | None = None,
    *,
    double: bool = False,
    reset: bool = True,
    dropped: Collection[int] = (),
) -> Bracket:
    """The bracket of these entries, the best first, who get the byes.

    `winners` has the winner of each bout played, by its key, or None where both lost. One who is
    not in that bout, as after a correction further up, is ignored. With `reset`, the grand final
    is played again if its winner came from the losers' side.
    """
    draw = _Draw(winners or {}, dropped)
    if len(seeds) < 2:
        return Bracket(tuple(seeds), ())
    slots = [Slot(seeds[n - 1], n) if n <= len(seeds) else Slot() for n in seed_order(len(seeds))]
    fallen: list[list[Slot]] = []
    while len(slots) > 1:
        column = draw.column("winners", _title(len(slots), double), slots)
        slots = [_winner(bout) for bout in column]
        fallen.append([_loser(bout) for bout in column])
    if double:
        challenger = _losers_side(draw, fallen)
        [final] = draw.column("final", "Grand final", [slots[0], challenger])
        if reset and final.state == "played" and final.winner == challenger.entry:
            draw.column("final", "Grand final, reset", [_loser(final), _winner(final)])
    return Bracket(tuple(seeds), tuple(draw.bouts))


class _Draw:
    def __init__(self, winners: Mapping[str, int | None], dropped: Collection[int]) -> None:
        self.winners = winners
        self.dropped = dropped
        self.bouts: list[Bout] = []

    def column(self, part: Part, title: str, slots: Sequence[Slot]) -> list[Bout]:
        """Adds the part's next round, in which neighbours meet."""
        number = self.bouts[-1].round + 1 if self.bouts and self.bouts[-1].part == part else 1
        title = title.format(number)
        column = [
            self._settled(
                Bout(f"{part[0].upper()}{number}-{n}", part, number, title, pair, "waiting", None)
            )
            for n, pair in enumerate(zip(slots[::2], slots[1::2], strict=True), 1)
        ]
        self.bouts += column
        return column

    def _settled(self, bout: Bout) -> Bout:
        if any(slot.pending for slot in bout.slots):
            return bout
        entries = bout.entries
        recorded = len(entries) == 2 and bout.key in self.winners
        if recorded and self.winners[bout.key] in (*entries, None):
            return replace(bout, state="played", winner=self.winners[bout.key])
        present = [entry for entry in entries if entry not in self.dropped]
        if len(present) == 2:
            return replace(bout, state="ready")
        # A bye stands even if its holder drops later, or the bouts after it would come undone.
        through = entries if len(entries) == 1 else present
        return replace(bout, state="walkover", winner=next(iter(through), None))


def _losers_side(draw: _Draw, fallen: Sequence[list[Slot]]) -> Slot:
    slots = fallen[0]
    for number, arrivals in enumerate(fallen[1:]):
        slots = [_winner(bout) for bout in draw.column("losers", "Losers' round {}", slots)]
        # Arrivals cross to the far side, in two ways by turns, which puts off rematches.
        half = len(arrivals) // 2
        crossed = arrivals[half:] + arrivals[:half] if number % 2 else arrivals[::-1]
        mixed = [slot for pair in zip(crossed, slots, strict=True) for slot in pair]
        title = "Losers' round {}" if half else "Losers' final"
        slots = [_winner(bout) for bout in draw.column("losers", title, mixed)]
    return slots[0]


def _winner(bout: Bout) -> Slot:
    won = [slot for slot in bout.slots if bout.winner is not None and slot.entry == bout.winner]
    slot = won[0] if won else Slot(pending=not bout.decided)
    return replace(slot, source=bout.key, takes="winner")


def _loser(bout: Bout) -> Slot:
    lost = [slot for slot in bout.slots if bout.winner is not None and slot.entry != bout.winner]
    slot = lost[0] if lost else Slot(pending=not bout.decided)
    return replace(slot, source=bout.key, takes="loser")


def _title(places: int, double: bool) -> str:
    title = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(places, f"Round of {places}")
    return f"Winners' {title.lower()}" if double else title
