from typing import Any

from django import template

from accounts.permissions import Permission
from feed.selectors import webhooks_for

register = template.Library()


@register.inclusion_tag("feed/_status.html", takes_context=True)
def webhook_status(context: template.Context) -> dict[str, Any]:
    """Tell an administrator of any webhook that is failing, and keep that current."""
    actor = context["actor"]
    return {"webhooks": webhooks_for(actor) if actor.has_perm(Permission.MANAGE_WEBHOOKS) else ()}
