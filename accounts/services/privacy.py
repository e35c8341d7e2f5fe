"""Exports and deletes a player's personal data."""

from itertools import count

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from accounts import audit, hooks
from accounts.actors import SYSTEM, Actor
from accounts.models import AuditEntry, Player
from accounts.permissions import Permission
from accounts.readers import opponents_of
from accounts.selectors import first_unused_name
from accounts.sentences import sentence
from accounts.services.passwords import confirm_password
from accounts.services.players import lock_history, lock_player
from accounts.services.roles import ensure_another_administrator
from files.names import normalize_name
from hall.last_steps import atomic_with_last_steps


def export_player(player_id: int, *, by: Actor) -> dict[str, object]:
    """Return all that the hall holds about a player, except the hashes of secrets."""
    if by.player_id != player_id:
        by.require(Permission.MANAGE_LOGINS, "export another player's data")
    player = Player.objects.select_related("user").get(pk=player_id)
    if player_id in opponents_of(by):
        raise PermissionDenied(
            f"You and {player} are playing in one event or match, and this holds their decks. "
            "Wait until it is over, or ask another administrator."
        )
    if by.player_id != player_id:
        audit.record_reading(player, "Downloaded their data.", by=by)
    user = player.user
    own_changes = AuditEntry.objects.filter(player=player).order_by("pk")
    about_them = audit.entries(audit.subject_key(Player, player.pk)).exclude(player=player)
    data: dict[str, object] = {
        "exported_at": timezone.now(),
        "player": {"id": player.pk, "name": player.name, "since": player.created_at},
        "ban": {"at": player.banned_at, "reason": player.ban_reason} if player.banned else None,
        "login": user and {"email": user.email, "roles": user.roles, "last": user.last_login},
        "tokens": list(user.tokens.values("label", "created_at", "read_only", "event_id"))
        if user
        else [],
        "changes_made": list(own_changes.values("at", "action", "text")),
        "changes_by_staff": list(about_them.order_by("pk").values("at", "action", "text")),
    }
    for sections in hooks.player_exported(player):
        data |= sections
    return data


def delete_own_account(name: str, current: str = "", *, by: Actor) -> Player:
    """Delete the actor's account. They confirm with their name, and their password if any."""
    player = by.player or by.require_player("delete an account")
    if normalize_name(name) != player.key:
        raise ValidationError({"name": f'Type your name, "{player}", to confirm.'})
    if not player.is_guest:
        confirm_password(current, by=by, to="delete an account")
    return _erase(player.pk, by=SYSTEM, how="at their own hand")


def erase_player(player_id: int, *, by: Actor) -> Player:
    """Delete the account of a player who asks for that and cannot sign in."""
    by.require(Permission.MANAGE_LOGINS, "delete another player's account")
    if player_id == by.player_id:
        raise ValidationError("Delete your own account from its own page.")
    return _erase(player_id, by=by, how="for them")


@atomic_with_last_steps()
def _erase(player_id: int, *, by: Actor, how: str) -> Player:
    """Anonymise a player. The row stays, so that opponents keep their results and standings."""
    lock_history([player_id])
    player = lock_player(player_id)
    ensure_another_administrator(player)
    old_name, login = player.name, player.user
    names = (f"Former player {player.pk}{f'-{n}' if n else ''}" for n in count())
    player.name, player.user, player.ban_reason = first_unused_name(names), None, ""
    player.erased_at = timezone.now()
    player.save()
    player.links.all().delete()
    if login:
        login.delete()
    hooks.player_erased(player, old_name)
    hooks.player_renamed(player)

    # These entries also hold the reasons for bans, and the labels of tokens.
    audit.redact(audit.entries(audit.subject_key(Player, player.pk)), player)
    audit.update_name(player)
    audit.record(player, "erase", sentence("The account of {} was deleted {}.", player, how), by=by)
    return player
