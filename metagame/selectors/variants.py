"""The cards of public lists, and the lists by which each archetype is known."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, QuerySet, Window
from django.db.models.functions import RowNumber

from files.names import normalize_name
from metagame.grouping import REMEMBERED
from metagame.models import Archetype, Play, Variant
from metagame.naming import usual_keys
from tournaments.models import Registration

#: A version's `lines`, as they are stored.
Lines = Iterable[Mapping[str, Any]]


class MainDeck(NamedTuple):
    copies: dict[str, int]
    #: The spelling of each normalized name.
    names: dict[str, str]


class VariantRow(NamedTuple):
    variant: Variant
    #: The label, or the name of the latest such list.
    name: str
    entries: int
    #: The id of that list's registration.
    list_id: int | None
    #: Its cards that most of the archetype's lists do not have.
    unusual: list[str]


def main_deck(lines: Lines) -> MainDeck:
    copies, names = Counter[str](), {}
    for line in lines:
        if not line.get("sideboard"):
            key = normalize_name(line["name"])
            copies[key] += line["count"]
            names[key] = line["name"]
    return MainDeck(dict(copies), names)


def remembered_lists(
    game: str, only: Collection[int] | None = None
) -> dict[int, dict[int, MainDeck]]:
    """Return each archetype's latest public lists by their variants' ids, the oldest first."""
    public = Variant.objects.filter(game=game, kind=Variant.Kind.LIST, version__isnull=False)
    public = public if only is None else public.filter(archetype__in=only)
    age = Window(RowNumber(), partition_by=F("archetype"), order_by=F("pk").desc())
    latest = public.annotate(age=age).filter(age__lte=REMEMBERED).values("pk")
    rows = Variant.objects.filter(pk__in=latest).order_by("archetype_id", "pk")
    found: dict[int, dict[int, MainDeck]] = {}
    for archetype_id, pk, lines in rows.values_list("archetype", "pk", "version__lines"):
        found.setdefault(archetype_id, {})[pk] = main_deck(lines)
    return found


def variants_of(archetype: Archetype) -> QuerySet[Play, tuple[int, int, int]]:
    """Return rows for `described`: the public labels and then the lists, the most played first."""
    plays = Play.objects.filter(variant__archetype=archetype).values_list("variant")
    counted = plays.annotate(entries=Count("member", distinct=True), latest=Max("registration"))
    return counted.order_by("variant__kind", "-entries", "-variant_id")


def described(archetype: Archetype, rows: Iterable[tuple[int, int, int]]) -> list[VariantRow]:
    rows = list(rows)
    variants = Variant.objects.in_bulk([pk for pk, _, _ in rows])
    lists = Registration.objects.select_related("version").in_bulk([pk for *_, pk in rows if pk])
    remembered = list(
        remembered_lists(archetype.game, [archetype.pk]).get(archetype.pk, {}).values()
    )
    usual = set(usual_keys([deck.copies for deck in remembered]))

    def row(variant: Variant, entries: int, example: Registration | None) -> VariantRow:
        if variant.label or example is None:
            return VariantRow(variant, variant.label, entries, None, [])
        names = main_deck(example.version.lines).names
        unusual = [name for key, name in names.items() if key not in usual]
        return VariantRow(variant, example.name, entries, example.pk, unusual)

    return [row(variants[pk], n, lists.get(latest)) for pk, n, latest in rows if pk in variants]
