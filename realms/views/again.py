"""Playing again, and playing on from a replay."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.sessions import actor_or_new_guest
from hall.forms import clean_or_refuse, errors_as_messages
from matches.models import Match
from matches.replay import get_replay
from realms.forms import PlayOnForm
from realms.services.continuing import play_on as start_playing_on
from realms.services.rematches import play_again


@require_POST
def again(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        started = play_again(pk, by=get_actor(request))
        if isinstance(started, Match):
            return redirect("matches:table", started.pk)
        return redirect(started)
    return redirect("matches:table", pk)


@require_POST
def play_on(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    fields = clean_or_refuse(PlayOnForm(request.POST))
    replay = get_replay(get_actor(request), pk, number, fields["eyes"])
    with errors_as_messages(request), actor_or_new_guest(request) as by:
        match = start_playing_on(replay, fields["move"], fields["seat"], by=by)
        return redirect("matches:table", match.pk)
    query = urlencode({"move": min(fields["move"], replay.last), "eyes": replay.eyes})
    return redirect(f"{replay.game.get_absolute_url()}?{query}")
