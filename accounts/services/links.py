"""Creates and finds secret links. The services that call these functions check permission."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models import Player, SecretLink
from accounts.secrets import digest, new_secret

PASSWORD_LINK_LIFE = timedelta(hours=24)

_NOT_FOUND: dict[str, str] = {
    SecretLink.Kind.GUEST: (
        "This guest link is mistyped, or has been revoked or turned into a login. "
        "Sign in, or ask an organiser for a new link."
    ),
    SecretLink.Kind.PASSWORD: (
        "This link is mistyped, used or more than a day old. Ask for a new one."
    ),
    SecretLink.Kind.FIRST: "This link is mistyped, or the hall already has its administrator.",
}


def new_link(kind: SecretLink.Kind, player: Player | None = None) -> str:
    secret = new_secret()
    SecretLink.objects.create(kind=kind, player=player, digest=digest(secret))
    return secret


def find_link(kind: SecretLink.Kind, secret: str) -> SecretLink:
    links = SecretLink.objects.filter(kind=kind, digest=digest(secret), player__banned_at=None)
    if kind == SecretLink.Kind.PASSWORD:
        links = links.filter(created_at__gt=timezone.now() - PASSWORD_LINK_LIFE)
    if link := links.select_related("player__user").first():
        return link
    raise PermissionDenied(_NOT_FOUND[kind])


def link_owner(kind: SecretLink.Kind, secret: str) -> Player:
    player = find_link(kind, secret).player
    assert player is not None, "only the first administrator's link belongs to nobody"
    return player
