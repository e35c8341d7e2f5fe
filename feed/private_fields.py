"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.actors import Actor
from accounts.permissions import Permission
from accounts.readers import declare
from feed.models import Change, Webhook


def administrators(actor: Actor, webhook: Webhook) -> bool:
    return actor.has_perm(Permission.MANAGE_WEBHOOKS)


declare(Change, "entries", "score")
declare(
    Webhook, "kinds", "problem", url=administrators, secret=administrators, label=administrators
)
