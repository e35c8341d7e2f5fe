"""Begins and records deck checks."""

import secrets
from collections.abc import Mapping

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import Sentence, joined, sentence
from files.names import clean_text, join_names
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_list_reader
from tournaments.models import DeckCheck, Event, Pairing
from tournaments.selectors.deck_checks import checks_at, tables_to_check
from tournaments.selectors.rounds import current_round
from tournaments.services.changes import lock_event, lock_pairing, log_change
from tournaments.services.versions import NOBODY


@atomic_with_last_steps()
def check_random_table(event_id: int, *, by: Actor) -> Pairing:
    """Draw a table of the current round, and begin its check. Two judges never get the same."""
    event = lock_event(event_id)
    require_list_reader(by, event, "check decks")
    _ensure_checkable(event)
    if (round := current_round(event)) is None:
        raise ValidationError("Publish a round first. A deck check is made at a table.")
    if not (tables := tables_to_check(round)):
        raise ValidationError(f"Every table of {str(round).lower()} is checked or has a result.")
    # Whoever knows the event's seed must not be able to foresee it.
    return _begin(round.pairings.get(pk=secrets.choice(tables)), "drawn for a deck check", by)


@atomic_with_last_steps()
def check_table(pairing_id: int, *, by: Actor) -> Pairing:
    """Begin the check of a table that a judge has chosen."""
    pairing = lock_pairing(pairing_id)
    require_list_reader(by, pairing.round.event, "check decks")
    _ensure_checkable(pairing.round.event)
    pairing.require_match_id()
    return _begin(pairing, "chosen for a deck check", by)


@atomic_with_last_steps()
def record_check(pairing_id: int, found: Mapping[int, tuple[str, str]], *, by: Actor) -> None:
    """Record or correct the outcome and the note of each entry at the table, by the entry's id."""
    pairing = lock_pairing(pairing_id)
    require_list_reader(by, pairing.round.event, "check decks")
    if not (checks := list(checks_at(pairing))):
        raise Conflict(f"{pairing} has no deck check. It may have been called off.")
    if found.keys() != {check.entry_id for check in checks}:
        names = join_names(check.entry for check in checks)
        raise ValidationError(f"Give one outcome for each of {names}.")
    for check in checks:
        outcome, note = found[check.entry_id]
        if outcome not in DeckCheck.Outcome.values:
            raise ValidationError(f"An outcome is {' or '.join(DeckCheck.Outcome.values)}.")
        check.outcome, check.note, check.judge = outcome, clean_text(note), by.player
        check.clean_fields(exclude=["judge"])
        check.save(update_fields=["outcome", "note", "judge"])
    # A note may name cards, and judges who play read the log.
    outcomes = (sentence("{} {}", check.entry, check.outcome) for check in checks)
    _log(pairing, sentence("in the deck check, {}", joined(", ", outcomes)), by)


@atomic_with_last_steps()
def call_off_check(pairing_id: int, *, by: Actor) -> None:
    """Delete a check that has no outcome yet."""
    pairing = lock_pairing(pairing_id)
    require_list_reader(by, pairing.round.event, "check decks")
    if checks_at(pairing).filter(outcome="").delete()[0]:
        _log(pairing, "the deck check is called off", by)
    elif checks_at(pairing).exists():
        raise Conflict(f"The deck check at table {pairing.table} is recorded, and stays.")


def _ensure_checkable(event: Event) -> None:
    event.ensure_unfinished()
    if event.online or not event.has_decks:
        raise ValidationError(f"Nobody brings a deck of cards to {event}.")


def _begin(pairing: Pairing, what: str, by: Actor) -> Pairing:
    checked = set(checks_at(pairing).values_list("entry", flat=True))
    where = {"round": pairing.round.number, "table": pairing.table}
    entries = [entry for entry in pairing.entries if entry.pk not in checked]
    if DeckCheck.objects.bulk_create(DeckCheck(entry=e, judge=by.player, **where) for e in entries):
        _log(pairing, what, by)
    return pairing


def _log(pairing: Pairing, what: Sentence | str, by: Actor) -> None:
    text = sentence("{}, table {}: {}.", pairing.round, pairing.table, what)
    log_change(pairing.round.event, "deck check", text, by=by, to=NOBODY)
