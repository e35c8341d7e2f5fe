"""Reads results from a sheet that has one row for each match."""

import re
from collections import defaultdict

from django.core.exceptions import ValidationError

from accounts.services.players import clean_name
from files.contacts import public_name
from files.errors import UnreadableInput
from files.names import clean_text, normalize_name, similar_names, spelling_key
from files.numbers import parse_integer
from files.sheets import Row, Sheet, read_table
from files.tables import is_total_row
from tournaments.models.events import MAX_ENTRIES, MAX_ROUNDS
from tournaments.results import columns
from tournaments.results.columns import SEPARATOR, means_nobody
from tournaments.results.labels import LabelReader
from tournaments.results.scores import read_score
from tournaments.results.values import PastEntry, PastEvent, PastPlayer, PastRound, PastTable

_ROUND_WORD = re.compile(r"^(round|rnd|rd|r)\.? ?", re.IGNORECASE)
#: The columns of the player's half of a row, and of the opponent's.
_HALVES = (
    ("player", "partner", "seed", "deck", "plays_as"),
    ("opponent", "opponent_partner", "opponent_seed", "opponent_deck", "opponent_plays_as"),
)


def read_rows(data: bytes) -> PastEvent:
    table = read_table(data, columns.COLUMNS)
    found = table.guess(columns.COLUMNS)
    in_one_column = "score" in found and not {"wins", "losses"} <= found.keys()
    if not in_one_column:
        found.pop("score", None)
    games = ["score"] if in_one_column else ["wins", "losses"]
    sheet = table.sheet(columns.COLUMNS, found, [*columns.REQUIRED, *games])
    if not sheet.rows:
        raise UnreadableInput("There are no results under the header.", sheet.header_line)
    _ensure_draws_are_read(sheet)
    reader = _ResultsSheetReader()
    for row in sheet.rows:
        if row.cells["round"].isdigit() or not is_total_row(row.cells.values()):
            reader.add(_split_score(row) if in_one_column else row)
    return reader.event()


def _split_score(row: Row) -> Row:
    """Return the row with its score in the columns of the wins, the losses and the draws."""
    score = row.cells["score"]
    if normalize_name(score) == "bye" and means_nobody(row.cells["opponent"]):
        score = "2-0"
    if means_nobody(score) and (row.cells["ruling"] or _is_marked_bye(row)):
        return row
    wins, losses, draws = read_score(score, row.line)
    games = {"wins": str(wins), "losses": str(losses), "draws": str(draws or row.cells["draws"])}
    return Row(row.line, row.cells | games)


class _ResultsSheetReader:
    def __init__(self) -> None:
        #: Keyed by the spelling of the name of each of the entry's players.
        self.entry_of: dict[str, PastEntry] = {}
        self.entries: list[PastEntry] = []
        self.tables: dict[int, list[PastTable]] = defaultdict(list)
        self.pods: dict[tuple[int, str], PastTable] = {}
        #: Each knockout round's kind of bracket.
        self.brackets: dict[int, str] = {}
        #: The cells that have been checked as names, since each recurs in every round.
        self._names: dict[str, str] = {}
        self._labels = LabelReader()

    def add(self, row: Row) -> None:
        number = _number(row, "round", 1, MAX_ROUNDS)
        ruling = _word(row, "ruling", columns.RULINGS)
        if bracket := _word(row, "bracket", ("single", "double")):
            self.brackets[number] = bracket
        names = [row.cells["player"], row.cells["opponent"]]
        present = [bool(normalize_name(n)) if ruling else not means_nobody(n) for n in names]
        if not normalize_name(names[0]) or not any(present):
            raise UnreadableInput("The row has no player.", row.line)
        halves = [half for half, here in zip(_HALVES, present, strict=True) if here]
        entries = [self._entry(row, *half[:3]).name for half in halves]
        if ruling == columns.SEEDED:
            return
        for player, partner, _, deck, _ in halves:
            if row.cells[deck]:
                self._labels.add(
                    self._players(row, player, partner), number, row.cells[deck], row.line
                )
        wins = None if ruling in (columns.PLAYING, columns.REST) else _wins(row, present)
        teams = [row.cells[sides].split(SEPARATOR) for *_, sides in halves if row.cells[sides]]
        if len({len(team) for team in teams}) > 1:
            raise UnreadableInput("Give a side for every player, or for none.", row.line)
        table = PastTable(
            entries,
            wins,
            draws=_number(row, "draws") if row.cells["draws"] not in ("", "-") else 0,
            forfeit=ruling == columns.FORFEIT,
            rest=ruling == columns.REST,
            sides=[side for seats in zip(*teams, strict=True) for side in seats],
            slot=row.cells["bout"].upper()[:20],
            line=row.line,
        )
        pod = normalize_name(row.cells["pod"])
        first = self.pods.setdefault((number, pod), table) if pod and all(present) else table
        if first is table:
            self.tables[number].append(table)
        else:
            _join_pod(first, table)

    def _name(self, row: Row, column: str) -> str:
        if (cell := row.cells[column]) not in self._names:
            self._names[cell] = _name(row, column)
        return self._names[cell]

    def _players(self, row: Row, *columns: str) -> list[PastPlayer]:
        """Return an entry's players in the order of this row, which need not be its own."""
        keys = [spelling_key(self._name(row, column)) for column in columns if row.cells[column]]
        return sorted(
            self.entry_of[keys[0]].players, key=lambda p: keys.index(spelling_key(p.name))
        )

    def _entry(self, row: Row, player: str, partner: str, seed: str) -> PastEntry:
        names = [self._name(row, column) for column in (player, partner) if row.cells[column]]
        keys = [spelling_key(name) for name in names]
        entry = self.entry_of.get(keys[0]) or self.entry_of.get(keys[-1])
        if entry is None:
            if len(self.entries) == MAX_ENTRIES:
                raise UnreadableInput(f"An event has at most {MAX_ENTRIES:,} entries.", row.line)
            entry = PastEntry([PastPlayer(name) for name in names])
            self.entries.append(entry)
            self.entry_of |= dict.fromkeys(keys, entry)
        if sorted(keys) != sorted(spelling_key(member.name) for member in entry.players):
            earlier = SEPARATOR.join(member.name for member in entry.players)
            message = f"Teams stay together, and an earlier row has {earlier}."
            raise UnreadableInput(message, row.line)
        if len(names) != len(self.entries[0].players):
            raise UnreadableInput("Either every player has a partner, or none has.", row.line)
        if row.cells[seed]:
            entry.seed = _number(row, seed, 1, MAX_ENTRIES)
        return entry

    def event(self) -> PastEvent:
        for expected, number in enumerate(sorted(self.tables), 1):
            if number != expected:
                message = f"This row is of round {number}, but round {expected} has no rows."
                raise UnreadableInput(message, self.tables[number][0].line)
        if not self.tables:
            raise UnreadableInput("The file has seeds, but no results.")
        rounds = [PastRound(self.tables[n], n in self.brackets) for n in sorted(self.tables)]
        if before_cut := [round for round in rounds if not round.knockout]:
            stayed = {name for table in before_cut[-1].tables for name in table.entries}
            for entry in self.entries:
                if entry.name not in stayed and entry.seed is None:
                    entry.status = "dropped"
        for player in (player for entry in self.entries for player in entry.players):
            player.labels = self._labels.labels_of(player)
        past = PastEvent(self.entries, rounds, inferred=True)
        if self.brackets:
            past.settings["cut_structure"] = self.brackets[max(self.brackets)]
        return past


