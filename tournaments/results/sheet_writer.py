"""Writes results as CSV with one row for each match."""

from collections.abc import Iterator

from files.sheets import write_csv
from tournaments.results import columns
from tournaments.results.labels import cell_for
from tournaments.results.values import PastEntry, PastEvent, PastTable

Cells = dict[str, object]


def write_rows(past: PastEvent) -> str:
    rows = list(_rows(past))
    extra = [column for column in columns.EXTRA_COLUMNS if any(row.get(column) for row in rows)]
    header = [*columns.MAIN_COLUMNS, *extra]
    return write_csv([header, *([row.get(column) for column in header] for row in rows)])


def _rows(past: PastEvent) -> Iterator[Cells]:
    entries = {entry.name: entry for entry in past.entries}
    kinds = past.settings.get("structure"), past.settings.get("cut_structure")
    bracket = next((kind for kind in kinds if kind in ("single", "double")), "single")
    unseen = {name: entry for name, entry in entries.items() if entry.seed}
    for number, round in enumerate(past.rounds, 1):
        for pod, table in enumerate(round.tables, 1):
            seated = [entries[name] for name in table.entries]
            for other in range(1, max(len(seated), 2)):
                row = {"round": number, **_cells(table, seated, other)}
                row["deck"] = cell_for(seated[0], number)
                row["opponent_deck"] = cell_for(seated[other], number) if seated[1:] else None
                if len(seated) > 2:
                    row["pod"] = table.number or pod
                if round.knockout:
                    row |= {"bracket": bracket, "bout": table.slot, "seed": seated[0].seed}
                    row["opponent_seed"] = seated[other].seed if seated[1:] else None
                yield row
            if round.knockout:
                for name in table.entries:
                    unseen.pop(name, None)
    # Seeded entries that have had only byes or walkovers still need a row for their seed.
    for entry in sorted(unseen.values(), key=lambda entry: entry.seed or 0):
        row = {"round": len(past.rounds), "ruling": columns.SEEDED, "seed": entry.seed}
        yield row | dict(zip(("player", "partner"), _names(entry), strict=False))


def _cells(table: PastTable, seated: list[PastEntry], other: int) -> Cells:
    count = len(seated)
    cells: Cells = dict(zip(("player", "partner"), _names(seated[0]), strict=False))
    cells["plays_as"] = columns.SEPARATOR.join(table.sides[::count])
    if count > 1:
        cells |= zip(("opponent", "opponent_partner"), _names(seated[other]), strict=False)
        cells["opponent_plays_as"] = columns.SEPARATOR.join(table.sides[other::count])
    if table.wins is None:
        return cells | {"ruling": columns.REST if table.rest else columns.PLAYING}
    if table.forfeit or table.all_lose:
        cells["ruling"] = columns.FORFEIT
    elif any(columns.means_nobody(entry.name) for entry in seated):
        cells["ruling"] = columns.PLAYED
    return cells | {"wins": table.wins[0], "losses": table.wins[other], "draws": table.draws}


def _names(entry: PastEntry) -> list[str]:
    return [player.name for player in entry.players]
