"""Players by name."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import MAX_NAME_LENGTH, Player
from files.names import fold, tidy


def clean_name(name: str) -> str:
    name = tidy(name)
    if not fold(name):
        raise ValidationError("A player needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(f'"{name[:20]}…" is over {MAX_NAME_LENGTH} characters long.')
    if any(ord(character) < 32 for character in name):
        raise ValidationError("A name cannot hold control characters.")
    return name


@transaction.atomic
def players_named(names: Iterable[str]) -> list[Player]:
    """The player of each name, in order. A name that is new here becomes a guest.

    It checks no role: the service that seats or enters these players does that.
    """
    cleaned = [clean_name(name) for name in names]
    first_spelling = {fold(name): name for name in reversed(cleaned)}
    guests = [Player(name=name, key=key) for key, name in sorted(first_spelling.items())]
    Player.objects.bulk_create(guests, ignore_conflicts=True)
    found = Player.objects.select_related("user").in_bulk(list(first_spelling), field_name="key")
    return [found[fold(name)] for name in cleaned]
