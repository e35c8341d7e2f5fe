from typing import Any

from django import template

from matches.models import Match
from ratings import selectors

register = template.Library()


@register.inclusion_tag("ratings/_changes.html")
def rating_changes(match: Match) -> dict[str, Any]:
    """What a match did to its players' ratings, each opening on its arithmetic.

    It fills itself in when the worker is done.
    """
    if not match.ladder or match.score is None or match.score.forfeit:
        return {}
    if selectors.is_pending(match):
        return {"match": match, "pending": True}
    return {"calculations": selectors.calculations_by_match([match.pk]).get(match.pk)}


@register.filter
def signed(number: float, digits: int = 1) -> str:
    """With its sign, and a true minus."""
    return f"{number:+.{digits}f}".replace("-", "−")
