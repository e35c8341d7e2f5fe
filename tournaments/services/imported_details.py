"""Stores what an imported event has besides its rounds: staff, decks, statuses and rulings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.models import Player
from decks.models import DeckVersion
from files.errors import UnreadableInput
from files.names import clean_text, normalize_name
from hall import steady
from hall.bulk import insert_rows, update_rows
from tournaments.models import DeckCheck, DeckLabel, Entry, Event, Infraction, Pairing, Penalty
from tournaments.results.values import PastDeckCheck, PastEntry, PastPenalty, PastStaffMember
from tournaments.services import decks, events

#: The event's entries, by the normalized names of their first players.
Entries = Mapping[str, Entry]
#: The registered decks, by the player's id and the deck's place in the file.
Decks = Mapping[tuple[int, int], DeckVersion]

_ENTRY_FIELDS = (
    *("status", "checked_in", "lot", "seed", "starting_seed", "counted_meetings"),
    *("awarded_byes", "fixed_table", "paid_at", "out_after", "prize_given"),
)


def add_staff(event: Event, staff: Sequence[PastStaffMember], *, by: Actor) -> list[str]:
    """Add those who have a login here, and return a warning for each of the others."""
    warnings = []
    for member in staff:
        if by.player and normalize_name(member.name) == by.player.key:
            continue  # Whoever imports an event organises it.
        try:
            events.add_staff(event.pk, member.name, member.duty, by=by)
        except ValidationError:
            name = clean_text(member.name)
            warnings.append(f"{name} has no login here. Add this {member.duty} under Settings.")
    return warnings


def register_decks(
    entries: Entries, past: Sequence[PastEntry], warnings: list[str], *, by: Actor
) -> Decks:
    """Register the decks, and add a warning for each one that this hall refuses."""
    registered = {}
    for entry in past:
        row = entries[normalize_name(entry.name)]
        for player, (place, deck) in ((p, d) for p in entry.players for d in enumerate(p.decks)):
            owner = row.members.get(player__key=normalize_name(player.name)).player_id
            try:
                made = decks.register_list(
                    row.pk, owner, deck.cards, by=by, name=deck.name, of_the_past=True
                )
                if deck.accepted:
                    decks.accept_deck(row.pk, made.pk, by=by)
                if deck.accepted and deck.chosen:
                    decks.choose_deck(row.pk, made.pk, by=by)
                registered[owner, place] = made.version
            except (UnreadableInput, ValidationError) as error:
                why = error.messages if isinstance(error, ValidationError) else [error.message]
                left_out = f'The deck "{deck.name}" of {player.name} was left out.'
                warnings.append(" ".join([left_out, *why]))
    return registered


def store_labels(event: Event, past: Sequence[PastEntry]) -> None:
    if labelled := [player for entry in past for player in entry.players if player.labels]:
        members = dict(event.members.values_list("player__key", "pk"))
        rows = [
            (members[normalize_name(player.name)], label.round, label.name)
            for player in labelled
            for label in player.labels
        ]
        insert_rows(DeckLabel, ["member_id", "round", "name"], rows)


def restore_entries(entries: Entries, past: Sequence[PastEntry]) -> None:
    """Set statuses, seeds and the like. Do this last, or fixed tables renumber past rounds."""
    now, penalties, checks = steady.now(), list[Penalty](), list[DeckCheck]()
    infractions = {normalize_name(each.name): each for each in Infraction.objects.all()}
    changes: dict[str, dict[int, list[object]]] = defaultdict(dict)
    for entry in past:
        row = entries[normalize_name(entry.name)]
        for field in _ENTRY_FIELDS:
            if (value := getattr(entry, field)) not in (None, getattr(row, field)):
                changes[field][row.pk] = [value]
        if entry.queued:
            changes["entered_at"][row.pk] = [now + timedelta(microseconds=entry.queued)]
        penalties += (_penalty(row, each, infractions) for each in entry.penalties)
        checks += _deck_checks(row, entry.deck_checks)
    Penalty.objects.bulk_create(penalties)
    DeckCheck.objects.bulk_create(checks)
    for field, rows in changes.items():
        update_rows(Entry, [field], rows)


def _penalty(entry: Entry, past: PastPenalty, infractions: Mapping[str, Infraction]) -> Penalty:
    """Return the penalty, unsaved. Whatever it has done already is in the event's results."""
    tables = Pairing.objects.filter(places__entry=entry)
    pairing = tables.filter(round__number=past.round).first() if past.round else None
    if past.round and not pairing:
        raise UnreadableInput(f"{entry} has a penalty in round {past.round}, and no place in it.")
    if not clean_text(past.infraction + past.reason):
        raise UnreadableInput(f"{entry} has a penalty with no infraction and no reason.")
    return Penalty(
        entry=entry,
        kind=past.kind,
        infraction=infractions.get(normalize_name(past.infraction)),
        infraction_name=clean_text(past.infraction),
        reason=clean_text(past.reason),
        pairing=pairing,
        given_by=_player_called(past.given_by),
        given_at=past.given_at,
        given_in=past.given_in,
    )


def _deck_checks(entry: Entry, past: Sequence[PastDeckCheck]) -> list[DeckCheck]:
    if len({check.round for check in past}) < len(past):
        raise UnreadableInput(f"{entry} has two deck checks in one round.")
    return [
        DeckCheck(
            entry=entry,
            round=check.round,
            table=check.table,
            judge=_player_called(check.judge),
            begun_at=check.begun_at,
            outcome=check.outcome,
            note=clean_text(check.note),
        )
        for check in past
    ]


def _player_called(name: str) -> Player | None:
    return Player.objects.filter(key=normalize_name(name)).first()
