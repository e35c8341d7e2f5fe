"""How much of a sheet's card text is automatic, and how long a text takes to read.

    python -m benchmarks.card_text [SHEET.csv ...]

With no sheet it reads the games' samples. A sheet needs the columns name, type and text, and its
types say which game it is for. The known words are its own names, species and classes. Cards with
no text are left out. The time is processor time, to read a text, print its program and read that
back. It is the median of five passes, in each of which nothing has been read before.
"""

import argparse
import csv
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from files.names import normalize_name
from games.battlegrounds.words import LANGUAGE as BATTLEGROUNDS
from games.core.language.text import KnownWords, Language, kinds_in
from games.myth.words import LANGUAGE as MYTH
from games.mythrel.words import LANGUAGE as MYTHREL

LANGUAGES = {"mythrel": MYTHREL, "battlegrounds": BATTLEGROUNDS, "myth": MYTH}
SAMPLES = [Path("games", key, "samples", "cards.csv") for key in LANGUAGES]
Row = dict[str, str]


def language_of(cards: list[Row]) -> Language | None:
    types = {card["type"] for card in cards}
    return next((each for each in LANGUAGES.values() if types <= {*each.words.types}), None)


def known_words(rows: list[Row]) -> KnownWords:
    cells = [row.get("species") or row.get("classes") or "" for row in rows]
    names = {normalize_name(row["name"]): row["name"] for row in rows}
    kinds = frozenset(kind for cell in cells for kind in kinds_in(cell))
    return KnownWords(kinds, lambda phrase: names.get(normalize_name(phrase)))


def measure(sheet: Path) -> None:
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        if not {"name", "type", "text"} <= {*(reader.fieldnames or ())}:
            sys.exit(f"{sheet} needs the columns name, type and text.")
        rows = list(reader)
    cards, known = [row for row in rows if row["text"].strip()], known_words(rows)
    if not cards or not (language := language_of(cards)):
        sys.exit(f"{sheet} has no card text, or its types are not those of one game.")
    seconds = []
    for _ in range(5):
        language.forget()
        start = time.process_time()
        readings = [
            language.read(card["text"], name=card["name"], card_type=card["type"], known=known)
            for card in cards
        ]
        seconds.append(time.process_time() - start)
    automatic = sum(not reading.unread for reading in readings)
    print(f"{sheet}: {automatic} of {len(cards)} are automatic ({automatic / len(cards):.1%}).")
    print(f"A text takes {median(seconds) / len(cards) * 1000:.2f} ms.")
    causes = Counter(reading.unread[0].cause for reading in readings if reading.unread)
    for cause, count in causes.most_common():
        print(f"{count:5}  {cause.label}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", nargs="*", type=Path, default=SAMPLES)
    for sheet in parser.parse_args().sheets:
        measure(sheet)


if __name__ == "__main__":
    main()
