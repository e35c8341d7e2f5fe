"""The person who makes a request. Every service takes an `Actor` as `by`, and checks it."""

from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Player, SecretLink, Token, User
from accounts.permissions import Permission, role_with
from hall.hooks import Hook
from hall.prepared import prepared

#: The session key that holds the hash of a guest's link. Revoking the link ends the session.
GUEST_SESSION_KEY = "guest"
#: The session key that holds the hashes of passes, the latest first.
PASSES_SESSION_KEY = "passes"

_WITHIN_AN_EVENT = (Permission.PLAY, Permission.JUDGE, Permission.MANAGE_EVENTS)

#: Returns whether this request is one that the pass was made for.
admits_pass: Hook[[SecretLink, HttpRequest], bool] = Hook()


@dataclass(frozen=True)
class Actor:
    """A player with a login, a guest, a spectator or the hall itself."""

    player: Player | None = None
    is_system: bool = False
    #: The guest has shown only a pass, which does not open what they have outside its event.
    by_pass: bool = False
    #: The request has a token that is read-only, held to an event, or will expire.
    by_limited_token: bool = False
    #: That token is held to an event, and `accounts.token_routes` has found that this is it.
    held_to_event: bool = False

    @classmethod
    def of(cls, player: Player) -> "Actor":
        """Return the player's actor. A banned player is only a spectator."""
        is_locked_out = player.banned or (player.user and not player.user.is_active)
        return SPECTATOR if is_locked_out else cls(player)

    @property
    def name(self) -> str:
        return self.player.name if self.player else "The hall"

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    def has_perm(self, permission: Permission) -> bool:
        """Ask Django about a login. A guest may play, and nothing else."""
        if self.player is None:
            return self.is_system
        if self.held_to_event and permission not in _WITHIN_AN_EVENT:
            return False
        if self.player.user is None:
            return permission is Permission.PLAY
        return self.player.user.has_perm(f"accounts.{permission}")

    def require(self, permission: Permission, to: str) -> None:
        """Raise `PermissionDenied` without the permission. `to` ends the message's sentence."""
        if self.held_to_event and permission not in _WITHIN_AN_EVENT:
            raise PermissionDenied(f"A token that is held to one event may not {to}.")
        if not self.has_perm(permission):
            raise PermissionDenied(
                f"You need the {role_with(permission).label.lower()} role to {to}."
            )

    def require_player(self, to: str) -> Player:
        if self.player is None:
            raise PermissionDenied(f"Sign in to {to}.")
        self.require(Permission.PLAY, to)
        return self.player

    def require_login(self, to: str) -> User:
        if self.player is None or self.player.user is None:
            raise PermissionDenied(f"Sign in with a login to {to}.")
        return self.player.user


SPECTATOR = Actor()
#: Commands and background tasks have every permission: whoever runs them holds the database.
SYSTEM = Actor(is_system=True)


def get_actor(request: HttpRequest) -> Actor:
    """Return who makes the request. A pass counts only on the routes that admit it."""
    if isinstance(request.user, User):
        actor, token = Actor.of(request.user.player), getattr(request, "auth", None)
        if isinstance(token, Token) and token.is_limited:
            return replace(actor, by_limited_token=True, held_to_event=token.event_id is not None)
        return actor
    if not (digests := _held_digests(request)):
        return SPECTATOR
    # It is kept by link, because a guest may sign in as another during the request.
    actors: dict[tuple[str, ...], Actor] = request.META.setdefault("mythhall.guests", {})
    if digests not in actors:
        actors[digests] = _guest_actor(request)
    return actors[digests]


def held_links(request: HttpRequest) -> list[SecretLink]:
    """Return the passes that this browser holds, the latest first, and then its guest link."""
    return [link for digest in _held_digests(request) for link in _guest_link(digest)]


@prepared
def _guest_link(digest: str) -> QuerySet[SecretLink]:
    return SecretLink.objects.of_guests().filter(digest=digest)


def actor_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "actor": SimpleLazyObject(lambda: get_actor(request)),
        "held_links": SimpleLazyObject(lambda: held_links(request)),
    }


def _held_digests(request: HttpRequest) -> tuple[str, ...]:
    held = (*request.session.get(PASSES_SESSION_KEY, ()), request.session.get(GUEST_SESSION_KEY))
    return tuple(dict.fromkeys(filter(None, held)))


def _guest_actor(request: HttpRequest) -> Actor:
    links = held_links(request)
    guest = next((link.owner for link in links if link.kind == SecretLink.Kind.GUEST), None)
    for link in links:
        if link.kind == SecretLink.Kind.PASS and any(admits_pass(link, request)):
            return Actor(link.owner, by_pass=link.owner != guest)
    return Actor(guest)
