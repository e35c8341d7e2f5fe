"""The administrator's page for realm settings, granting boosters and checking the ledger."""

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
from realms.registry import get_realm
from realms.selectors.collection import ledger_imbalances
from realms.selectors.play import realm_settings
from realms.services.collection import grant_boosters
from realms.services.lobby import can_require_level, can_require_owned, update_realm


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    actor.require(Permission.MANAGE_ONLINE_PLAY, "manage online play")
    form = forms.GrantForm(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            data = form.cleaned_data
            names, set_id, count = data["players"], data["set"], data["count"]
            entry = grant_boosters(names, set_id, count, key=data["key"], by=actor)
            transfers = list(entry.transfers.select_related("taker", "item"))
            names = ", ".join(str(transfer.taker) for transfer in transfers)
            messages.success(request, f"Granted {transfers[0]} to {names}.")
            return redirect("realms:manage")
    rows = [
        (game, realm, realm_settings(game, realm), can_require_level(game, realm))
        for game in all_games()
        for realm in game.realms
        if can_require_owned(game, realm)
    ]
    context = {"form": form, "rows": rows, "imbalances": ledger_imbalances()}
    return render(request, "realms/manage.html", context)


@require_POST
def save_realm_settings(request: HttpRequest, game: AnyGame, key: str) -> HttpResponse:
    with errors_as_messages(request):
        realm, data = get_realm(game, key), clean_or_refuse(forms.RealmSettingsForm(request.POST))
        update_realm(game, realm, **data, by=get_actor(request))
        messages.success(request, f"Saved the settings of {game.name} {realm.name}.")
    return redirect("realms:manage")
