from decimal import Decimal
from functools import cache
from math import ceil
from typing import Any

from django import template
from django.forms.utils import pretty_name
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Player
from files.names import join_names
from hall.paths import path_to
from hall.templatetags.hall import percent
from matches.scores import INTENTIONAL_DRAW, Score, describe_score, score_for_side
from tournaments.models import Entry, Event, Pairing, Round
from tournaments.prizes import read_prizes
from tournaments.selectors.penalties import losses_at
from tournaments.selectors.places import places_of, totals_of
from tournaments.selectors.rounds import slip_boxes_for
from tournaments.selectors.rows import TableRow
from tournaments.slips import slip_boxes
from tournaments.standings import Standing

register = template.Library()

#: How many titles, and how many places, a profile shows.
LATEST_PLACES = 5
register.filter(join_names)
register.filter(pretty_name)
register.filter("boxes", slip_boxes_for)
register.filter(losses_at)
register.filter(read_prizes)

_CRITERIA = {
    "advance": "having advanced",
    "drop": "staying to the end",
    "points": "points",
    "h2h": "head-to-head points",
    "omw": "opponents' match-win percentage",
    "gw": "game-win percentage",
    "ogw": "opponents' game-win percentage",
    "lot": "the lot drawn at entry",
}


@register.simple_tag
def clock(round: Round, extra_minutes: int = 0) -> str:
    """Show a round's or a table's time left. `clock.js` then counts it down."""
    if (left := round.time_left) is None:
        return ""
    seconds = left.total_seconds() + 60 * extra_minutes
    minutes, rest = divmod(abs(ceil(seconds)), 60)
    return format_html(
        '<span class="clock" role="timer" data-left="{}" data-state="{}">{}</span>',
        f"{seconds:.1f}",
        "paused" if round.paused_at else "running",
        f"{'+' if ceil(seconds) < 0 else ''}{minutes}:{rest:02}",
    )


@register.simple_tag(takes_context=True)
def tab(context: dict[str, Any], name: str, label: str, *also: str) -> str:
    """Link to a page of the event, marked as current on that page and those in `also`."""
    here = context["request"].resolver_match.url_name in (name, *also)
    url = reverse(f"tournaments:{name}", args=[context["event"].pk])
    link = '<a href="{}" aria-current="page">{}</a>' if here else '<a href="{}">{}</a>'
    return format_html(link, url, label)


@register.filter
def score_at(score: Score | None, pairing: Pairing) -> str:
    """Describe a score in words, with this table's names."""
    return describe_score(score, [entry.name for entry in pairing.entries]) if score else ""


@register.filter
def entry_ids(pairing: Pairing | TableRow) -> str:
    """Name a table's players as a slip does. See `TableSeenForm`."""
    return ",".join(str(entry.pk) for entry in pairing.entries)


@register.filter
def outcome_for(table: TableRow, entry: Entry) -> str:
    """Return a text such as "Won 2–1", or "" while the table is playing."""
    if not table.table:
        return str(table)
    score, side = table.score, [each.pk for each in table.entries].index(entry.pk)
    if score is None:
        return ""
    verb = "Lost" if side not in score.leaders else "Drew" if score.winner is None else "Won"
    if score.forfeit:
        return f"{verb} by forfeit"
    return verb if len(score.wins) > 2 else f"{verb} {score_for_side(score, side)}"


@register.simple_tag
def report_options(table: TableRow, side: int) -> SafeString:
    """Draw the boxes that one side of a two-sided table may report."""
    return _report_options(1 if table.running_total else table.best_of, table.knockout, side)


@cache
def _report_options(best_of: int, knockout: bool, side: int) -> SafeString:
    groups: dict[str, list[tuple[str, str]]] = {"I won": [], "I lost": [], "We drew": []}
    for key, score in slip_boxes(2, best_of, draws=not knockout):
        if score.forfeit:
            continue
        group = {None: "We drew", side: "I won"}.get(score.winner, "I lost")
        label = str(score_for_side(score, side)) if any(score.wins) else "No game won"
        groups[group].append((key, "Agreed" if score == INTENTIONAL_DRAW else label))
    return render_to_string("tournaments/_report_options.html", {"groups": groups})


@register.simple_tag
def standing_cells(
    event: Event, standing: Standing, through: int | None, latest: int = 0
) -> SafeString:
    """Draw an entry's points, record and tiebreakers. Each figure leads to its arithmetic.

    `latest` is the last round that the standings count.
    """
    address = path_to("tournaments:tiebreakers", event.pk, standing.entry)
    link = f'<td class="number"><a class="figure" href="{address}?after={through or ""}#'
    record = "–".join(map(str, standing.record))
    cells = [
        f'{link}points" data-working><b>{standing.points}</b></a></td>',
        f'<td class="number wide-only nowrap">{record}</td>',
    ]
    keys = [key for key in event.tiebreaker_keys if key in _CRITERIA]
    if keys and standing.kept_from and standing.kept_from < latest:
        # Its tiebreakers move on with its opponents' results, and no longer explain its place.
        wide = link.replace("<td", f'<td colspan="{len(keys)}"')
        cells.append(f'{wide}points" data-working>as after round {standing.kept_from}</a></td>')
    else:
        cells += (
            f'{link}{key}" data-working>{tiebreaker_figure(standing, key)}</a></td>' for key in keys
        )
    return SafeString("".join(cells))  # It holds only numbers, and the hall's own words.


@register.filter
def lookup(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def tiebreaker_name(key: str) -> str:
    return _CRITERIA[key]


@register.filter
def tiebreaker_figure(standing: Standing, key: str, places: int = 1) -> str:
    if key == "h2h":
        return ", ".join(map(str, standing.h2h)) or "–"
    return percent(getattr(standing, key), places)


@register.filter
def exact_tiebreaker_figure(standing: Standing, key: str) -> str:
    return tiebreaker_figure(standing, key, 2)


@register.filter
def money(amount: Decimal, currency: str) -> str:
    """Format an amount with a symbol before it, or with letters after it: £5, or 12.50 kr."""
    figure = f"{amount:,.2f}".removesuffix(".00")
    return f"{figure}\u00a0{currency}" if currency[-1:].isalpha() else f"{currency}{figure}"


@register.inclusion_tag("tournaments/_titles_and_places.html")
def titles_and_places(player: Player) -> dict[str, object]:
    places = places_of(player)
    return {
        "player": player,
        "totals": totals_of(player),
        "titles": places.filter(champion=True)[:LATEST_PLACES],
        "places": places[:LATEST_PLACES],
        "latest": LATEST_PLACES,
    }
