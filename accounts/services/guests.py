"""Guests, and the secret links by which they prove who they are."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from accounts import audit, limits
from accounts.actors import Actor
from accounts.models import Player, SecretLink
from accounts.permissions import Permission
from accounts.services.links import new_link
from accounts.services.players import lock_player, save_with_name


@dataclass(frozen=True)
class GuestPass:
    player: Player
    secret: str

    @property
    def path(self) -> str:
        return reverse("accounts:guest_link", args=[self.secret])


@transaction.atomic
def create_guest(name: str, *, address: str) -> GuestPass:
    """A stranger's own new guest. A name that is already known here is refused."""
    limits.NEWCOMERS.spend(address)
    player = save_with_name(Player(), name)
    audit.record(player, "guest", f"{player} came in as a guest.", by=Actor.of(player))
    return GuestPass(player, new_link(SecretLink.Kind.GUEST, player))


@transaction.atomic
def issue_guest_link(player_id: int, *, by: Actor) -> GuestPass:
    """One more link. Those before it stand until they are revoked."""
    player = _own_or_organised(player_id, by, "make another guest's link")
    if not player.is_guest:
        raise ValidationError(f"{player} has a login, and signs in with its password.")
    if player.banned:
        raise ValidationError(f"{player} is banned.")
    audit.record(player, "link", f"Made a guest link for {player}.", by=by)
    return GuestPass(player, new_link(SecretLink.Kind.GUEST, player))


@transaction.atomic
def revoke_guest_links(player_id: int, *, by: Actor) -> None:
    """Also signs out every browser that came in by one of them."""
    player = _own_or_organised(player_id, by, "revoke another guest's links")
    if player.links.filter(kind=SecretLink.Kind.GUEST).delete()[0]:
        audit.record(player, "link", f"Revoked the guest links of {player}.", by=by)


def _own_or_organised(player_id: int, by: Actor, to: str) -> Player:
    if by.player_id != player_id:
        by.require(Permission.MANAGE_PLAYERS, to)
    return lock_player(player_id)
