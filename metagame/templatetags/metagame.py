from typing import Any

from django import template
from django.conf import settings

from accounts.actors import get_actor
from games.core.game import AnyGame
from metagame.charts import lean
from metagame.selectors.cards import card_rows
from metagame.selectors.decks import own_record_with_card
from metagame.selectors.scope import Scope

register = template.Library()
register.filter(lean)


@register.filter
def whole_percent(share: float) -> str:
    """What was played at all has more than 0%."""
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


@register.inclusion_tag("metagame/_card_panel.html", takes_context=True)
def card_record(context: template.RequestContext, game: AnyGame, name: str) -> dict[str, Any]:
    """Show how the decks that hold a card have done."""
    own = own_record_with_card(get_actor(context.request), game, name)
    return {"game": game, "row": next(iter(card_rows(Scope(game), name)), None), "own": own}


@register.simple_tag
def lab_is_open() -> bool:
    return bool(settings.LAB_GAMES_A_DAY)
