import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from decks.lists.line_parser import quote
from decks.lists.lines import DeckLine, DeckList, ListVocabulary
from decks.lists.reading import read_list
from files.errors import UnreadableInput
from files.sheets import write_csv


def write_text(deck: DeckList, vocabulary: ListVocabulary) -> str:
    """Write a plain list, and quote the names if it would otherwise be misread."""
    plain = _text(deck, deck.name, str)
    with suppress(UnreadableInput):
        if not deck.lines or read_list(plain, vocabulary) == deck:
            return plain
    return _text(deck, deck.name and f"Name: {quote(deck.name)}", quote)


def _text(deck: DeckList, title: str, spell: Callable[[str], str]) -> str:
    def written(line: DeckLine) -> str:
        printing = f" ({line.set}) {line.number}".rstrip() if line.set else ""
        return f"{line.count} {spell(line.name)}{printing}"

    main = [written(line) for line in deck.lines if not line.sideboard]
    side = [written(line) for line in deck.lines if line.sideboard]
    parts = [[title], main, ["Sideboard", *side] if side else []]
    return "\n\n".join(filter(None, map("\n".join, parts))) + "\n"


def write_sheet(deck: DeckList, vocabulary: ListVocabulary) -> str:
    header = ["Count", "Name", "Sideboarded", "Set", "Collector Number", "Deck Name"]
    rows = [
        [str(c.count), c.name, "yes" if c.sideboard else "no", c.set, c.number, deck.name]
        for c in deck.lines
    ]
    return write_csv([header, *rows])


def write_cockatrice(deck: DeckList, vocabulary: ListVocabulary) -> str:
    root = Element("cockatrice_deck", version="1")
    SubElement(root, "deckname").text = deck.name
    zones = [SubElement(root, "zone", name=name) for name in ("main", "side")]
    for line in deck.lines:
        card = SubElement(zones[line.sideboard], "card", number=str(line.count), name=line.name)
        printing = {"setShortName": line.set, "collectorNumber": line.number}
        card.attrib.update({key: value for key, value in printing.items() if value})
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def write_json(deck: DeckList, vocabulary: ListVocabulary) -> str:
    document = {"name": deck.name, "cards": [asdict(line) for line in deck.lines]}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


@dataclass(frozen=True)
class ListWriter:
    label: str
    media_type: str
    write: Callable[[DeckList, ListVocabulary], str]


#: By the file's extension.
WRITERS = {
    "txt": ListWriter("Text", "text/plain", write_text),
    "csv": ListWriter("Spreadsheet (CSV)", "text/csv", write_sheet),
    "cod": ListWriter("Cockatrice", "application/xml", write_cockatrice),
    "json": ListWriter("JSON", "application/json", write_json),
}
