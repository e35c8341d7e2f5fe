"""The list of matches, and the ways to add one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from accounts.namesakes import ask_about_companions
from files.text import MAX_TEXT_BYTES
from games.core.game import AnyGame
from games.registry import all_games
from hall.forms import errors_on_form, valid_fields
from hall.http import get_page
from matches import selectors
from matches.forms import MatchFilterForm, NewMatchForm, RecordUploadForm
from matches.services.casual import start_casual_match
from matches.services.replays import upload_record

PAGE_SIZE = 30
#: The totals that the plain counter offers, with their starting values.
COUNTER_TOTALS = {"life": 35, "mana": 0, "stamina": 20, "gold": 10, "honor": 0}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = get_actor(request).player
    shown = valid_fields(MatchFilterForm(request.GET)).get("show", "")
    found = selectors.recorded_matches() if shown == "replays" else selectors.listed_matches()
    context = {
        "games": all_games(),
        "shown": shown,
        "page": get_page(request, found, PAGE_SIZE),
        "unfinished": selectors.unfinished_matches(player)[:5] if player else (),
        "opponents": selectors.recent_opponents(player, most=2) if player else (),
    }
    return render(request, "matches/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, game: AnyGame) -> HttpResponse:
    actor = get_actor(request)
    player = actor.require_player("start a match")
    form = NewMatchForm(game, player, request.POST if request.method == "POST" else None)
    questions = None
    if form.is_valid():
        questions = ask_about_companions(request.POST, form.arguments["others"], player)
        if questions.is_valid():
            with errors_on_form(request, form):
                match = start_casual_match(
                    game, by=actor, answers=questions.answers, **form.arguments
                )
                return redirect("matches:table", match.pk)
    return render(request, "matches/new.html", {"game": game, "form": form, "questions": questions})


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    actor.require_player("upload a match record")
    form = (
        RecordUploadForm(request.POST, request.FILES)
        if request.method == "POST"
        else RecordUploadForm()
    )
    if form.is_valid():
        with errors_on_form(request, form):
            limit_slow_request(request)
            file, text = form.cleaned_data["file"], form.cleaned_data["text"]
            match = upload_record(
                file.read(MAX_TEXT_BYTES + 1) if file else text.encode(), by=actor
            )
            return redirect("matches:replay", match.pk, 1)
    return render(request, "matches/upload.html", {"form": form})


@require_safe
def counter(request: HttpRequest) -> HttpResponse:
    return render(request, "matches/counter.html", {"totals": COUNTER_TOTALS})
