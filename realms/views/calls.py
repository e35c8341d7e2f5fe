"""The bar that calls a player to their table, above every page. See static/js/calls.js."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from accounts.actors import get_actor, held_links
from hall.forms import valid_fields
from hall.polling import live
from matches.models import Match
from realms.forms import CallsQueryForm
from realms.selectors.calls import calls_for, calls_version


def calls_context(request: HttpRequest) -> dict[str, Any]:
    route = request.resolver_match
    table = route.kwargs["pk"] if route and route.view_name == "matches:table" else None
    return {"table_calls": SimpleLazyObject(lambda: _table_calls(request, table))}


@live(calls_version)
@require_safe
def calls(request: HttpRequest, player_id: int = 0) -> HttpResponse:
    """Return the bar for whoever asks. `player_id` only says whose version is checked."""
    table = valid_fields(CallsQueryForm(request.GET)).get("table")
    return render(request, "realms/_calls.html", {"table_calls": _table_calls(request, table)})


def _table_calls(request: HttpRequest, table: int | None) -> dict[str, Any]:
    """Return the calls of the browser's login, guest and passes, but for the table on show."""
    players = {get_actor(request).player_id, *(link.player_id for link in held_links(request))}
    found = [calls_for(pk) for pk in sorted(filter(None, players))]
    elsewhere = {pk for each in found for pk in each.match_ids} - {table}
    matches = Match.objects.filter(pk__in=elsewhere).prefetch_related("seats").order_by("pk")
    return {"polls": found, "matches": matches, "table": table or ""}
