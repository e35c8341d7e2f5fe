from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import audit, hooks
from accounts.actors import Actor
from accounts.models import MAX_REASON_LENGTH, Player
from accounts.permissions import Permission, Role
from accounts.sentences import sentence
from accounts.services.players import lock_history, lock_player
from accounts.services.roles import ensure_another_administrator
from files.names import clean_text
from hall.last_steps import atomic_with_last_steps


@atomic_with_last_steps()
def ban_player(player_id: int, reason: str, *, by: Actor) -> Player:
    """Ban a player. Their sessions, tokens and links stop working, and their history stays."""
    player = _lock_bannable(player_id, by)
    reason = clean_text(reason)
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise ValidationError(
            {"reason": f"Give a reason, in up to {MAX_REASON_LENGTH} characters."}
        )
    if player_id == by.player_id:
        raise ValidationError("You cannot ban yourself.")
    if not player.banned:
        ensure_another_administrator(player)
        player.banned_at, player.ban_reason = timezone.now(), reason
        _save(player)
        audit.record(player, "ban", sentence("Banned {}: {}", player, reason), by=by)
        hooks.player_banned(player, by)
    return player


@transaction.atomic
def lift_ban(player_id: int, *, by: Actor) -> Player:
    player = _lock_bannable(player_id, by)
    if player.banned:
        player.banned_at, player.ban_reason = None, ""
        _save(player)
        audit.record(player, "ban", sentence("Lifted the ban on {}.", player), by=by)
    return player


def _lock_bannable(player_id: int, by: Actor) -> Player:
    by.require(Permission.MANAGE_PLAYERS, "ban a player or lift a ban")
    lock_history([player_id])
    player = lock_player(player_id)
    if player.user and set(player.user.roles) - {Role.PLAYER}:
        by.require(Permission.MANAGE_LOGINS, "ban one of the hall's staff or lift their ban")
    return player


def _save(player: Player) -> None:
    player.save(update_fields=["banned_at", "ban_reason"])
    if player.user:
        player.user.is_active = not player.banned
        player.user.save(update_fields=["is_active"])
