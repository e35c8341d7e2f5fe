"""The administrator's page: realms' terms, granting boosters, and whether the ledger balances."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.actors import get_actor
from accounts.permissions import Permission
from games.core.game import AnyGame
from games.registry import all_games
from hall.forms import clean_or_refuse, errors_as_messages, errors_on_form
from realms import forms
from realms.selectors.collection import imbalances
from realms.selectors.play import terms_of
from realms.services.collecting import grant_boosters
from realms.services.terms import may_demand_level, may_demand_owned, set_terms
from realms.terms import get_realm


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    actor.require(Permission.MANAGE_ONLINE_PLAY, "manage online play")
    form = forms.GrantForm(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            given = form.cleaned_data
            entry = grant_boosters(
                given["players"], given["set"], given["count"], key=given["key"], by=actor
            )
            transfers = list(entry.transfers.select_related("taker", "item"))
            names = ", ".join(str(transfer.taker) for transfer in transfers)
            messages.success(request, f"Granted {transfers[0]} to {names}.")
            return redirect("realms:manage")
    rows = [
        (game, realm, terms_of(game, realm), may_demand_level(game, realm))
        for game in all_games()
        for realm in game.realms
        if may_demand_owned(game, realm)
    ]
    context = {"form": form, "rows": rows, "imbalances": imbalances()}
    return render(request, "realms/manage.html", context)


@require_POST
def terms(request: HttpRequest, game: AnyGame, key: str) -> HttpResponse:
    with errors_as_messages(request):
        realm, given = get_realm(game, key), clean_or_refuse(forms.TermsForm(request.POST))
        set_terms(game, realm, **given, by=get_actor(request))
        messages.success(request, f"Saved the terms of {game.name} {realm.name}.")
    return redirect("realms:manage")
