"""The page from which the staff run the stream, and its buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import get_actor
from accounts.addresses import public_url
from broadcast.forms import CameraForm, FeatureForm, LinkForm, MirrorForm
from broadcast.selectors.links import links_of
from broadcast.selectors.overlay import broadcast_of
from broadcast.services import features, links
from broadcast.views.pages import broadcast_page
from hall.forms import clean_or_refuse, errors_on_form
from hall.polling import live
from tournaments.access import reads_hidden_lists
from tournaments.models import Pairing
from tournaments.selectors.events import last_change
from tournaments.selectors.lookups import get_event
from tournaments.selectors.rounds import last_round
from tournaments.selectors.rows import table_rows
from tournaments.selectors.versions import lists_version
from tournaments.services.staleness import table_is_gone
from tournaments.views.decorators import button_view
from tournaments.views.pages import get_event_as_staff


@live(lists_version)
def page(request: HttpRequest, event_id: int) -> HttpResponse:
    event, by = get_event_as_staff(request, event_id), get_actor(request)
    seen, round, broadcast = last_change(event), last_round(event), broadcast_of(event)
    tables = [table for table in table_rows(round) if table.table] if round else []
    camera_table = broadcast.camera_table if broadcast else None
    sent = request.POST.get("form")
    camera = CameraForm(
        request.POST if sent == "camera" else None, initial={"camera_table": camera_table}
    )
    if camera.is_valid():
        with errors_on_form(request, camera):
            features.set_up_stream(event_id, **camera.cleaned_data, by=by)
            messages.success(request, "Saved. It holds for the next match that you feature.")
            return redirect("broadcast:stream", event_id)
    link_form, new_link = LinkForm(request.POST if sent == "link" else None, tables), None
    if link_form.is_valid():
        with errors_on_form(request, link_form):
            made = links.make_link(event_id, **link_form.cleaned_data, by=by)
            new_link = public_url(request, made.path)
    context: dict[str, Any] = {
        "round": round,
        "tables": [table for table in tables if not table.score and not table.featured],
        "feature": next((table for table in tables if table.featured), None),
        "camera_table": camera_table,
        "mirrored": broadcast and broadcast.mirrored,
        "at_camera": next((table for table in tables if table.table == camera_table), None),
        "camera": camera,
        "overlay_url": public_url(request, reverse("broadcast:overlay", args=[event_id])),
        "link_form": link_form,
        "new_link": new_link,
        "links": lambda: links_of(event),
        "may_make_links": lambda: reads_hidden_lists(by, event) and not event.finished,
    }
    return broadcast_page(request, event, "stream", seen=seen, **context)


@button_view("desk")
def feature(request: HttpRequest, event_id: int, pairing_id: int) -> str:
    asked, by = clean_or_refuse(FeatureForm(request.POST)), get_actor(request)
    pairing = _get_table(event_id, pairing_id)
    was = pairing.table
    displaced = features.feature_table(
        pairing.pk, by=by, move=not asked["stay"], seen=asked["seen"]
    )
    pairing.refresh_from_db()
    told = f"{pairing.names} is the feature match, at table {pairing.table}."
    if displaced:
        told += f" {displaced.names} moves to table {displaced.table}."
    if pairing.table != was and pairing.match_id:
        told += " Slips that are already printed for them have the old number."
    return told


@button_view("desk")
def unfeature(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    features.unfeature_table(_get_table(event_id, pairing_id).pk, by=get_actor(request))


@button_view("desk")
def mirror(request: HttpRequest, event_id: int) -> None:
    asked = clean_or_refuse(MirrorForm(request.POST))
    features.set_up_stream(get_event(event_id).pk, **asked, by=get_actor(request))


@button_view("desk")
def end_link(request: HttpRequest, event_id: int, link_id: int) -> str:
    links.end_link(get_event(event_id).pk, link_id, by=get_actor(request))
    return "The link has ended."


def _get_table(event_id: int, pairing_id: int) -> Pairing:
    if pairing := Pairing.objects.filter(round__event=event_id, pk=pairing_id).first():
        return pairing
    raise table_is_gone(get_event(event_id), None)
