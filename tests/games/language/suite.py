"""Every text that the tests know: our examples, the manual's tables, and the sample cards."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from files.names import normalize_name
from games.battlegrounds.words import LANGUAGE as BATTLEGROUNDS
from games.core.language.text import KnownWords, kinds_in
from games.myth.words import LANGUAGE as MYTH
from games.mythrel.words import LANGUAGE as MYTHREL
from tests.games.language.texts import KNOWN, TEXTS

ROOT = Path(__file__).parents[3]
LANGUAGES = {"mythrel": MYTHREL, "battlegrounds": BATTLEGROUNDS, "myth": MYTH}


class Text(NamedTuple):
    game: str
    card_type: str
    text: str
    name: str = "Test Card"
    known: KnownWords = KNOWN

    @property
    def language(self):
        return LANGUAGES[self.game]

    def read(self, text=None):
        return self.language.read(
            self.text if text is None else text,
            name=self.name,
            card_type=self.card_type,
            known=self.known,
        )


def samples(game):
    with (ROOT / "games" / game / "samples" / "cards.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    names = {normalize_name(row["name"]): row["name"] for row in rows}
    cells = [row.get("species") or row.get("classes") or "" for row in rows]
    kinds = frozenset(kind for cell in cells for kind in kinds_in(cell))
    known = KnownWords(kinds, lambda phrase: names.get(normalize_name(phrase)))
    return [Text(game, row["type"], row["text"], row["name"], known) for row in rows if row["text"]]


def manual_rows():
    """Each example of the manual, with what the manual says that it plays as."""
    page = (ROOT / "docs" / "card-text.md").read_text(encoding="utf-8")
    for section in page.split("\n## "):
        game = section.partition("\n")[0].lower()
        rows = re.findall(r"^\| (\w+): `(.+)` \| (.+) \|$", section, re.MULTILINE)
        for card_type, text, english in rows:
            yield Text(game, card_type, text), english.replace("<br>", "\n")


EXAMPLES = [Text(game, *each) for game, texts in TEXTS.items() for each in texts]
SAMPLES = [text for game in LANGUAGES for text in samples(game)]
MANUAL_ROWS = list(manual_rows())
#: A sample card that is manual on purpose is left out.
AUTOMATIC = [
    *EXAMPLES,
    *(text for text in SAMPLES if not text.read().unread),
    *(text for text, _ in MANUAL_ROWS),
]
