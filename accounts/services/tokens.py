from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Token, User
from accounts.permissions import Permission
from accounts.secrets import digest, new_secret
from accounts.sentences import sentence
from accounts.services.players import lock_player
from files.names import clean_text
from hall import steady

MAX_TOKENS = 50
MAX_LABEL_LENGTH = 60
LONGEST_LIFETIME = timedelta(days=3653)


@transaction.atomic
def create_token(
    label: str,
    *,
    by: Actor,
    read_only: bool = False,
    event_id: int | None = None,
    lifetime: timedelta | None = None,
) -> tuple[Token, str]:
    """Return a new token and its secret, which cannot be shown again."""
    user = by.require_login("make an API token")
    if by.by_limited_token:
        raise PermissionDenied("A limited token cannot make another.")
    if lifetime is not None and not timedelta() < lifetime <= LONGEST_LIFETIME:
        raise ValidationError(
            {"expires_at": "Give a time that is still to come, within ten years."}
        )
    player, label = lock_player(user.player.pk), clean_text(label)
    if not User.objects.filter(pk=user.pk, password=user.password).exists():
        # The password changed while this request waited, and that ends all it had let in.
        raise PermissionDenied("The password has changed. Sign in again.")
    if not 0 < len(label) <= MAX_LABEL_LENGTH:
        raise ValidationError({"label": f"Give a label of up to {MAX_LABEL_LENGTH} characters."})
    if user.tokens.count() >= MAX_TOKENS:
        raise ValidationError(f"You have {MAX_TOKENS} tokens, the limit. Revoke one first.")
    secret = new_secret()
    token = user.tokens.create(
        label=label,
        digest=digest(secret),
        read_only=read_only,
        event_id=event_id,
        expires_at=steady.now() + lifetime if lifetime else None,
    )
    audit.record(player, "token", sentence('{} made the token "{}".', player, label), by=by)
    return token, secret


@transaction.atomic
def revoke_token(token_id: int, *, by: Actor) -> None:
    """Revoke one of the actor's tokens. An administrator may revoke anyone's."""
    user = by.require_login("revoke an API token")
    tokens = Token.objects.all() if by.has_perm(Permission.MANAGE_LOGINS) else user.tokens.all()
    token = tokens.select_for_update().get(pk=token_id)
    owner = token.user.player
    audit.record(owner, "token", sentence('Revoked the token "{}" of {}.', token, owner), by=by)
    token.delete()
