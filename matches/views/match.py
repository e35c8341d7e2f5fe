"""A match's page: its result, its games, and its players' choices."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.actors import get_actor
from accounts.readers import read_field
from hall.forms import clean_or_refuse, errors_as_messages, errors_on_form
from hall.polling import live
from matches.access import (
    get_seat,
    is_official,
    may_delete,
    reads_hidden_cards,
    require_seat,
    sets_results,
)
from matches.agreement import agreeing_sides, was_never_asked
from matches.forms import (
    MatchScoreForm,
    RatingWishForm,
    ReopenGameForm,
    ResultSeenForm,
    ResultVersionForm,
    ShowCardsForm,
    SideboardForm,
)
from matches.scores import usual_scores
from matches.selectors import get_match, match_version
from matches.services import casual, games, reopening, replays, results


@live(match_version)
@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, pk)


@require_POST
def report(request: HttpRequest, pk: int) -> HttpResponse:
    form = MatchScoreForm(get_match(pk), request.POST)
    if form.is_valid():
        with errors_on_form(request, form):
            reason, by = form.cleaned_data["reason"], get_actor(request)
            results.report_result(pk, form.score, by=by, reason=reason, replaces=_seen(request))
            return redirect("matches:match", pk)
    return _page(request, pk, form)


@require_POST
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        results.confirm_result(
            pk, **clean_or_refuse(ResultVersionForm(request.POST)), by=get_actor(request)
        )
    return redirect("matches:match", pk)


@require_POST
def dispute(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        results.dispute_result(
            pk, **clean_or_refuse(ResultVersionForm(request.POST)), by=get_actor(request)
        )
    return redirect("matches:match", pk)


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        results.withdraw_result(pk, by=get_actor(request), replaces=_seen(request))
    return redirect("matches:match", pk)


@require_POST
def reopen(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    data = clean_or_refuse(ReopenGameForm(request.POST))
    with errors_as_messages(request):
        reopening.reopen_game(pk, number, **data, by=get_actor(request))
        return redirect("matches:table", pk)
    return redirect("matches:match", pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    replays.delete_upload(pk, by=get_actor(request))
    messages.success(request, "The record is deleted.")
    return redirect("matches:index")


@require_POST
def rating(request: HttpRequest, pk: int) -> HttpResponse:
    data = clean_or_refuse(RatingWishForm(request.POST))
    with errors_as_messages(request):
        casual.agree_to_rating(pk, data["wish"], by=get_actor(request))
    return redirect("matches:table" if data["at_table"] else "matches:match", pk)


@require_POST
def show_cards(request: HttpRequest, pk: int) -> HttpResponse:
    data = clean_or_refuse(ShowCardsForm(request.POST))
    service = replays.show_all_cards if data["everyone"] else replays.show_own_cards
    service(pk, data["show"], by=get_actor(request))
    return redirect("matches:match", pk)


@require_http_methods(["GET", "HEAD", "POST"])
def sideboard(request: HttpRequest, pk: int) -> HttpResponse:
    actor, match = get_actor(request), get_match(pk)
    seat = require_seat(actor, match, "change their deck")
    if seat.deck is None:
        raise Http404("You registered no deck for this match.")
    form = SideboardForm(seat, request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            games.use_sideboard(pk, form.counts, by=actor)
            return redirect("matches:table", pk)
    return render(request, "matches/sideboard.html", {"match": match, "form": form})


def _seen(request: HttpRequest) -> int | None:
    seen: int | None = clean_or_refuse(ResultSeenForm(request.POST))["seen"]
    return seen


def _page(request: HttpRequest, pk: int, form: MatchScoreForm | None = None) -> HttpResponse:
    actor, match = get_actor(request), get_match(pk)
    seat, scores_it = get_seat(actor, match), sets_results(actor, match)
    context = {
        "match": match,
        "seat": seat,
        "official": is_official(actor, match),
        "sets_results": scores_it,
        "may_report": not match.uploaded
        and (scores_it or (seat and match.takes_reports and not match.score)),
        "may_confirm": not match.disputed and seat.side not in agreeing_sides(match)
        if seat
        else scores_it,
        "may_delete": may_delete(actor, match),
        "may_dispute": seat and was_never_asked(match, seat),
        "may_choose_rating": seat and casual.rating_is_open(match),
        "scores": usual_scores(len(match.sides), match.best_of),
        "form": form or MatchScoreForm(match),
        "games": match.games.defer("setup", "snapshot"),
        "may_open_cards": reads_hidden_cards(actor, match),
        "versions": [
            (version, read_field(actor, version, "reason"))
            for version in match.results.select_related("reported_by")
        ],
    }
    return render(request, "matches/match.html", context)
