"""Reads Cockatrice card databases, versions 3 and 4. Picture URLs are never fetched."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cards.importing.card_file import CardFile, table_of_objects
from cards.importing.magic import first_face, with_loyalty
from files.errors import UnreadableInput
from files.names import normalize_name
from files.sheets import MAX_SHEET_BYTES
from files.xml import line_of, read_xml

#: Tags about Cockatrice's table layout and related cards, which we do not import.
_NOT_FIELDS = frozenset(
    {"set", "prop", "related", "reverse-related", "tablerow", "layout", "cipt", "upsidedown"}
)


def read_cockatrice(data: bytes, code: str) -> CardFile:
    """Read a database. A card in several sets uses its printing in `code`, or else its first."""
    root = read_xml(data, MAX_SHEET_BYTES)
    if root.tag != "cockatrice_carddatabase":
        raise UnreadableInput(
            f"This XML starts with <{root.tag}>, so it is not a Cockatrice card database.",
            line_of(root),
        )
    everything = root.findall("cards/card")
    cards = [card for card in everything if _text(card.find("token")) not in ("1", "true")]
    titles = {
        normalize_name(_text(each.find("name"))): _text(each.find("longname"))
        for each in root.iterfind("sets/set")
    }
    tokens = len(everything) - len(cards)
    return CardFile(
        "a Cockatrice card database",
        table_of_objects((line_of(card), row) for card in cards for row in _rows(card, code)),
        title=titles.get(normalize_name(code), ""),
        magic=True,
        notes=(f"Tokens are not cards of a set, and are left out: {tokens:,}.",) if tokens else (),
    )


def _rows(card: Element, code: str) -> Iterator[dict[str, str]]:
    parts = (*card, *card.iterfind("prop/*"))
    fields = {part.tag: _text(part) for part in parts if part.tag not in _NOT_FIELDS}
    if fields.get("side") in ("front", "back"):
        del fields["side"]
    if not fields.get("manacost") and "cmc" in fields:
        fields["manacost"] = fields.pop("cmc")
    if "pt" in fields:
        fields["power"], _, fields["toughness"] = first_face(fields.pop("pt")).partition("/")
    if not fields.get("type") and "maintype" in fields:
        fields["type"] = fields["maintype"]
    fields = with_loyalty(fields)
    sets = card.findall("set")
    if not sets:
        yield fields
    wanted = [each for each in sets if normalize_name(_text(each)) == normalize_name(code)]
    for printed in wanted or sets[:1]:
        own = {"rarity": printed.get("rarity"), "number": printed.get("num"), "set": _text(printed)}
        yield fields | {key: value for key, value in own.items() if value}


def _text(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()
