"""Derives an event's tallies, so that a page over many events reads no match."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from decks.services.players import DELETED_DECK
from hall.bulk import create_rows, insert_rows, update_rows
from metagame import counting
from metagame.models import ArchetypeTally, CardTally, EventTally, MatchupTally, Play
from metagame.selectors.events import EventDecks, read_event
from metagame.selectors.variants import main_deck
from metagame.services.locking import lock_metagame
from metagame.services.names import name_archetypes
from metagame.services.variants import label_variants, list_variants, settle_variants
from tournaments.models import DeckLabel, Event, EventVersion, Place

WINNING_PLACES = 8
_RESULTS = ("wins", "losses", "draws")


def count_event(event: Event) -> None:
    """Rewrite all that is derived from the event, from what is public of it now."""
    earlier = EventTally.objects.filter(event=event)
    has_labels = DeckLabel.objects.filter(member__event=event).exists()
    if not (has_labels or event.lists_open or earlier.exists()):
        return
    lock_metagame()
    # The version is read first, so that a change meanwhile leaves the tally marked as behind.
    version = EventVersion.objects.get(event=event).number
    event = Event.objects.get(pk=event.pk)
    plays = Play.objects.filter(tally=event.pk).values_list("variant", "registration")
    before = set(plays.all())
    earlier.delete()
    found = read_event(event)
    if found.decks or has_labels:
        _store(event, version, found)
    # A list whose name has been erased counts as changed, since an archetype may bear that name.
    changed = before ^ set(plays) | set(plays.filter(registration__name=DELETED_DECK))
    if changed:
        name_archetypes(event.definition, settle_variants({pk for pk, _ in changed}))


def count_running_events() -> None:
    """Count again each unfinished event that has changed. Only labels count in those."""
    version = EventVersion.objects.filter(event=OuterRef("pk")).values("number")
    running = EventTally.objects.exclude(event__status=Event.Status.FINISHED)
    behind = running.alias(latest=Subquery(version)).exclude(version=F("latest"))
    for event in Event.objects.filter(pk__in=behind.values("pk")):
        with transaction.atomic():
            count_event(event)


def count_archetypes(tally_ids: Iterable[int]) -> None:
    """Rewrite all that depends on which archetype each deck is, in these events."""
    for tally_id in tally_ids:
        stored = EventTally.objects.values_list("tables", flat=True).get(pk=tally_id)
        tables = [counting.Table(*table) for table in stored]
        plays = Play.objects.filter(tally=tally_id)
        rows = plays.values_list("pk", "variant__archetype", "member__entry", *_RESULTS)
        archetypes = {pk: {archetype_id} for pk, archetype_id, *_ in rows}
        entries = Counter(archetype_id for archetype_id, _ in {row[1:3] for row in rows})

        own = counting.deck_records(tables, archetypes)
        changed = {row[0]: own[row[0]].counts for row in rows if own[row[0]].counts != row[3:]}
        update_rows(Play, _RESULTS, changed)

        records = counting.records(tables, archetypes)
        totals = [(pk, count, *records[pk].counts) for pk, count in entries.items()]
        ArchetypeTally.objects.filter(tally=tally_id).delete()
        columns = ["archetype_id", "entries", *_RESULTS]
        insert_rows(ArchetypeTally, columns, totals, tally_id=tally_id)

        met = [
            (*pair, *each.counts) for pair, each in counting.matchups(tables, archetypes).items()
        ]
        MatchupTally.objects.filter(tally=tally_id).delete()
        insert_rows(MatchupTally, ["archetype_id", "against_id", *_RESULTS], met, tally_id=tally_id)


def _store(event: Event, version: int, found: EventDecks) -> None:
    decks = found.decks
    by_label = label_variants(event.game, [deck.label for deck in decks if deck.label])
    by_list = list_variants(
        event, [d.registration for d in decks if d.registration and not d.label]
    )
    lists = [deck.registration.pk if deck.registration else 0 for deck in decks]
    variant_ids = [by_label.get(d.label) or by_list[pk] for d, pk in zip(decks, lists, strict=True)]
    tally = EventTally.objects.create(
        event=event,
        version=version,
        entries=found.entries,
        known=len({deck.entry_id for deck in decks}),
        lists=len(set(lists) - {0}),
    )
    winners = _winning_entries(event)
    rows = [
        (deck.member_id, variant_id, pk or None, bool(pk) and deck.entry_id in winners)
        for deck, variant_id, pk in zip(decks, variant_ids, lists, strict=True)
    ]
    columns = ["member_id", "variant_id", "registration_id", "winning"]
    ids = create_rows(Play, columns, rows, tally_id=event.pk)
    tally.tables = [
        [[[ids[deck] for deck in side] for side in table.sides], table.leaders]
        for table in found.tables
        if any(table.sides)
    ]
    tally.save(update_fields=["tables"])
    count_archetypes([event.pk])
    _count_cards(event, found)


def _winning_entries(event: Event) -> set[int]:
    top = Place.objects.filter(event=event, place__lte=WINNING_PLACES)
    return {place.entry_id for place in top if place.champion or place.wins > place.losses}


def _count_cards(event: Event, found: EventDecks) -> None:
    lists = {n: deck.registration for n, deck in enumerate(found.decks) if deck.registration}
    mains = {deck: main_deck(deck.version.lines) for deck in lists.values()}
    names = {k: name for main in mains.values() for k, name in main.names.items()}
    copies = defaultdict(list)
    for main in mains.values():
        for key, count in main.copies.items():
            copies[key].append(count)
    holds = {n: mains[deck].copies.keys() for n, deck in lists.items()}
    records = counting.records(found.tables, holds)
    rows = [
        (k, names[k], len(counts), sum(counts), *records[k].counts) for k, counts in copies.items()
    ]
    insert_rows(CardTally, ["key", "name", "decks", "copies", *_RESULTS], rows, tally_id=event.pk)
