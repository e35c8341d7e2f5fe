from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Length
from msgspec import json

from accounts.actors import Actor
from accounts.permissions import Permission
from cards import models
from cards.automation import LocatedCard, SetReport, build_set_report
from cards.catalog import StoredCatalog, image_url
from cards.differences import printing_cells
from cards.flavour import flavour_cells
from cards.storage import decode_card
from cards.vocabulary import cached_vocabulary
from files.names import normalize_name
from games.core.cards import CardData, CardT, PrintingKind
from games.core.decks import FormatRules
from games.core.game import AnyGame, Game
from games.registry import get_game
from hall.revisions import revision_of


def catalog(game: Game[CardT], as_of: datetime | None = None) -> StoredCatalog[CardT]:
    return StoredCatalog(game, as_of)


def formats(game: AnyGame, *, retired: bool = False, keeping: str = "") -> list[FormatRules]:
    """Return the built-in formats, as edited, and then the hall's own. The first is the default.

    `keeping` is the key of a deck's or an event's format, which it keeps even if that is retired.
    """
    if game.deck_rules is None:
        return []
    stored = models.Format.objects.filter(game=game.key).prefetch_related(
        "sets", Prefetch("limits", models.CardLimit.objects.select_related("card"))
    )
    offered = stored if retired else stored.filter(Q(retired=False) | Q(key=keeping))
    built_in = {format.key: format for format in game.deck_rules.formats}
    return list((built_in | {row.key: _format(row) for row in offered}).values())


def get_format(game: AnyGame, key: str = "", as_of: datetime | None = None) -> FormatRules:
    """Return the format with this key or name, or the default for "". Raise ValidationError."""
    for format in sorted(formats(game, retired=True), key=lambda each: each.key != key):
        if normalize_name(key) in ("", format.key, normalize_name(format.name)):
            return _format_as_of(game, format, as_of) if as_of else format
    known = formats(game)
    if not known:
        raise ValidationError(f"{game.name} is played without decks, so it has no formats.")
    keys = ", ".join(format.key for format in known)
    raise ValidationError(f'{game.name} has no format "{key}". Its formats are: {keys}.')


def _format_as_of(game: AnyGame, format: FormatRules, as_of: datetime) -> FormatRules:
    ended = models.FormatVersion.objects.filter(game=game.key, key=format.key, ended_at__gt=as_of)
    then = ended.order_by("pk").first()
    return json.decode(then.rules, type=FormatRules) if then else format


def format_history(game: AnyGame) -> dict[str, list[models.FormatVersion]]:
    """Return each format's changes by its key, the newest first."""
    found = defaultdict(list)
    for version in (
        models.FormatVersion.objects.filter(game=game.key).defer("rules").order_by("-pk")
    ):
        if version.differences or version.remark:
            found[version.key].append(version)
    return found


def visible_sets(to: Actor) -> QuerySet[models.CardSet]:
    """Return the sets that the actor may see. Only card editors see drafts."""
    sets = models.CardSet.objects.live()
    return sets if to.has_perm(Permission.EDIT_CARDS) else sets.exclude(released_at=None)


def with_sizes(sets: QuerySet[models.CardSet]) -> QuerySet[models.CardSet]:
    size = Count("printings", filter=Q(printings__removed_at=None))
    return sets.annotate(size=size).order_by("game", "code")


class PrintedCard(NamedTuple):
    """A printing with its card's current wording."""

    game: AnyGame
    printing: models.Printing
    card: CardData

    @property
    def image(self) -> str:
        return image_url(self.printing.image)

    @property
    def cells(self) -> dict[str, str]:
        """The printing as a row of its game's sheet."""
        own = printing_cells(self.printing.as_value()) | flavour_cells(self.printing.flavour)
        return self.game.schema.write(self.card) | own

    @property
    def editable_values(self) -> dict[str, str]:
        return self.cells | {"image": self.image}

    @property
    def stamp(self) -> str:
        """The revision of what an editor sees, by which a stale edit is refused."""
        return revision_of(self.editable_values)


def contents_of(card_set: models.CardSet, part: slice = slice(None)) -> list[PrintedCard]:
    """Return the set's printings, ordered by number and then name."""
    return _contents(get_game(card_set.game), card_set.printings.live(), part)


def report_of(card_set: models.CardSet) -> SetReport:
    game, printings = get_game(card_set.game), card_set.printings.live()
    count = printings.values("key").distinct().count()
    first: dict[str, LocatedCard] = {}
    for _, printing, card in _contents(game, printings.exclude(card__manual=False)):
        first.setdefault(printing.key, LocatedCard(card, printing.pk, printing.card_id))
    if not any(each.card.manual for each in first.values()):
        return SetReport(count)
    return build_set_report(game, count, first.values(), cached_vocabulary(game, card_set))


def _contents(
    game: AnyGame, printings: QuerySet[Any], part: slice = slice(None)
) -> list[PrintedCard]:
    present = models.CardVersion.objects.filter(card=OuterRef("card"), ended_at=None)
    printings = printings.annotate(data=Subquery(present.values("data")))
    ordered = printings.order_by(Length("number"), "number", "key", "pk")
    return [PrintedCard(game, p, decode_card(game, p.draft or p.data)) for p in ordered[part]]


def get_printed_card(printing: models.Printing) -> PrintedCard:
    game = get_game(printing.set.game)
    versions = models.CardVersion.objects.filter(card=printing.card_id, ended_at=None)
    return PrintedCard(game, printing, decode_card(game, printing.draft or versions.get().data))


def named_limits(
    game: AnyGame, of: Sequence[FormatRules]
) -> dict[str, list[tuple[models.Card, int]]]:
    """Return each format's banned and limited cards with their limits, by format key."""
    keys = {key for format in of for key in format.limits}
    cards = list(models.Card.objects.filter(game=game.key, key__in=keys).order_by("key"))
    return {f.key: [(c, f.limits[c.key]) for c in cards if c.key in f.limits] for f in of}


def format_values(game: AnyGame) -> dict[str, dict[str, Any]]:
    """Return what an editor sets of each format that is offered, by its key."""
    offered = formats(game)
    limits = named_limits(game, offered)
    return {
        format.key: {
            "name": format.name,
            "kinds": [kind.value for kind in PrintingKind if kind in format.kinds],
            "sets": None if format.sets is None else sorted(format.sets),
            "limits": {card.name: copies for card, copies in limits[format.key]},
            "promos_in_total": format.promos_in_total,
        }
        for format in offered
    }


def set_values(card_set: models.CardSet) -> dict[str, str]:
    return {"code": card_set.code, "name": card_set.name}


def _format(row: models.Format) -> FormatRules:
    sets = frozenset(each.code for each in row.sets.all() if each.removed_at is None)
    return FormatRules(
        key=row.key,
        name=row.name,
        kinds=frozenset(map(PrintingKind, row.kinds)),
        sets=None if row.every_set else sets,
        limits={limit.card.key: limit.copies for limit in row.limits.all()},
        promos_in_total=row.promos_in_total,
    )
