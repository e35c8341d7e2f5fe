from django import template
from django.template.defaultfilters import date as format_date
from django.utils import timezone

from tournaments.models import Event
from tournaments.sharing.results import describe_event

register = template.Library()


@register.filter
def in_a_line(event: Event) -> str:
    """Describe an event for a link's preview. Live pages show it, so it makes no query."""
    when = format_date(timezone.localtime(event.starts_at), "D j M Y, H:i T")
    return f"{describe_event(event)} · {when} · {event.get_status_display()}"
