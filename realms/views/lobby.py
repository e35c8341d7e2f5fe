"""Choosing a game, waiting for it, and leaving it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.actors import Actor, get_actor
from accounts.sessions import actor_or_new_guest
from games.core.game import AnyGame
from games.core.realms import Realm
from games.registry import all_games, get_game
from hall.forms import errors_as_messages, errors_on_form
from hall.http import HtmxRequest
from matches.models import Match
from ratings.models import Rating
from realms.deck_pool import ANY_PRESET, DeckChoice, DeckPool
from realms.forms import LobbyForm
from realms.models import Ticket
from realms.registry import get_realm, level_for_wins, levelling_realm, wins_for_level
from realms.selectors.play import current_match, open_invitations, queued_tickets, realm_settings
from realms.selectors.rankings import levelling_wins
from realms.services import invitations, practice, queue
from realms.services.leaving import leave_match


def _redirect_to_table(match: Match) -> HttpResponse:
    return redirect("matches:table", match.pk)


def _redirect_whole_page(request: HtmxRequest, url: str) -> HttpResponse:
    """Redirect the whole page, even if the request is an htmx poll."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HtmxRequest, game: AnyGame | None = None) -> HttpResponse:
    game, actor = game or all_games()[0], get_actor(request)
    form = LobbyForm(game, actor.player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on_form(request, form):
            return _start(request, game, form)
    return render(request, "realms/lobby.html", {"form": form, **_lobby_context(game, actor, form)})


@require_POST
def play_a_bot(request: HtmxRequest, game: AnyGame) -> HttpResponse:
    """Resume the player's unfinished game against a bot, or start a new one."""
    player = get_actor(request).player
    with errors_as_messages(request):
        unfinished = player and practice.unfinished_practice(player, game)
        return _redirect_to_table(unfinished or _play_bot(request, game, "random", ANY_PRESET))
    return redirect("realms:lobby", game)


@never_cache
@require_safe
def waiting(request: HtmxRequest, game: AnyGame) -> HttpResponse:
    actor = get_actor(request)
    ticket = queue.renew_ticket(by=actor)
    if ticket is None:
        current = current_match(actor.require_player("play online"))
        table = current and reverse("matches:table", args=[current.pk])
        return _redirect_whole_page(request, table or reverse("realms:lobby", args=[game]))
    if ticket.invitation:
        return _redirect_whole_page(request, ticket.invitation.get_absolute_url())
    game = get_game(ticket.game)
    queued = queued_tickets().filter(game=game.key, realm=ticket.realm)
    context = {
        "game": game,
        "realm": get_realm(game, ticket.realm),
        "ticket": ticket,
        "waiting": queue.queued_player(ticket),
        "others": queued.exclude(pk=ticket.pk).count(),
    }
    template = "realms/_waiting.html" if request.htmx else "realms/waiting.html"
    return render(request, template, context)


@require_POST
def stop_waiting(request: HtmxRequest, game: AnyGame) -> HttpResponse:
    queue.leave_queue(by=get_actor(request))
    # The waiting page redirects to the lobby, or to a match that was dealt a moment ago.
    return redirect("realms:waiting", game)


@require_POST
def leave(request: HtmxRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        return redirect("realms:lobby", leave_match(pk, by=get_actor(request)).game)
    return redirect("matches:table", pk)


def _start(request: HtmxRequest, game: AnyGame, form: LobbyForm) -> HttpResponse:
    """Start a bot game, join a queue or make an invitation, by which button was pressed."""
    by, buttons = get_actor(request), request.POST
    if "bot" in buttons:
        return _redirect_to_table(
            _play_bot(request, game, buttons["bot"], form.choice, form.bot_choice)
        )
    if "realm" in buttons:
        realm = get_realm(game, buttons["realm"])
        queue.join_queue(game, realm, ANY_PRESET if realm.deals_presets else form.choice, by=by)
        return redirect("realms:waiting", game)
    if "invite" not in buttons:
        raise ValidationError("Choose a realm, a friend or a bot to play.")
    seating = game.seatings[form.cleaned_data.get("seating") or 0]
    return redirect(
        invitations.invite(
            game,
            form.choice,
            seats=seating.seats,
            options=dict(seating.options),
            best_of=form.cleaned_data["best_of"] or 1,
            by=by,
        )
    )


def _play_bot(
    request: HtmxRequest,
    game: AnyGame,
    kind: str,
    choice: DeckChoice,
    bot_choice: DeckChoice = ANY_PRESET,
) -> Match:
    with facing_a_bot(request) as by:
        return practice.play_bot(game, kind, choice, bot_choice=bot_choice, by=by)


@contextmanager
def facing_a_bot(request: HttpRequest) -> Iterator[Actor]:
    """Yield the actor, who may be a new guest. Afterwards, tell them if they have left a queue."""
    with actor_or_new_guest(request) as by:
        was_queued = queued_tickets().filter(player=by.player).exists()
        yield by
    if was_queued:
        messages.info(request, "You have left the queue to play a bot.")


def _why_closed(game: AnyGame, realm: Realm, form: LobbyForm) -> str:
    """Return why the hall has no deck to deal in a ranked realm, or "" if it has one."""
    has_manual_preset = any(deck.deck_id is None for deck in form.unranked.values())
    if realm.ranked and (game.deck_rules is None or (realm.deals_presets and has_manual_preset)):
        try:
            DeckPool(game, realm).dealt_decks()
        except ValidationError as error:
            return " ".join(error.messages)
    return ""


def _lobby_context(game: AnyGame, actor: Actor, form: LobbyForm) -> dict[str, Any]:
    player = actor.player
    wins = levelling_wins(game, [player.pk])[player.pk] if player else 0
    level = level_for_wins(wins)
    ratings = {r.ladder: r for r in Rating.objects.filter(game=game.key, player=actor.player_id)}
    in_queues = queued_tickets().filter(game=game.key).order_by()
    waiting = dict(in_queues.values_list("realm").annotate(Count("pk")))
    return {
        "game": game,
        "games": all_games(),
        "realms": [
            (
                realm,
                realm_settings(game, realm),
                ratings.get(realm.ladder),
                waiting.get(realm.key),
                _why_closed(game, realm, form),
            )
            for realm in game.realms
        ],
        "own_unranked": [deck for deck in form.unranked.values() if deck.deck_id],
        "unranked_presets": [deck for deck in form.unranked.values() if not deck.deck_id],
        "levelling": levelling_realm(game),
        "level": level,
        "wins_to_go": wins_for_level(level + 1) - wins,
        "opponents": practice.OPPONENTS,
        "hosts": player and open_invitations().filter(host=player).exists(),
        "practice": player and practice.unfinished_practice(player, game),
        "ticket": player and Ticket.objects.filter(player=player).first(),
    }
