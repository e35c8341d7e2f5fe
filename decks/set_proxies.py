"""Prints a whole set as proxies. A large one comes in parts, so that no request takes long."""

from math import ceil
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.http import HttpResponse

from cards.models import CardSet
from cards.selectors import PrintedCard, contents_of
from decks.downloads import MAX_PROXIES, proxy_of
from decks.pdf.proxies import TO_A_PAGE, Proxy, draw_proxies
from decks.pdf.writer import PdfWriter
from hall.http import file_response

MAX_COPIES = 9


class SetPart(NamedTuple):
    number: int
    #: The places in the set of its first and last printings, from 1.
    first: int
    last: int
    pages: int


def parts_of(card_set: CardSet, copies: int) -> list[SetPart]:
    size = card_set.printings.live().count()
    # A multiple of nine printings fills every page, whatever the number of copies.
    step = MAX_PROXIES // copies // TO_A_PAGE * TO_A_PAGE
    spans = ((start, min(start + step, size)) for start in range(0, size, step))
    return [
        SetPart(number, start + 1, end, ceil((end - start) * copies / TO_A_PAGE))
        for number, (start, end) in enumerate(spans, 1)
    ]


def set_proxies_file(card_set: CardSet, paper: str, copies: int, part: int | None) -> HttpResponse:
    """`part` may be None if the set has only one."""
    parts = parts_of(card_set, copies)
    if not parts:
        raise ValidationError("There is no card to print.")
    if (part or 1) > len(parts) or (part is None and len(parts) > 1):
        raise ValidationError({"part": f"Ask for a part from 1 to {len(parts)}."})
    number, first, last, _ = parts[(part or 1) - 1]
    contents = contents_of(card_set, slice(first - 1, last))
    proxies = [proxy for each in contents for proxy in [_proxy(card_set, each)] * copies]
    name = f"{card_set.game}-{card_set.code}" + (f"-{number}" if len(parts) > 1 else "")
    data = draw_proxies(PdfWriter(f"{card_set.name}: proxies", paper), proxies)
    return file_response(data, f"{name}.pdf", "application/pdf", inline=True)


def _proxy(card_set: CardSet, each: PrintedCard) -> Proxy:
    printing, face = each.printing, each.game.schema.face(each.card)
    remark = "Playtest" if card_set.is_draft else "Proxy"
    if not card_set.is_sample:
        remark += f" · {card_set.code} {printing.number}".rstrip()
    return proxy_of(each.card, face, printing.rarity, printing.image, printing.flavour, remark)
