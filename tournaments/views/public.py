from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tournaments.models import Event
from tournaments.selectors.events import with_sizes


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/index.html", {"events": with_sizes()})


def event(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    return render(request, "tournaments/index.html", {"events": [event]})
