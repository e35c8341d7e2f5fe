"""A game's replay, its comments and its record."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from accounts.actors import get_actor
from hall.forms import errors_on_form, valid_fields
from hall.http import file_response
from matches import hooks
from matches.access import is_official, may_delete
from matches.charts import build_chart
from matches.forms import CommentForm, ReplayForm
from matches.models import Comment, Move
from matches.motion import verdict_of
from matches.replay import CardsHidden, Replay, get_replay
from matches.services.replays import add_comment, delete_comment


@require_safe
def page(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    try:
        replay = _replay(request, pk, number)
    except CardsHidden as refusal:
        messages.warning(request, f"{refusal} This is the game as you may see it.")
        replay = get_replay(get_actor(request), pk, number, None)
    return _page(request, replay, _query(request).get("move"))


@require_safe
def frame(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    context = _frame(request, _replay(request, pk, number), _query(request).get("move"))
    return render(request, "matches/replay/_frame.html", context)


@require_safe
def download(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    replay = get_replay(get_actor(request), pk, number, "")
    filename = f"{replay.match.game}-{pk}-{number}.match"
    return file_response(replay.record(), filename, "text/plain; charset=utf-8")


@require_POST
def comment(request: HttpRequest, pk: int, number: int, move: int) -> HttpResponse:
    row = get_object_or_404(Move, game__match=pk, game__number=number, number=move)
    form = CommentForm(request.POST)
    if form.is_valid():
        with errors_on_form(request, form):
            added = add_comment(row, form.cleaned_data["text"], by=get_actor(request))
            return _back_to(request, row, f"#comment-{added.pk}")
    return _page(request, _replay(request, pk, number), move, form)


@require_POST
def remove_comment(request: HttpRequest, pk: int, number: int, comment_id: int) -> HttpResponse:
    row = get_object_or_404(Comment, pk=comment_id, move__game__match=pk, move__game__number=number)
    delete_comment(row, by=get_actor(request))
    return _back_to(request, row.move)


def _query(request: HttpRequest) -> dict[str, Any]:
    return valid_fields(ReplayForm(request.GET))


def _replay(request: HttpRequest, pk: int, number: int) -> Replay:
    return get_replay(get_actor(request), pk, number, _query(request).get("eyes"))


def _back_to(request: HttpRequest, move: Move, anchor: str = "") -> HttpResponse:
    eyes = _query(request).get("eyes")
    query = {"move": str(move.number)} | ({} if eyes is None else {"eyes": eyes})
    return redirect(f"{move.game.get_absolute_url()}?{urlencode(query)}{anchor}")


def _page(
    request: HttpRequest, replay: Replay, at: int | None, form: CommentForm | None = None
) -> HttpResponse:
    comments = Comment.objects.filter(move__game=replay.game)
    commented = set(comments.values_list("move__number", flat=True))
    history, points = replay.totals_history, replay.turning_points
    data = {"url": replay.game.get_absolute_url(), "turning_points": to_builtins(points)}
    context = _frame(request, replay, at) | {
        "form": form or CommentForm(),
        "chart": build_chart(history, points, commented),
        "data": data | to_builtins(history),
        "commented": commented,
        "offers": [name for name in hooks.replay_offers(replay.game) if name],
        "may_delete": may_delete(get_actor(request), replay.match),
        "games": replay.match.games.only("match", "number"),
    }
    return render(request, "matches/replay.html", context)


def _frame(request: HttpRequest, replay: Replay, at: int | None) -> dict[str, Any]:
    number = min(max(at or 0, 0), replay.last)
    (view, cues), entry = replay.frame(number), replay.entry(number)
    news = {
        "moves": cues,
        "own": [] if replay.seat is None else [replay.seat],
        "verdict": verdict_of(replay.match, replay.game, None) if number == replay.last else None,
        "silent": not entry.sentences,
    }
    return {
        "replay": replay,
        "match": replay.match,
        "game": replay.game,
        "move": replay.moves[number],
        "view": view,
        "entry": entry,
        "news": to_builtins(news),
        "comments": replay.moves[number].comments.select_related("author"),
        "official": is_official(get_actor(request), replay.match),
        "panels": [name for name in hooks.replay_panels(replay.match) if name],
    }
