"""Converts an event to the inputs of the pairing algorithms."""

from collections import Counter, defaultdict
from itertools import combinations_with_replacement, groupby

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.models import Entry, Event, Member, Pairing, PairingSide, Registration, Structure
from tournaments.models.entries import sides_to_play
from tournaments.pairing import Entrant, EntrantMember, TableRules, uneven_sides_warning
from tournaments.pairing.sides import SideChooser
from tournaments.selectors.events import entries_of
from tournaments.selectors.standings import playing_filter, standings_of


def table_rules(event: Event) -> TableRules:
    game = event.definition
    sizes = {seating.sides for seating in event.seatings}
    return TableRules(
        size=event.table_size,
        pods=event.table_size > 2 and not game.sides and sizes >= set(range(2, event.table_size)),
        twos=event.table_size > 2 and bool(game.sides) and 2 in sizes,
        sides=game.sides,
        sides_problem=game.sides_problem,
        by_preference=game.sides_by_preference,
    )


def playing_entries(event: Event) -> QuerySet[Entry]:
    """Return the entries that the next round pairs, in the order of their lots."""
    return event.entries.filter(playing_filter(event)).order_by("lot", "id")


def playing_ids(event: Event) -> list[int]:
    return list(playing_entries(event).values_list("pk", flat=True))


def entrants_before(event: Event, number: int) -> dict[int, Entrant]:
    """Return each entry's history before this round, by id, in the order of the standings."""
    met: dict[int, list[int]] = defaultdict(list)
    played: dict[tuple[int, int], list[str]] = defaultdict(list)
    byes, firsts = Counter[int](), Counter[int]()
    places = (
        PairingSide.objects.filter(round__event=event, round__number__lt=number)
        .order_by("round__number", "pairing_id", "position")
        .values_list("pairing", "pairing__kind", "entry", "sides")
    )
    for (_, kind), rows in groupby(places, lambda row: row[:2]):
        table = {entry: sides for _, _, entry, sides in rows}
        for position, (entry, sides) in enumerate(table.items()):
            if kind != Pairing.Kind.TABLE:
                byes[entry] += kind in (Pairing.Kind.BYE, Pairing.Kind.AWARDED)
                continue
            met[entry] += [other for other in table if other != entry]
            firsts[entry] += -1 if position else 1
            for index, side in enumerate(sides):
                played[entry, index].append(side)

    points = {row.entry: row.points for row in standings_of(event, through=number - 1)}
    entries = _playable_sides(event)
    return {
        pk: Entrant(
            pk,
            points.get(pk, 0),
            tuple(met[pk]),
            byes[pk],
            firsts[pk],
            tuple(
                EntrantMember(sides, tuple(played[pk, index]))
                for index, sides in enumerate(entries[pk])
            ),
        )
        for pk in dict.fromkeys([*points, *entries])
    }


def _playable_sides(event: Event) -> dict[int, list[tuple[str, ...]]]:
    """Return the sides of each player of each entry, by the entry's id."""
    of_decks: dict[int, list[str]] = defaultdict(list)
    decks = Registration.objects.filter(member__event=event, accepted=True).exclude(side="")
    for member, side in decks.values_list("member", "side"):
        of_decks[member].append(side)
    entries: dict[int, list[tuple[str, ...]]] = defaultdict(list)
    members = event.members.order_by("entry_id", "id")
    for entry, member, chosen in members.values_list("entry", "pk", "sides"):
        entries[entry].append(sides_to_play(chosen, of_decks.get(member, ())))
    return entries


def uneven_sides(event: Event) -> str | None:
    """Return a warning if the entries' sides would force extra byes, or borrowed decks."""
    if not event.definition.sides:
        return None
    entrants = entrants_before(event, 1)
    playing = [entrants[pk] for pk in playing_ids(event)]
    if event.structure == Structure.SWISS:
        return uneven_sides_warning(playing, table_rules(event))
    sides = SideChooser(table_rules(event))
    kinds = Counter(entrant.members for entrant in playing)
    pairs = (p for p in combinations_with_replacement(kinds, 2) if Counter(p) <= kinds)
    if all(sides.fairest(pair)[1] for pair in pairs):
        return None
    then = "their round waits for another deck" if event.online else "one must borrow a deck"
    return f"Some entries' sides cannot play against each other. If they meet, {then}."


def entries_without_decks(event: Event) -> list[Entry]:
    """Return the playing entries that lack an accepted deck, if the event requires decks."""
    if not event.needs_decks:
        return []
    accepted = Registration.objects.filter(member=OuterRef("pk"), accepted=True)
    lacking = Member.objects.filter(~Exists(accepted), event=event).values("entry")
    return list(entries_of(event).filter(playing_filter(event), pk__in=lacking))
