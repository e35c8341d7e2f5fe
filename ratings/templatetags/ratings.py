from typing import Any

from django import template

from matches.scores import Score
from ratings import selectors

register = template.Library()


@register.inclusion_tag("ratings/_changes.html")
def rating_changes(match_id: int, ladder: str, score: Score | None) -> dict[str, Any]:
    """Show how a match changed its players' ratings. While they are pending, it polls."""
    if not ladder or score is None or score.forfeit:
        return {}
    if selectors.rating_state(match_id) == selectors.PENDING:
        return {"match_id": match_id, "pending": selectors.PENDING}
    return {"calculations": selectors.calculations_of(match_id)}


@register.filter
def fixed(number: float, digits: int = 2) -> str:
    return f"{number:.{digits}f}"


@register.filter
def signed(number: float, digits: int = 1) -> str:
    """Format a number with a plus sign or a typographic minus."""
    return f"{number:+.{digits}f}".replace("-", "−")
