from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actors import get_actor
from accounts.decorators import permission_required
from accounts.permissions import Permission
from feed import selectors
from feed.forms import WebhookForm
from feed.services import webhooks
from hall import steady
from hall.forms import errors_as_messages, errors_on_form
from tournaments.models import Event

for_administrators = permission_required(Permission.MANAGE_WEBHOOKS, "see the webhooks")


@never_cache
@for_administrators
def index(request: HttpRequest) -> HttpResponse:
    by, form = get_actor(request), WebhookForm(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            webhooks.add_webhook(**form.cleaned_data, by=by)
            messages.success(request, "The webhook is added. Send it a test.")
            return redirect("feed:webhooks")
    listed = list(selectors.webhooks_for(by))
    events = Event.objects.in_bulk([each.event_id for each in listed if each.event_id])
    rows = [
        {
            "webhook": each,
            "event": events.get(each.event_id),
            "waiting": selectors.waiting_for(each).count(),
            "retry_at": steady.to_wall(at) if (at := each.retry_at) and at > steady.now() else None,
        }
        for each in listed
    ]
    return render(request, "feed/webhooks.html", {"form": form, "rows": rows})


@require_safe
@for_administrators
def status(request: HttpRequest) -> HttpResponse:
    """Show which webhooks are failing, for the desk and the front page."""
    return render(
        request, "feed/_status.html", {"webhooks": selectors.webhooks_for(get_actor(request))}
    )


@require_POST
def test(request: HttpRequest, webhook_id: int) -> HttpResponse:
    with errors_as_messages(request):
        webhooks.send_test(webhook_id, by=get_actor(request))
    return redirect("feed:webhooks")


@require_POST
def pause(request: HttpRequest, webhook_id: int, paused: bool) -> HttpResponse:
    webhooks.pause_webhook(webhook_id, paused=paused, by=get_actor(request))
    return redirect("feed:webhooks")


@require_POST
def skip(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhooks.skip_waiting(webhook_id, by=get_actor(request))
    return redirect("feed:webhooks")


@require_POST
def remove(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhooks.remove_webhook(webhook_id, by=get_actor(request))
    messages.success(request, "The webhook is removed.")
    return redirect("feed:webhooks")
