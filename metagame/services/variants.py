"""Gives new lists and labels their archetypes, and forgets those that are no longer public.

The caller holds the metagame's lock.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict

from django.db.models import OuterRef, Subquery

from cards.batches import batches
from hall.bulk import create_rows
from metagame.grouping import assign, fingerprint
from metagame.models import Archetype, Play, Variant
from metagame.selectors.variants import main_deck, remembered_lists
from tournaments.models import Event, Registration
from tournaments.results.labels import label_key

Kind = Variant.Kind


def label_variants(game: str, labels: Sequence[str]) -> dict[str, int]:
    """Return the id of each label's variant. A new label goes to the archetype of its name."""
    spellings = {label_key(label): label for label in reversed(labels)}
    found = _stored(game, Kind.LABEL, spellings)
    for key in sorted(spellings.keys() - found.keys()):
        label = spellings[key]
        archetype, _ = Archetype.objects.get_or_create(game=game, key=key)
        if not archetype.named:
            Archetype.objects.filter(pk=archetype.pk).update(name=label, named=True)
        found[key] = archetype.variants.create(game=game, kind=Kind.LABEL, key=key, label=label).pk
    return {label: found[label_key(label)] for label in labels}


def list_variants(event: Event, lists: Collection[Registration]) -> dict[int, int]:
    """Return the id of each list's variant, by the registration's id."""
    prints = {deck.pk: _fingerprint(deck, event) for deck in lists}
    versions = {prints[deck.pk]: deck.version for deck in lists}
    found = _stored(event.game, Kind.LIST, versions)
    # The most played lists come first, as they are the likeliest to be typical.
    times = Counter(prints.values())
    if new := sorted(versions.keys() - found.keys(), key=lambda key: (-times[key], key)):
        known = {
            archetype_id: [deck.copies for deck in decks.values()]
            for archetype_id, decks in remembered_lists(event.game).items()
        }
        groups = assign((main_deck(versions[key].lines).copies for key in new), known)
        fresh = sorted({group for group in groups if group not in known}, reverse=True)
        made = create_rows(Archetype, ["game"], [(event.game,)] * len(fresh))
        ids = dict(zip(fresh, made, strict=True))
        rows = [(key, versions[key].pk, ids.get(g, g)) for key, g in zip(new, groups, strict=True)]
        columns = ["key", "version_id", "archetype_id"]
        made = create_rows(Variant, columns, rows, game=event.game, kind=Kind.LIST)
        found |= zip(new, made, strict=True)
    return {pk: found[key] for pk, key in prints.items()}


def settle_variants(variant_ids: Collection[int]) -> set[int]:
    """Follow a change to these variants' plays, and return the ids of their archetypes.

    What has no play left is deleted, unless it holds an editor's work. Then it keeps no cards.
    """
    archetype_ids = set[int]()
    plays = Play.objects.filter(variant=OuterRef("pk")).values("registration__version")
    for batch in batches(variant_ids):
        variants = Variant.objects.filter(pk__in=batch)
        archetype_ids.update(variants.values_list("archetype", flat=True))
        variants.filter(kind=Kind.LIST).update(version=Subquery(plays[:1]))
        variants.filter(plays=None, archetype__edited=False).delete()
    for batch in batches(archetype_ids):
        Archetype.objects.filter(pk__in=batch, variants=None).delete()
    return archetype_ids


def _fingerprint(deck: Registration, event: Event) -> str:
    """It goes by the names that the cards had then, so that a later rename does not change it."""
    lines = deck.version.lines
    if any("former" in line for line in lines):
        lines = map(asdict, deck.version.entries_as_of(event.started_at))
    return fingerprint(main_deck(lines).copies)


def _stored(game: str, kind: str, keys: Collection[str]) -> dict[str, int]:
    variants = Variant.objects.filter(game=game, kind=kind)
    rows = (variants.filter(key__in=batch).values_list("key", "pk") for batch in batches(keys))
    return {key: pk for batch in rows for key, pk in batch}
