"""Filling a preview by the event's structure. The caller holds the event's lock."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from tournaments.models import Entry, Event, Pairing, Round, Structure
from tournaments.pairing import pair_swiss, round_robin
from tournaments.selectors.bracket import bracket_of, drawn, qualifiers
from tournaments.selectors.field import entrants_before, field_of, table_rules
from tournaments.services.seats import seat_regardless, sit_out, store_tables

Kind = Pairing.Kind


def draw(round: Round) -> None:
    """Pairs the whole round afresh."""
    round.pairings.all().delete()
    if round.knockout:
        _draw_bracket(round)
    elif round.event.structure == Structure.ROUND_ROBIN:
        _draw_round_robin(round)
    else:
        draw_the_rest(round)


def draw_the_rest(round: Round, among: Collection[int] | None = None) -> None:
    """Pairs, as Swiss does, those who have no place in the round yet."""
    event = round.event
    seated = set(round.places.values_list("entry", flat=True))
    waiting = set()
    for entry in field_of(event):
        if entry.pk in seated or (among is not None and entry.pk not in among):
            continue
        if round.number in entry.awarded_byes:
            sit_out(round, entry.pk, Kind.AWARDED)
        else:
            waiting.add(entry.pk)
    entrants = [e for e in entrants_before(event, round.number).values() if e.id in waiting]
    pairing = pair_swiss(entrants, table_rules(event), chance_of(round))
    store_tables(round, pairing.tables)
    for entry_id in pairing.byes:
        sit_out(round, entry_id, Kind.BYE)


def remove_preview(event: Event) -> None:
    event.rounds.filter(published_at=None).delete()
    if not event.rounds.filter(knockout=True).exists():
        event.entries.exclude(seed=None).update(seed=None)


def chance_of(round: Round) -> str:
    return f"{round.event.seed} round {round.number} attempt {round.attempt}"


def _draw_round_robin(round: Round) -> None:
    event = round.event
    still_in = [entry.pk for entry in field_of(event)]
    first = event.entries.filter(places__round__number=1).order_by("lot", "id")
    schedule = round_robin([entry.pk for entry in first] or still_in)
    entrants, rules, tables = entrants_before(event, round.number), table_rules(event), []
    lap, index = divmod(round.number - 1, len(schedule))
    for group in schedule[index]:
        # Rounds past the end of the schedule are a second lap, with the other one going first.
        present = [entrants[pk] for pk in group[:: -1 if lap % 2 else 1] if pk in still_in]
        if len(present) == 1:
            sit_out(round, present[0].id, Kind.BYE)
        elif present:
            tables.append(seat_regardless(present, rules, f"{chance_of(round)} {group}"))
    store_tables(round, tables)


def _draw_bracket(round: Round) -> None:
    event = round.event
    bracket = bracket_of(event)
    if bracket is None:
        bracket = drawn(event, qualifiers(event))
        event.entries.exclude(seed=None).update(seed=None)
        seeded = [Entry(pk=pk, seed=seed) for seed, pk in enumerate(bracket.seeds, 1)]
        Entry.objects.bulk_update(seeded, ["seed"], batch_size=500)
    bouts = bracket.ready
    if not bouts:
        raise ValidationError("The bracket has no match left to play. Finish the event.")
    entrants, rules = entrants_before(event, round.number), table_rules(event)
    tables = [
        seat_regardless([entrants[pk] for pk in b.entries], rules, f"{chance_of(round)} {b.key}")
        for b in bouts
    ]
    store_tables(round, tables, slots=[bout.key for bout in bouts])
    round.label = " and ".join(dict.fromkeys(bout.title for bout in bouts))[:80]
    round.walkovers = {
        bout.key: bout.winner
        for bout in bracket.bouts
        if bout.state == "walkover" and len(bout.entries) == 2
    }
    round.save(update_fields=["label", "walkovers"])
