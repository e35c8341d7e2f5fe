"""An event into a file, and out of one."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from accounts.permissions import Permission
from games.registry import game_choices, get_game
from hall.forms import errors_on_form
from tournaments.models import Event
from tournaments.results import MAX_BYTES
from tournaments.selectors.exports import MEDIA_TYPES, export_event
from tournaments.selectors.rounds import join_names
from tournaments.services.imports import MAX_UPLOADED_MATCHES, import_event


class ImportForm(forms.Form):
    game = forms.ChoiceField(choices=game_choices)
    file = forms.FileField(
        label="A file of results",
        required=False,
        help_text="CSV, a workbook, or an exported event.",
    )
    text = forms.CharField(
        label="Or paste the rows",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    name = forms.CharField(
        label="The event's name", max_length=100, required=False, help_text="Blank: as the file's."
    )
    rated = forms.BooleanField(label="Count the results towards ratings", required=False)
    pair = forms.BooleanField(label="Pair the next round", required=False)

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not self.errors and sum(map(bool, given)) != 1:
            raise forms.ValidationError("Choose a file or paste the rows: one of the two.")


@login_required
def import_results(request: HttpRequest) -> HttpResponse:
    actor = get_actor(request)
    actor.require(Permission.CREATE_EVENTS, "import an event")
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        given, file = form.cleaned_data, form.cleaned_data["file"]
        with errors_on_form(request, form):
            limit_slow_request(request)
            imported = import_event(
                file.read(MAX_BYTES + 1) if file else given["text"].encode(),
                get_game(given["game"]),
                by=actor,
                name=given["name"],
                filename=file.name if file else "",
                rated=given["rated"],
                pair=given["pair"],
                most_matches=MAX_UPLOADED_MATCHES,
            )
            new = (
                f" New to the hall: {join_names(imported.newcomers)}." if imported.newcomers else ""
            )
            paired = f" {imported.preview} is ready to publish." if imported.preview else ""
            messages.success(request, f"Imported {imported.event}.{new}{paired}")
            if imported.warnings:
                messages.warning(request, join_names(imported.warnings, most=5))
            return redirect(imported.event)
    return render(request, "tournaments/import.html", {"form": form})


@require_safe
def export(request: HttpRequest, event_id: int, kind: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    if kind not in MEDIA_TYPES:
        raise Http404(f"An event exports as {' or '.join(MEDIA_TYPES)}.")
    limit_slow_request(request)
    name, content = export_event(event, kind, by=get_actor(request))
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=MEDIA_TYPES[kind], headers=headers)
