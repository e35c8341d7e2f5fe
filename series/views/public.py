"""The pages of a series that are open to all."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from hall.http import file_response, get_page
from hall.polling import is_poll, live
from series.access import runs_series
from series.models import Series
from series.selectors import standings
from series.selectors.exports import export_table
from series.selectors.series import events_of, get_series, latest_event, series_with_counts
from series.table import TIEBREAKERS
from tournaments.models import Event

PAGE_SIZE = 100
#: How many of the latest events have a column in the table, and how many are listed beside it.
EVENT_COLUMNS, LISTED_EVENTS = 10, 5
#: The projector turns its pages too slowly for more.
PROJECTED_ROWS = 200


def series_page(
    request: HttpRequest, series: Series, name: str, **context: Any
) -> TemplateResponse:
    common = {
        "series": series,
        "latest": latest_event(series),
        "runs_series": runs_series(get_actor(request), series),
    }
    return TemplateResponse(request, f"series/{name}.html", common | context)


def index(request: HttpRequest) -> HttpResponse:
    page = get_page(request, series_with_counts(), 24)
    return render(request, "series/index.html", {"page": page})


def table(request: HttpRequest, series_id: int) -> HttpResponse:
    series, own_id = get_series(series_id), get_actor(request).player_id
    whole, counting = standings.shared_table(series), standings.counting_events(series)
    page, columns = get_page(request, whole, PAGE_SIZE), counting[-EVENT_COLUMNS:]
    scores = standings.scores_of(series, columns, [row for row, _ in page])
    coming = events_of(series).exclude(status=Event.Status.FINISHED).reverse()
    return series_page(
        request,
        series,
        "table",
        page=page,
        rows=[(*standing, own) for standing, own in zip(page, scores, strict=True)],
        columns=columns,
        played=len(counting),
        own=next((row for row, _ in whole if row.player == own_id), None),
        champions=standings.champions_of(series),
        coming=coming[:LISTED_EVENTS],
    )


def events(request: HttpRequest, series_id: int) -> HttpResponse:
    series = get_series(series_id)
    return series_page(request, series, "events", page=get_page(request, events_of(series), 24))


def player(request: HttpRequest, series_id: int, player_id: int) -> HttpResponse:
    """Show how one player's points add up."""
    series = get_series(series_id)
    whole, counting = standings.shared_table(series), standings.counting_events(series)
    at = next((n for n, (row, _) in enumerate(whole) if row.player == player_id), None)
    if at is None:
        raise Http404("That player is not in this table.")
    (own,) = standings.scores_of(series, counting, [whole[at].row])
    return series_page(
        request,
        series,
        "player",
        standing=whole[at],
        above=whole[at - 1] if at else None,
        tiebreaker=TIEBREAKERS.get(whole[at].row.behind_on),
        scores=[(event, score) for event, score in zip(counting, own, strict=True) if score],
    )


@live(standings.series_version)
def projector(request: HttpRequest, series_id: int) -> HttpResponse:
    series = get_series(series_id)
    return series_page(
        request,
        series,
        "_projected" if is_poll(request) else "projector",
        table=standings.shared_table(series)[:PROJECTED_ROWS],
        played=len(standings.counting_events(series)),
        champions=standings.champions_of(series),
    )


@require_safe
def export(request: HttpRequest, series_id: int) -> HttpResponse:
    series = get_series(series_id)
    limit_slow_request(request)
    name, content = export_table(series)
    return file_response(content, name, "text/csv; charset=utf-8")
