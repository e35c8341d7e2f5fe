from typing import Any

from django import template

from matches.models import Match
from ratings import selectors

register = template.Library()


@register.inclusion_tag("ratings/_changes.html")
def rating_changes(match: Match) -> dict[str, Any]:
    """Show how a match changed its players' ratings. While they are pending, it polls."""
    if not match.ladder or match.score is None or match.score.forfeit:
        return {}
    if selectors.is_pending(match):
        return {"match": match, "pending": True}
    return {"calculations": selectors.calculations_by_match([match.pk]).get(match.pk)}


@register.filter
def signed(number: float, digits: int = 1) -> str:
    """Format a number with a plus sign or a typographic minus."""
    return f"{number:+.{digits}f}".replace("-", "−")
