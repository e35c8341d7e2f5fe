from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.utils.html import format_html

from tournaments.models import DeckCheck, Event, JudgeCall, Penalty, StaffMember
from tournaments.templatetags.events import tab

register = template.Library()


@register.simple_tag
def waited(call: JudgeCall) -> str:
    """Show how long ago the call was made. `clock.js` then counts it up."""
    seconds = int(call.age.total_seconds())
    return format_html(
        '<span class="waited" role="timer" data-left="{}" data-state="running">{}</span>',
        -seconds,
        f"{seconds // 60}:{seconds % 60:02}",
    )


@register.simple_tag(takes_context=True)
def judging_tabs(context: dict[str, Any]) -> str:
    """Link to the judges' pages. An event that one person runs has no such tab until it is used."""
    event, page = context["event"], context["request"].resolver_match.url_name
    others = StaffMember.objects.filter(event=OuterRef("pk")).exclude(
        player=context["actor"].player
    )
    has_team, has_checks, has_penalties = Event.objects.values_list(
        Exists(others),
        Exists(DeckCheck.objects.filter(entry__event=OuterRef("pk"))),
        Exists(Penalty.objects.filter(entry__event=OuterRef("pk"))),
    ).get(pk=event.pk)
    pages, judging, penalties = ("judging", "deck_check"), "", ""
    if has_team or has_checks or event.announcement or page in pages:
        judging = tab(context, "judging", "Judging", *pages)
    if (has_penalties or page == "penalties") and context["is_judge"]():
        penalties = tab(context, "penalties", "Penalties")
    return format_html("{}{}", judging, penalties)
