from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from series.models import Series
from series.selectors.series import part_of
from series.selectors.standings import EventScore
from series.table import TIEBREAKERS

register = template.Library()
register.filter(part_of)


@register.filter
def points_in_words(series: Series) -> str:
    """Say what an event gives."""
    rules = series.rules()
    for_playing = f"{rules.for_playing} point{pluralize(rules.for_playing)} for playing"
    if rules.by_match_points:
        main = "Its match points, before any cut"
    elif points := rules.place_points:
        places = "1st place" if len(points) == 1 else f"1st to {ordinal(len(points))} place"
        main = f"{', '.join(map(str, points))} for {places}"
    else:
        return for_playing
    return f"{main}, and {for_playing}" if rules.for_playing else main


@register.filter
def ties_in_words(series: Series) -> str:
    order = ", then ".join(TIEBREAKERS[key] for key in series.tiebreaker_keys)
    return f"{order.capitalize()}. After that a rank is shared" if order else "A rank is shared"


@register.filter
def score_cells(scores: list[EventScore | None]) -> SafeString:
    """Draw a row's events here, since a template is slow over a thousand cells."""
    return format_html_join("", '<td class="number event">{}</td>', ([_cell(s)] for s in scores))


def _cell(score: EventScore | None) -> object:
    if score is None:
        return ""
    return score.points if score.counts else format_html("<s>{}</s>", score.points)
