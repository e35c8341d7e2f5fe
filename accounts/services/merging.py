"""Merges two players who turn out to be one person."""

from django.core.exceptions import ValidationError
from django.db.models import ProtectedError

from accounts import audit, hooks
from accounts.actors import Actor
from accounts.models import AuditEntry, Player, SecretLink
from accounts.permissions import Permission
from accounts.sentences import sentence
from accounts.services.links import find_link
from accounts.services.players import lock_history, lock_player
from accounts.services.roles import ensure_another_administrator
from hall.last_steps import atomic_with_last_steps


@atomic_with_last_steps()
def merge_players(kept_id: int, duplicate_id: int, *, by: Actor) -> Player:
    """Move all that the duplicate has to the kept player, and delete the duplicate."""
    by.require(Permission.MANAGE_PLAYERS, "merge players")
    kept, duplicate = _lock_both(kept_id, duplicate_id)
    if duplicate.user:
        if kept.is_guest:
            raise ValidationError(f"{duplicate} has a login, so keep them and merge {kept} in.")
        by.require(Permission.MANAGE_LOGINS, "merge two logins")
        if duplicate_id == by.player_id:
            raise ValidationError("That would delete the login that you are using.")
        ensure_another_administrator(duplicate)
    return _merge(kept, duplicate, by)


@atomic_with_last_steps()
def claim_by_link(secret: str, *, by: Actor) -> Player:
    """Add the history of the guest who owns this link to the actor's login."""
    return claim_guest(Actor.of(find_link(SecretLink.Kind.GUEST, secret).owner), by=by)


@atomic_with_last_steps()
def claim_guest(guest: Actor, *, by: Actor) -> Player:
    """Merge a guest into a login. The caller has checked the guest's link and the password."""
    own = by.require_login("claim a guest's history").player
    kept, duplicate = _lock_both(own.pk, guest.require_player("claim a guest's history").pk)
    if not duplicate.is_guest:
        raise ValidationError(f"{duplicate} has already been claimed.")
    return _merge(kept, duplicate, by)


def _lock_both(kept_id: int, duplicate_id: int) -> tuple[Player, Player]:
    if kept_id == duplicate_id:
        raise ValidationError("Choose two different players.")
    lock_history([kept_id, duplicate_id])
    # The rows are locked in order of id, so that opposite merges cannot deadlock.
    players = {pk: lock_player(pk) for pk in sorted((kept_id, duplicate_id))}
    for player in players.values():
        if player.banned:
            raise ValidationError(f"{player} is banned. Lift the ban before merging.")
    return players[kept_id], players[duplicate_id]


def _merge(kept: Player, duplicate: Player, by: Actor) -> Player:
    hooks.merge_begun(kept, duplicate)
    hooks.players_merged(kept, duplicate)
    AuditEntry.objects.filter(player=duplicate).update(player=kept)
    audit.entries(audit.subject_key(Player, duplicate.pk)).update(
        subject=audit.subject_key(Player, kept.pk)
    )
    if kept.is_guest:
        # The duplicate's phone stays signed in. A guest's link must never open a login, though.
        duplicate.links.update(player=kept)
    audit.record(kept, "merge", sentence("Merged {} into {}.", duplicate, kept), by=by)
    duplicate.mentions.update(player=kept)
    login = duplicate.user
    try:
        duplicate.delete()
    except ProtectedError as error:
        kinds = sorted({str(row._meta.verbose_name_plural) for row in error.protected_objects})
        raise ValidationError(f"{duplicate} has {', '.join(kinds)} that cannot move.") from error
    if login:
        login.delete()
    return kept
