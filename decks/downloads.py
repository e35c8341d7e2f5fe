from collections.abc import Collection
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.text import slugify

from cards.images import image_path, is_whole
from decks.access import VisibleDeck
from decks.judging import list_vocabulary
from decks.lists.writing import WRITERS
from decks.overview import DeckOverview, DeckRow
from decks.pdf.proxies import Proxy, draw_proxies
from decks.pdf.registration import RegistrationSheet, draw_registration
from decks.pdf.writer import PdfWriter
from games.core.cards import CardData, Flavour
from games.core.schema import CardFace
from hall.art.choosing import choose_art
from hall.http import file_response

MAX_PROXIES = 270


def list_file(visible: VisibleDeck, kind: str) -> HttpResponse:
    writer = WRITERS[kind]
    text = writer.write(visible.as_list, list_vocabulary(visible.game))
    # Without a byte order mark, Excel reads a CSV's accents as Windows-1252.
    data = text.encode("utf-8-sig" if kind == "csv" else "utf-8")
    return _file(visible, f".{kind}", data, f"{writer.media_type}; charset=utf-8")


def registration_file(visible: VisibleDeck, paper: str, event: str = "") -> HttpResponse:
    deck, overview = visible.deck, DeckOverview.of(visible.deck, visible.lines)
    rows = sorted(overview.rows, key=lambda row: row.key)
    zones = {"Deck": False}
    if overview.spare or overview.rules.sideboard_size:
        zones["Sideboard"] = True
    judgement = overview.judgement
    problems = " ".join(problem.message for problem in judgement.problems[:1])
    more = f" And {len(judgement.problems) - 1} more." if len(judgement.problems) > 1 else ""
    sheet = RegistrationSheet(
        game=visible.game.name,
        fields={
            "Player": deck.owner.name if visible.editable else "",
            "Event": event,
            "Deck": f"{deck.name} ({visible.label})",
            "Date": "",
        },
        parts={
            title: [(row.count, _with_printings(row)) for row in rows if row.sideboard == sideboard]
            for title, sideboard in zones.items()
        },
        verdict=f"{judgement.verdict.title()} in {overview.format.name}. {problems}{more}",
    )
    data = draw_registration(PdfWriter(f"{deck.name}: registration", paper), sheet)
    return _file(visible, "-registration.pdf", data, "application/pdf")


def proxies_file(
    visible: VisibleDeck, paper: str, only: Collection[str] | None = None
) -> HttpResponse:
    """Return proxies of all cards, or `only` of those with these normalized names."""
    overview = DeckOverview.of(visible.deck, visible.lines)
    data = list_proxies(overview, visible.deck.name, paper, only)
    return _file(visible, "-proxies.pdf", data, "application/pdf")


def list_proxies(
    overview: DeckOverview, title: str, paper: str, only: Collection[str] | None = None
) -> bytes:
    rows = [row for g in overview.groups for row in g.rows if only is None or row.key in only]
    proxies = [proxy for row in rows for proxy in [_proxy(row)] * row.count]
    if not proxies:
        raise ValidationError("There is no card to print.")
    if len(proxies) > MAX_PROXIES:
        raise ValidationError(f"That is {len(proxies)} cards; print {MAX_PROXIES} at most at once.")
    return draw_proxies(PdfWriter(f"{title}: proxies", paper), proxies)


def _with_printings(row: DeckRow) -> str:
    return f"{row.name} ({row.printings})" if row.printings else row.name


def _proxy(row: DeckRow) -> Proxy:
    if row.entry is None:
        art = choose_art(CardData(name=row.name), row.face)
        return Proxy(row.name, row.face, remark="Proxy of an unknown card", art=art)
    entry = row.entry
    return proxy_of(entry.card, row.face, row.rarities[0], entry.image, entry.flavour, "Proxy")


def proxy_of(
    card: CardData, face: CardFace, rarity: str, picture: str, flavour: Flavour, remark: str
) -> Proxy:
    """`picture` is the name or the address of a stored one, or blank."""
    path = image_path(PurePosixPath(picture).name)
    image = path if path.is_file() else None
    remark += " · unofficial sample" if card.sample else ""
    whole = image is not None and is_whole(image.name)
    art = choose_art(card, face)
    return Proxy(card.name, face, card.text, rarity, remark, image, whole, art, flavour)


def _file(visible: VisibleDeck, ending: str, data: bytes, media_type: str) -> HttpResponse:
    name = (slugify(visible.deck.name, allow_unicode=True)[:60] or "deck") + ending
    return file_response(data, name, media_type, inline=ending.endswith(".pdf"))
