"""How much of a sheet's card text is automatic, and how long a text takes to read and print.

    python -m benchmarks.card_text SHEET.csv GAME

The sheet needs the columns name, type and text. The known words are its own names and its species
or classes, with the classes of the game's samples. Cards with no text are left out. The time is
the median of five passes, in each of which nothing has been read before.
"""

import argparse
import csv
import time
from collections import Counter
from importlib import import_module
from pathlib import Path
from statistics import median

from files.names import fold
from games.core.language.text import KnownWords, Language, kinds_in

GAMES = Path(__file__).parents[1] / "games"


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sheet", type=Path)
    parser.add_argument("game", choices=[path.parent.name for path in GAMES.glob("*/words.py")])
    arguments = parser.parse_args()
    rows = rows_of(arguments.sheet)
    samples = rows_of(GAMES / arguments.game / "samples" / "cards.csv")
    cells = [row.get("species") or row.get("classes") or "" for row in rows + samples]
    names = {fold(row["name"]): row["name"] for row in rows}
    known = KnownWords(
        frozenset(kind for cell in cells for kind in kinds_in(cell)),
        lambda phrase: names.get(fold(phrase)),
    )
    cards = [row for row in rows if row["text"].strip()]
    if not cards:
        parser.error("No card of the sheet has text.")
    language: Language = import_module(f"games.{arguments.game}.words").LANGUAGE
    seconds = []
    for _ in range(5):
        language.forget()
        start = time.perf_counter()
        readings = [
            language.read(card["text"], name=card["name"], card_type=card["type"], known=known)
            for card in cards
        ]
        seconds.append(time.perf_counter() - start)
    automatic = sum(not reading.unread for reading in readings)
    print(f"{automatic} of {len(cards)} texts are automatic ({automatic / len(cards):.1%}).")
    print(f"A text takes {median(seconds) / len(cards) * 1000:.2f} ms.")
    causes = Counter(reading.unread[0].cause for reading in readings if reading.unread)
    for cause, count in causes.most_common():
        print(f"{count:5}  {cause.label}")


if __name__ == "__main__":
    main()
