from django import template

from lab.selectors import win_rate_of

register = template.Library()
register.filter("headline", win_rate_of)


@register.filter
def points(difference: float | None) -> str:
    """Format a difference of two shares as signed percentage points."""
    if not isinstance(difference, int | float):
        return "–"
    return f"{100 * difference:+z.1f}".replace("-", "−")
