"""Who is asking. Every service takes an actor as `by`, and checks it."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Player, Role, User

#: Where the session of a guest who followed their secret link keeps that link's hash.
#: Revoking the link therefore ends the session too.
GUEST_SESSION_KEY = "guest"


@dataclass(frozen=True)
class Actor:
    player: Player | None = None
    roles: frozenset[str] = frozenset()

    @classmethod
    def of(cls, player: Player) -> "Actor":
        if player.banned:
            return SPECTATOR
        user = player.user
        if user is None:
            return cls(player, frozenset({Role.PLAYER}))
        return cls(player, frozenset(user.roles)) if user.is_active else SPECTATOR

    @property
    def name(self) -> str:
        return self.player.name if self.player else "The hall"

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    @property
    def can(self) -> dict[str, bool]:
        """For templates: `{% if actor.can.organiser %}`."""
        return {role: self.has(role) for role in Role}

    def has(self, role: Role) -> bool:
        """An administrator has every role."""
        return role in self.roles or Role.ADMINISTRATOR in self.roles

    def require(self, role: Role, to: str) -> None:
        if not self.has(role):
            raise PermissionDenied(f"You need the {role.label.lower()} role to {to}.")

    def require_player(self, to: str) -> Player:
        if self.player is None:
            raise PermissionDenied(f"Sign in to {to}.")
        self.require(Role.PLAYER, to)
        return self.player

    def require_login(self, to: str) -> User:
        if self.player is None or self.player.user is None:
            raise PermissionDenied(f"Sign in with a login to {to}.")
        return self.player.user


SPECTATOR = Actor()
#: Commands and background tasks. Whoever can run those holds the database anyway.
SYSTEM = Actor(None, frozenset({Role.ADMINISTRATOR}))


def get_actor(request: HttpRequest) -> Actor:
    """The actor of a page's or the API's request."""
    if "_actor" not in vars(request):
        vars(request)["_actor"] = _find_actor(request)
    actor: Actor = vars(request)["_actor"]
    return actor


def actor_context(request: HttpRequest) -> dict[str, Any]:
    return {"actor": SimpleLazyObject(lambda: get_actor(request))}


def _find_actor(request: HttpRequest) -> Actor:
    if isinstance(request.user, User):
        return Actor.of(request.user.player)
    link = request.session.get(GUEST_SESSION_KEY)
    guest = Player.objects.filter(links__digest=link, user=None).first() if link else None
    return Actor.of(guest) if guest else SPECTATOR
