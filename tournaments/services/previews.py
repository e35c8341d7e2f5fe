"""Pairs a preview according to the event's structure. The caller holds the event's lock."""

from collections.abc import Collection
from random import Random

from django.core.exceptions import ValidationError

from hall.bulk import update_rows
from tournaments.models import Entry, Event, Pairing, Round
from tournaments.pairing import pair_seeded, pair_swiss, round_robin, rounds_to_come
from tournaments.selectors.bracket import bracket_of, event_bracket, qualifiers
from tournaments.selectors.field import entrants_before, playing_entries, playing_ids, table_rules
from tournaments.selectors.round_robin import rounds_played
from tournaments.selectors.seeding import by_starting_seed, is_seeded
from tournaments.services.seats import (
    leave_over,
    seat_scheduled_table,
    store_pairings,
    store_tables,
    without_table,
)

Kind = Pairing.Kind


def fill_round(round: Round) -> None:
    """Delete the round's pairings, and pair it again."""
    round.pairings.all().delete()
    if round.knockout:
        _fill_bracket_round(round)
    elif round.event.is_round_robin:
        _fill_round_robin(round)
    else:
        pair_unseated(round)


def pair_unseated(round: Round, among: Collection[int] | None = None) -> None:
    """Pair the entries that have no place in the round yet, by the Swiss rules."""
    event = round.event
    seated = set(round.places.values_list("entry", flat=True))
    waiting, awarded = set(), []
    for pk, byes in playing_entries(event).values_list("pk", "awarded_byes"):
        if pk in seated or (among is not None and pk not in among):
            continue
        if round.number in byes:
            awarded.append(without_table(pk, Kind.AWARDED))
        else:
            waiting.add(pk)
    store_pairings(round, awarded)
    entrants = {pk: e for pk, e in entrants_before(event, round.number).items() if pk in waiting}
    rules, seed = table_rules(event), round_seed(round)
    if round.number == 1 and is_seeded(event):
        drawn = Random(seed).sample(list(entrants), len(entrants))
        pairing = pair_seeded([entrants[pk] for pk in by_starting_seed(event, drawn)], rules, seed)
    else:
        pairing = pair_swiss(list(entrants.values()), rules, seed)
    store_tables(round, pairing.tables)
    leave_over(round, *pairing.byes)


def remove_preview(event: Event) -> None:
    event.rounds.filter(published_at=None).delete()
    if not event.rounds.filter(knockout=True).exists():
        event.entries.exclude(seed=None).update(seed=None)


def round_seed(round: Round) -> str:
    return f"{round.event.seed} round {round.number} attempt {round.attempt}"


def _fill_round_robin(round: Round) -> None:
    event = round.event
    playing = playing_ids(event)
    if played := rounds_played(event):
        groups = rounds_to_come(played, playing)[0]
    else:
        # The circle's last place is its hub, so there the top seed meets the rest from the bottom.
        order = by_starting_seed(event, playing)[::-1] if is_seeded(event) else playing
        groups = [group for group in round_robin(order)[0] if len(group) == 2]
    entrants, rules = entrants_before(event, round.number), table_rules(event)
    tables = [
        seat_scheduled_table([entrants[pk] for pk in group], rules, f"{round_seed(round)} {group}")
        for group in groups
    ]
    store_tables(round, tables)
    leave_over(round, *sorted(set(playing).difference(*groups)))


def _fill_bracket_round(round: Round) -> None:
    event = round.event
    bracket = bracket_of(event)
    if bracket is None:
        bracket = event_bracket(event, qualifiers(event))
        event.entries.exclude(seed=None).update(seed=None)
        update_rows(Entry, ["seed"], {pk: [seed] for seed, pk in enumerate(bracket.seeds, 1)})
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
