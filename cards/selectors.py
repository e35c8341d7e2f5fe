"""Reading cards, sets and formats."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import Count, Prefetch, Q, QuerySet

from accounts.actors import Actor
from accounts.models import Role
from cards import models
from cards.catalog import Entry, StoredCatalog
from files.names import fold
from games.core.cards import CardT, PrintingKind
from games.core.decks import Format
from games.core.game import AnyGame, Game

__all__ = ["Entry", "StoredCatalog", "catalog", "formats", "get_format", "visible_sets"]


def catalog(game: Game[CardT], as_of: datetime | None = None) -> StoredCatalog[CardT]:
    return StoredCatalog(game, as_of)


def formats(game: AnyGame) -> list[Format]:
    """The game's own, with the hall's changes, and then the hall's. The first is the default."""
    if game.deck_rules is None:
        return []
    stored = models.Format.objects.filter(game=game.key).prefetch_related(
        "sets", Prefetch("limits", models.Limit.objects.select_related("card"))
    )
    built_in = {format.key: format for format in game.deck_rules.formats}
    return list((built_in | {row.key: _format(row) for row in stored}).values())


def get_format(game: AnyGame, key: str = "") -> Format:
    """By key or name; blank is the default. Raises ValidationError, naming those that exist."""
    known = formats(game)
    for format in known:
        if fold(key) in ("", format.key, fold(format.name)):
            return format
    if not known:
        raise ValidationError(f"{game.name} is played without decks, so it has no formats.")
    keys = ", ".join(format.key for format in known)
    raise ValidationError(f'{game.name} has no format "{key}". Its formats are: {keys}.')


def visible_sets(to: Actor) -> QuerySet[models.CardSet]:
    """Drafts are for card editors alone."""
    sets = models.CardSet.objects.live()
    return sets if to.has(Role.CARD_EDITOR) else sets.exclude(released_at=None)


def with_sizes(sets: QuerySet[models.CardSet]) -> QuerySet[models.CardSet]:
    size = Count("printings", filter=Q(printings__removed_at=None))
    return sets.annotate(size=size).order_by("game", "code")


def _format(row: models.Format) -> Format:
    return Format(
        key=row.key,
        name=row.name,
        kinds=frozenset(map(PrintingKind, row.kinds)),
        sets=None if row.every_set else frozenset(each.code for each in row.sets.all()),
        limits={limit.card.key: limit.copies for limit in row.limits.all()},
        promos_in_total=row.promos_in_total,
    )
