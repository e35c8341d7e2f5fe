"""Pairs a preview according to the event's structure. The caller holds the event's lock."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from tournaments.models import Entry, Event, Pairing, Round, Structure
from tournaments.pairing import pair_swiss, round_robin
from tournaments.selectors.bracket import bracket_of, event_bracket, qualifiers
from tournaments.selectors.field import entrants_before, playing_entries, table_rules
from tournaments.services.seats import seat_scheduled_table, sit_out, store_tables

Kind = Pairing.Kind


def fill_round(round: Round) -> None:
    """Delete the round's pairings, and pair it again."""
    round.pairings.all().delete()
    if round.knockout:
        _fill_bracket_round(round)
    elif round.event.structure == Structure.ROUND_ROBIN:
        _fill_round_robin(round)
    else:
        pair_unseated(round)


def pair_unseated(round: Round, among: Collection[int] | None = None) -> None:
    """Pair the entries that have no place in the round yet, by the Swiss rules."""
    event = round.event
    seated = set(round.places.values_list("entry", flat=True))
    waiting = set()
    for entry in playing_entries(event):
        if entry.pk in seated or (among is not None and entry.pk not in among):
            continue
        if round.number in entry.awarded_byes:
            sit_out(round, entry.pk, Kind.AWARDED)
        else:
            waiting.add(entry.pk)
    entrants = [e for e in entrants_before(event, round.number).values() if e.id in waiting]
    pairing = pair_swiss(entrants, table_rules(event), round_seed(round))
    store_tables(round, pairing.tables)
    for entry_id in pairing.byes:
        sit_out(round, entry_id, Kind.BYE)


def remove_preview(event: Event) -> None:
    event.rounds.filter(published_at=None).delete()
    if not event.rounds.filter(knockout=True).exists():
        event.entries.exclude(seed=None).update(seed=None)


def round_seed(round: Round) -> str:
    return f"{round.event.seed} round {round.number} attempt {round.attempt}"


def _fill_round_robin(round: Round) -> None:
    event = round.event
    still_in = [entry.pk for entry in playing_entries(event)]
    first = event.entries.filter(places__round__number=1).order_by("lot", "id")
    schedule = round_robin([entry.pk for entry in first] or still_in)
    entrants, rules, tables = entrants_before(event, round.number), table_rules(event), []
    lap, index = divmod(round.number - 1, len(schedule))
    for group in schedule[index]:
        # Rounds past the end of the schedule repeat it, with the other entry going first.
        present = [entrants[pk] for pk in group[:: -1 if lap % 2 else 1] if pk in still_in]
        if len(present) == 1:
            sit_out(round, present[0].id, Kind.BYE)
        elif present:
            tables.append(seat_scheduled_table(present, rules, f"{round_seed(round)} {group}"))
    store_tables(round, tables)


def _fill_bracket_round(round: Round) -> None:
    event = round.event
    bracket = bracket_of(event)
    if bracket is None:
        bracket = event_bracket(event, qualifiers(event))
        event.entries.exclude(seed=None).update(seed=None)
        seeded = [Entry(pk=pk, seed=seed) for seed, pk in enumerate(bracket.seeds, 1)]
        Entry.objects.bulk_update(seeded, ["seed"], batch_size=500)
    matches = bracket.ready
    if not matches:
        raise ValidationError("The bracket has no match left to play. Finish the event.")
    entrants, rules = entrants_before(event, round.number), table_rules(event)
    seed = round_seed(round)
    tables = [
        seat_scheduled_table([entrants[pk] for pk in m.entries], rules, f"{seed} {m.key}")
        for m in matches
    ]
    store_tables(round, tables, slots=[match.key for match in matches])
    round.label = " and ".join(dict.fromkeys(match.title for match in matches))[:80]
    round.walkovers = {
        match.key: match.winner
        for match in bracket.matches
        if match.state == "walkover" and len(match.entries) == 2
    }
    round.save(update_fields=["label", "walkovers"])
