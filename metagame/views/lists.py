from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.decorators import player_required
from decks.charts import charts_of
from decks.overview import DeckOverview
from hall.forms import clean_or_refuse
from metagame.forms import CopyForm
from metagame.selectors.lists import get_public_list
from metagame.services.copies import copy_list


def one_list(request: HttpRequest, list_id: int) -> HttpResponse:
    listed = get_public_list(list_id)
    event, version = listed.event, listed.registration.version
    overview = DeckOverview.as_played(version, event.format, event.started_at)
    context = {"listed": listed, "overview": overview, "charts": charts_of(overview)}
    return render(request, "metagame/list.html", context)


@require_POST
@player_required
def copy(request: HttpRequest, list_id: int) -> HttpResponse:
    to_lab = clean_or_refuse(CopyForm(request.POST))["lab"]
    deck = copy_list(list_id, by=get_actor(request))
    return redirect("lab:deck" if to_lab else "decks:builder", deck.pk)
