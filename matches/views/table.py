"""The live table. Its script fetches each position as HTML."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.actors import get_actor
from games.core.game import AnyGame
from games.core.notation import quote
from hall.art.addresses import card_art
from hall.forms import clean_or_refuse
from hall.polling import live
from matches import forms, hooks
from matches.access import get_seat, is_official
from matches.models import Match
from matches.outcomes import GameResult, running_totals
from matches.picker import card_choices, card_names
from matches.script_data import script_data
from matches.selectors import get_match, match_version, match_versions
from matches.services import answers, casual, games, play
from matches.services.endings import recorded_score, score_so_far
from matches.table import get_table


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_match(pk)
    if match.uploaded:
        return redirect(match)
    context = _context(request, match)
    context["panels"] = [name for name in hooks.table_panels(match) if name]
    return render(request, "matches/table.html", context)


@live(match_version, pushed=match_versions)
@require_safe
def position(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "matches/_table.html", _context(request, get_match(pk)))


@require_POST
def sit(request: HttpRequest, pk: int) -> HttpResponse:
    games.sit_down(pk, by=get_actor(request))
    return JsonResponse({})


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    games.start_game(
        pk, **clean_or_refuse(forms.StartGameForm(request.POST)), by=get_actor(request)
    )
    return JsonResponse({})


@require_POST
def move(request: HttpRequest, pk: int) -> HttpResponse:
    fields = clean_or_refuse(forms.MoveForm(request.POST))
    entered = play.enter_move(pk, fields.pop("line"), **fields, by=get_actor(request))
    return JsonResponse({"key": entered.key, "outcome": entered.outcome})


@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    answers.answer_requests(
        pk, **clean_or_refuse(forms.RequestAnswerForm(request.POST)), by=get_actor(request)
    )
    return JsonResponse({})


@require_safe
def why(request: HttpRequest, pk: int) -> HttpResponse:
    line = clean_or_refuse(forms.MoveLineForm(request.GET))["line"]
    play.try_line(get_match(pk), line, by=get_actor(request))
    return JsonResponse({})


@require_safe
def cards(request: HttpRequest, pk: int) -> HttpResponse:
    query, match = clean_or_refuse(forms.PickerForm(request.GET)), get_match(pk)
    if (game := match.current_game()) is None:
        raise Http404("No game is being played at this table.")
    choices = card_choices(get_actor(request), match, game, query["seat"], query["q"])
    listed = [_listed_card(match.definition, card) for card in choices.cards]
    offers = msgspec.to_builtins(choices.offers)
    return JsonResponse({"cards": listed, "offers": offers, "more": choices.more})


@require_safe
def names(request: HttpRequest, pk: int) -> HttpResponse:
    found = card_names(get_actor(request), get_match(pk))
    return JsonResponse({"cards": [(name, quote(name)) for name in found]})


def _listed_card(game: AnyGame, card: Any) -> dict[str, str]:
    face = game.schema.face(card)
    facts = {"text": card.text, "cost": face.cost, "stats": face.stats, "art": card_art(game, card)}
    return {"ref": quote(card.name), "name": card.name, **facts}


def _games_won(match: Match) -> list[tuple[str, int]]:
    return list(zip(match.side_names, score_so_far(match).wins, strict=True))


def _context(request: HttpRequest, match: Match) -> dict[str, Any]:
    actor, started = get_actor(request), match.all_games()
    game = next((each for each in reversed(started) if not each.set_aside), None)
    seat = get_seat(actor, match)
    table = get_table(actor, match, game, stable=True) if game else None
    official = is_official(actor, match)
    takes_part = bool(seat) or official
    played = started if match.best_of > 1 else []
    banners = list(filter(None, hooks.table_banners(actor, match)))
    backs = {position: back for each in banners for position, back in each.backs.items()}
    between_games = game is None or (game.finished and not recorded_score(match))
    return {
        "match": match,
        "seat": seat,
        "official": official,
        "table": table,
        "banners": banners,
        "backs": [backs.get(position, "") for position in game.order] if game else [],
        "takes_part": takes_part,
        "may_start": takes_part and between_games and not match.score,
        "awaited": games.sideboarding_seats(match) if seat and seat.ready else [],
        "may_choose_rating": seat and casual.rating_is_open(match),
        "games": played,
        "games_won": _games_won(match) if game and between_games else [],
        "running_totals": running_totals(
            [GameResult((), g.points) for g in played if g.finished and not g.set_aside],
            len(match.sides),
        ),
        "data": script_data(match, seat, table),
    }