def _ensure_draws_are_read(sheet: Sheet) -> None:
    """Refuse a misspelled "draws" heading. The column is optional, so it would be ignored."""
    if "draws" not in sheet.columns and (similar := similar_names("draws", sheet.ignored, limit=1)):
        message = f'No column is headed "draws". Is "{similar[0]}" a typo for it?'
        raise UnreadableInput(message, sheet.header_line)


def _is_marked_bye(row: Row) -> bool:
    return any("bye" in normalize_name(row.cells[key]) for key in ("player", "opponent"))


def _wins(row: Row, present: list[bool]) -> list[int]:
    if _is_marked_bye(row) and not all(present) and not row.cells["wins"] + row.cells["losses"]:
        return [2, 0]
    wins = [_number(row, "wins"), _number(row, "losses")]
    return wins if present[0] else wins[::-1]


def _join_pod(pod: PastTable, row: PastTable) -> None:
    """Add a row to its pod. Each row has the pod's first player against one of the others."""
    if (pod.entries[0], pod.wins and pod.wins[0]) != (row.entries[0], row.wins and row.wins[0]):
        message = f"Each row of a pod has the same player and wins as its first, line {pod.line}."
        raise UnreadableInput(message, row.line)
    count = len(pod.entries)
    teams = [*(pod.sides[n::count] for n in range(count)), row.sides[1::2]]
    pod.sides = [side for seats in zip(*teams, strict=False) for side in seats]
    pod.entries += row.entries[1:]
    if pod.wins and row.wins:
        pod.wins += row.wins[1:]


def _name(row: Row, column: str) -> str:
    try:
        # An address stays for now, since it tells the players apart. The import leaves it out.
        clean_name(public_name(name := clean_text(row.cells[column])))
    except ValidationError as error:
        raise UnreadableInput(error.messages[0], row.line) from error
    return name


def _number(row: Row, column: str, least: int = 0, most: int = 99) -> int:
    text = row.cells[column]
    value = parse_integer(_ROUND_WORD.sub("", text) if column == "round" else text)
    if value is None or not least <= value <= most:
        found = f'not "{text[:30]}"' if text else "but it is blank"
        bounds = f"from {least} to {most:,}" if least else "of games"
        raise UnreadableInput(f'"{column}" needs a whole number {bounds}, {found}.', row.line)
    return value


def _word(row: Row, column: str, words: tuple[str, ...]) -> str:
    word = normalize_name(row.cells[column])
    if word and word not in words:
        message = f'"{column}" is {", ".join(words)} or blank, not "{word[:30]}".'
        raise UnreadableInput(message, row.line)
    return word
