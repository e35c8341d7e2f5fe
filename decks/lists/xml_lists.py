"""Lists in XML: Cockatrice's `.cod` and MTGO's `.dek`."""

from xml.etree.ElementTree import Element

from decks.lists.lines import DeckLine, DeckList, clean_line, read_count
from files.errors import UnreadableInput
from files.names import normalize_name
from files.xml import line_of, read_xml

_SIDEBOARD_ZONES = {"main": False, "side": True, "sideboard": True}
_FLAGS = {"": False, "false": False, "0": False, "true": True, "1": True}


def read_xml_list(data: bytes) -> DeckList:
    root = read_xml(data)
    if _tag(root) == "cockatrice_deck" or _children(root, "zone"):
        return _cockatrice(root)
    if _tag(root) == "deck":
        return DeckList(lines=tuple(map(_mtgo_line, _children(root, "cards"))))
    message = f"This XML holds <{_tag(root)[:40]}>, not a Cockatrice or MTGO deck."
    raise UnreadableInput(message, line_of(root))


def _cockatrice(root: Element) -> DeckList:
    lines, notes = [], []
    for zone in _children(root, "zone"):
        name = normalize_name(_attributes(zone).get("name", ""))
        if name == "tokens":
            continue
        if name not in _SIDEBOARD_ZONES:
            notes.append(f'The zone "{name[:40]}" is neither deck nor sideboard; left out.')
            continue
        lines += [
            _cockatrice_line(card, _SIDEBOARD_ZONES[name]) for card in _children(zone, "card")
        ]
    title = "".join(element.text or "" for element in _children(root, "deckname"))
    return DeckList(title, tuple(lines), tuple(notes))


def _cockatrice_line(element: Element, sideboard: bool) -> DeckLine:
    card, at = _attributes(element), line_of(element)
    name = card.get("name", "")
    printing = card.get("setshortname", ""), card.get("collectornumber", "")
    count = read_count(card.get("number", "1"), name, at)
    return clean_line(DeckLine(name, count, sideboard, *printing), at)


def _mtgo_line(element: Element) -> DeckLine:
    card, at = _attributes(element), line_of(element)
    name, flag = card.get("name", ""), normalize_name(card.get("sideboard", ""))
    if flag not in _FLAGS:
        message = f'Sideboard is "{flag[:40]}" for "{name[:40]}"; it must be true or false.'
        raise UnreadableInput(message, at)
    count = read_count(card.get("quantity", "1"), name, at)
    return clean_line(DeckLine(name, count, _FLAGS[flag]), at)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _children(element: Element, tag: str) -> list[Element]:
    return [child for child in element if _tag(child) == tag]


def _attributes(element: Element) -> dict[str, str]:
    return {name.lower(): value for name, value in element.attrib.items()}
