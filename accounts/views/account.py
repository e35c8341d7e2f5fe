"""The pages of a player's own account."""

import json

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import forms
from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from accounts.services import passwords, privacy
from accounts.services.tokens import create_token, revoke_token
from hall import steady
from hall.forms import errors_on_form
from hall.http import file_response
from tournaments.models import Event


def account(request: HttpRequest) -> HttpResponse:
    player = get_actor(request).player
    if player is None:
        return redirect_to_login(request.path)
    return render(request, "accounts/account.html", {"player": player})


@login_required
@sensitive_post_parameters()
def password(request: HttpRequest) -> HttpResponse:
    form = forms.PasswordForm(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            user = passwords.change_password(**form.cleaned_data, by=get_actor(request))
            update_session_auth_hash(request, user)
            done = "Your password is changed. Other devices are signed out, and tokens revoked."
            messages.success(request, done)
            return redirect("accounts:account")
    return render(request, "accounts/change.html", {"form": form, "what": "password"})


@login_required
@sensitive_post_parameters()
def email(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    initial = {"email": actor.require_login("change an email address").email}
    form = forms.EmailForm(request.POST or None, initial=initial)
    if form.is_valid():
        with errors_on_form(request, form):
            passwords.change_email(**form.cleaned_data, by=actor)
            messages.success(request, "Your email address is changed.")
            return redirect("accounts:account")
    return render(request, "accounts/change.html", {"form": form, "what": "email address"})


@never_cache
def export(request: HttpRequest, player_id: int) -> HttpResponse:
    limit_slow_request(request)
    data = privacy.export_player(player_id, by=get_actor(request))
    text = json.dumps(data, indent=2, cls=DjangoJSONEncoder)
    return file_response(text, f"mythhall-player-{player_id}.json", "application/json")


@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    if actor.player is None:
        return redirect_to_login(request.path)
    form_class = forms.GuestDeletionForm if actor.player.is_guest else forms.DeletionForm
    form = form_class(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            privacy.delete_own_account(**form.cleaned_data, by=actor)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    events = Event.objects.exclude(status=Event.Status.FINISHED).values_list("pk", "name")
    form, secret = forms.TokenForm(request.POST or None, events), ""
    if form.is_valid():
        with errors_on_form(request, form):
            _, secret = create_token(**form.cleaned_data, by=actor)
            form = forms.TokenForm(None, events)
    own = actor.require_login("have API tokens").tokens.order_by("-pk")
    held_to = Event.objects.in_bulk([token.event_id for token in own if token.event_id])
    rows = [
        (token, held_to.get(token.event_id), token.expires_at and steady.to_wall(token.expires_at))
        for token in own
    ]
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": rows})


@require_POST
def token_revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(token_id, by=get_actor(request))
    messages.success(request, "The token is revoked.")
    return redirect("accounts:tokens")
