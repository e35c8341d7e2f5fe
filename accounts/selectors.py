import re
from collections.abc import Iterable
from operator import attrgetter

from django.db.models import Q, QuerySet

from accounts.actors import Actor
from accounts.models import AuditEntry, Player, User
from accounts.permissions import Permission
from files.names import normalize_name, similar_names


def administrators() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_superuser=True)


#: The tabs of the People page.
_NUMBERED = re.compile(r"(.*) \([0-9]+\)")
PLAYER_KINDS = {
    "logins": Q(user__isnull=False),
    "guests": Q(user=None),
    "banned": Q(banned_at__isnull=False),
}


def people(query: str = "", kind: str = "", *, by: Actor) -> QuerySet[Player]:
    by.require(Permission.MANAGE_PLAYERS, "see the list of people")
    players = (
        Player.objects.select_related("user")
        .filter(PLAYER_KINDS.get(kind, Q()), erased_at=None)
        .prefetch_related("user__groups")
    )
    return players.filter(key__contains=normalize_name(query)) if query else players


def similar_player_names(player: Player) -> list[str]:
    """Return other players' names that may be another spelling of this player's."""
    others = Player.objects.exclude(pk=player.pk).filter(
        key__startswith=player.key[:1], erased_at=None
    )
    return similar_names(player.name, others.values_list("name", flat=True), limit=5)


def players_called(keys: Iterable[str]) -> dict[str, list[Player]]:
    """Return, for each normalized name, the player who has it and their numbered namesakes."""
    wanted, present = set(keys), Player.objects.filter(erased_at=None)
    found = {key: [each] for key, each in present.in_bulk(wanted, field_name="key").items()}
    for player in sorted(present.filter(key__endswith=")").order_by(), key=attrgetter("pk")):
        if (numbered := _NUMBERED.fullmatch(player.key)) and (key := numbered[1]) in wanted:
            found.setdefault(key, []).append(player)
    return found


def audit_log(query: str = "", *, by: Actor) -> QuerySet[AuditEntry]:
    by.require(Permission.READ_AUDIT_LOG, "read the hall's audit log")
    entries = AuditEntry.objects.select_related("player")
    if key := normalize_name(query):
        mentions = Q(text__folded_contains=key) | Q(action=key) | Q(subject=key)
        entries = entries.filter(mentions | Q(player__key=key))
    return entries


def first_unused_name(names: Iterable[str]) -> str:
    return next(n for n in names if not Player.objects.filter(key=normalize_name(n)).exists())
