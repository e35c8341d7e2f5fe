"""Writes an event as one HTML file, which needs no hall and loads nothing."""

from base64 import b64encode

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from hall.right_to_left import isolate_in_html
from shop.brand import current_brand
from shop.colours import stylesheet_of
from tournaments.selectors.lists import opened_lists_by_entry
from tournaments.selectors.placings import no_champion_reason
from tournaments.selectors.rounds import rounds_so_far
from tournaments.selectors.rows import table_rows
from tournaments.sharing.results import SharedResults

_STYLESHEETS = ("hall.css", "event-file.css")


def web_page(results: SharedResults) -> bytes:
    event, brand = results.event, current_brand()
    styles = [(settings.BASE_DIR / "static/css" / name).read_text("utf-8") for name in _STYLESHEETS]
    lists = opened_lists_by_entry(event)
    context = {
        "event": event,
        "results": results,
        "no_champion": event.finished and no_champion_reason(event),
        "rounds": [(round, table_rows(round)) for round in rounds_so_far(event)],
        "lists": [(row, deck) for row in results.rows for deck in lists.get(row.entry.pk, ())],
        "brand": brand,
        "logo": brand.logo_file and b64encode(brand.logo_file.read_bytes()).decode(),
        "styles": SafeString("".join([*styles, brand.colour and stylesheet_of(brand.colour)])),
        "made_at": timezone.now(),
    }
    return isolate_in_html(render_to_string("tournaments/sharing/file.html", context)).encode()
