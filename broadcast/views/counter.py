"""The plain counter of a featured table, which sends its taps to the hall."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.actors import get_actor
from broadcast.access import require_table_or_staff
from broadcast.forms import EndGameForm, GameForm, TapForm
from broadcast.selectors.totals import (
    counter_version,
    get_played_table,
    holders,
    starting_totals,
    tally_of,
    total_name,
)
from broadcast.services import counting
from broadcast.views.pages import broadcast_page
from hall.forms import clean_or_refuse
from hall.polling import live
from matches.selectors import get_match
from tournaments.views.decorators import button_view


@live(counter_version)
@require_safe
def page(request: HttpRequest, event_id: int, pairing_id: int) -> HttpResponse:
    pairing = get_played_table(event_id, pairing_id)
    event, match = pairing.round.event, get_match(pairing.require_match_id())
    require_table_or_staff(get_actor(request), event, match)
    tally = tally_of(match)
    return broadcast_page(
        request,
        event,
        "counter",
        pairing=pairing,
        sides=match.side_names,
        holders=holders(match),
        total=total_name(match),
        closed=counting.why_closed(pairing, match, tally),
        counted={"start": starting_totals(match), "totals": tally.totals, "winners": tally.winners},
    )


@button_view("me")
def tap(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    asked = clean_or_refuse(TapForm(request.POST))
    counting.count(get_played_table(event_id, pairing_id), **asked, by=get_actor(request))


@button_view("me")
def end_game(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    asked = clean_or_refuse(EndGameForm(request.POST))
    counting.end_game(get_played_table(event_id, pairing_id), **asked, by=get_actor(request))


@button_view("me")
def reopen_game(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    asked = clean_or_refuse(GameForm(request.POST))
    counting.reopen_game(get_played_table(event_id, pairing_id), **asked, by=get_actor(request))
