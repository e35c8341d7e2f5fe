from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.actors import get_actor
from accounts.models import Player
from hall.forms import valid_fields
from hall.http import get_page
from stories.forms import MatchesForm, OpponentsForm
from stories.played import matches_of
from stories.records import head_to_head
from stories.selectors import Filter, Story


@require_safe
def matches(request: HttpRequest, player_id: int) -> HttpResponse:
    """List a player's matches. With `opponent_id` this is the page of one head to head."""
    player, form = get_object_or_404(Player, pk=player_id), MatchesForm(request.GET)
    wanted = Filter.of(valid_fields(form))
    story = Story(player, wanted, by=get_actor(request))
    form.offer_decks(story.deck_names)
    page = get_page(request, story.matches, 30)
    context = {
        "player": player,
        "rival": wanted.opponent_id and get_object_or_404(Player, pk=wanted.opponent_id),
        "form": form,
        "is_filtered": wanted != Filter(opponent_id=wanted.opponent_id) or bool(form.errors),
        "story": story,
        "page": page,
        "rows": story.rows(list(page)),
    }
    return render(request, "stories/matches.html", context)


@require_safe
def opponents(request: HttpRequest, player_id: int) -> HttpResponse:
    player, form = get_object_or_404(Player, pk=player_id), OpponentsForm(request.GET)
    wanted = Filter.of(valid_fields(form))
    found = head_to_head(wanted.apply(matches_of(player)), wanted.opponent)
    context = {
        "player": player,
        "form": form,
        "is_filtered": wanted != Filter() or bool(form.errors),
        "page": get_page(request, found, 50),
    }
    return render(request, "stories/opponents.html", context)
