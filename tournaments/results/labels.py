"""The names that a results file gives to its players' decks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from decks.lists.lines import clean_title
from files.errors import UnreadableInput
from files.names import clean_text, normalize_name
from games.core.schema import MAX_NAME_LENGTH
from tournaments.results.columns import SEPARATOR, means_nobody
from tournaments.results.values import PastEntry, PastLabel, PastPlayer


def label_key(label: str) -> str:
    """Return one key for "Mono Red", "mono-red" and "MonoRed"."""
    return re.sub(r"[\s_-]", "", normalize_name(label))


def clean_label(text: str, line: int | None = None) -> str:
    """Return the label to store, or "" for one that says that the deck is not known."""
    if len(clean_text(text)) > MAX_NAME_LENGTH:
        problem = f"A deck's name has at most {MAX_NAME_LENGTH} characters"
        raise UnreadableInput(f'{problem}, and "{text[:30]}…" has more.', line)
    label = clean_title(text)
    is_unknown = means_nobody(label) or label_key(label).strip("?") in ("", "unknown", "#n/a")
    return "" if is_unknown else label


def label_in(round: int, labels: Iterable[PastLabel]) -> str:
    """Return a player's label in a round: the last that was given by then, or else their first."""
    in_order = sorted(labels, key=lambda label: label.round)
    given = [label for label in in_order if label.round <= round] or in_order[:1]
    return given[-1].name if given else ""


def cell_for(entry: PastEntry, round: int) -> str:
    """Return what a sheet's `deck` column says of an entry."""
    labels = [label_in(round, player.labels) for player in entry.players]
    if len(set(labels)) == 1 and (len(labels) == 1 or SEPARATOR not in labels[0]):
        return labels[0]
    return SEPARATOR.join(label or "?" for label in labels)


class LabelReader:
    """Collects a sheet's labels row by row. The rows may be in any order."""

    def __init__(self) -> None:
        #: For each player's name, the key of their label in each round that gives one.
        self._keys: dict[str, dict[int, str]] = defaultdict(dict)
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, players: list[PastPlayer], round: int, cell: str, line: int) -> None:
        """Read a cell. For a team it has one label for all, or one for each in the row's order."""
        parts, size = cell.split(SEPARATOR), len(players)
        if len(parts) % size:
            parts = [cell] * size
        # Each member's label may itself be like "Death & Taxes".
        each = len(parts) // size
        for place, player in enumerate(players):
            if label := clean_label(SEPARATOR.join(parts[place * each :][:each]), line):
                key = label_key(label)
                if self._keys[player.name].setdefault(round, key) != key:
                    message = f"{player.name} has two decks in round {round}. Give one."
                    raise UnreadableInput(message, line)
                self._spellings[key][label] += 1

    def labels_of(self, player: PastPlayer) -> list[PastLabel]:
        """Return each change of the player's deck, in the sheet's commonest spelling."""
        labels: list[PastLabel] = []
        for round, key in sorted(self._keys[player.name].items()):
            ((name, _),) = self._spellings[key].most_common(1)
            if not labels or labels[-1].name != name:
                labels.append(PastLabel(name, round if labels else 1))
        return labels
