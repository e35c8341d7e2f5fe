from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from tournaments.models import Event
from tournaments.views.pages import event_page


def broadcast_page(
    request: HttpRequest, event: Event, name: str, **context: Any
) -> TemplateResponse:
    """Return one of this app's templates as a page of the event."""
    response = event_page(request, event, name, **context)
    response.template_name = f"broadcast/{name}.html"
    return response
