"""Creates an event from a file of results, in one transaction."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from statistics import median_high
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Max
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Player
from accounts.permissions import Permission
from files.errors import UnreadableInput
from files.names import clean_text, join_names, normalize_name
from games.core.game import AnyGame
from games.registry import get_game
from hall.bulk import update_rows
from hall.last_steps import atomic_with_last_steps, do_last
from hall.request_transaction import commit_before_slow_work
from tournaments.hooks import event_imported, imported_into_series, unfinished_event_imported
from tournaments.models import Entry, Event, Member, Round, Structure
from tournaments.pairing import default_rounds
from tournaments.results import MAX_BYTES, read_results
from tournaments.results.checks import typo_warnings
from tournaments.results.values import PastEvent
from tournaments.selectors.exports import exported_standings
from tournaments.selectors.review import review_round
from tournaments.selectors.rounds import open_tables, tables_of
from tournaments.services import imported_details as details
from tournaments.services.announcements import set_announcement
from tournaments.services.entries import ensure_unbanned, enter_players
from tournaments.services.events import SETTINGS, create_event, finish_event
from tournaments.services.imported_dates import date_matches, move_to_day
from tournaments.services.imported_players import find_players
from tournaments.services.imported_rounds import RoundRecorder
from tournaments.services.rounds import pair_round

#: An import is one transaction, and on SQLite every other write waits for it.
MAX_UPLOADED_MATCHES = 4_000


@dataclass(frozen=True)
class ImportResult:
    event: Event
    #: The preview of one more round, if that was asked for.
    preview: Round | None
    #: The players whom the hall did not know, and who are now guests.
    newcomers: list[str]
    #: Refused decks, missing staff, likely typos, and the preview's rematches and second byes.
    warnings: list[str]

    def summary(self) -> dict[str, Any]:
        """Return the JSON for the command and the API."""
        pairings = list(tables_of(self.preview)) if self.preview else []
        return {
            "event": self.event.pk,
            "standings": exported_standings(self.event),
            "pairings": [
                {"table": pairing.table, "players": [entry.name for entry in pairing.entries]}
                for pairing in pairings
                if pairing.table
            ],
            "byes": [pairing.names for pairing in pairings if not pairing.table],
            "newcomers": self.newcomers,
            "warnings": self.warnings,
        }


def import_event(
    data: bytes,
    game: AnyGame,
    *,
    by: Actor,
    name: str = "",
    filename: str = "",
    rated: bool | None = None,
    pair: bool = False,
    date: datetime.date | None = None,
    series: str | None = None,
    max_matches: int | None = None,
) -> ImportResult:
    """Import an event, matching players by name. Its name is `name`, the file's, or `filename`.

    An event from a sheet is marked finished, unless a table is still playing or `pair` is set.
    Unless `rated` says, a sheet is unrated and an exported event is as it was. An event for a
    `series` is always finished.
    """
    by.require(Permission.CREATE_EVENTS, "import an event")
    if pair and series is not None:
        raise ValidationError(
            "Adding an import to a series finishes it, so no further round can be paired. "
            "Choose one of the two."
        )
    commit_before_slow_work()
    past = read_results(data, game)
    matches = sum(len(table.entries) > 1 for round in past.rounds for table in round.tables)
    if max_matches and matches > max_matches:
        raise UnreadableInput(
            f"An upload holds at most {max_matches:,} matches, and this has {matches:,}. "
            "The command event_import takes any number."
        )
    title = filename.rpartition(".")[0] or filename or "Imported event"
    settings = _inferred_settings(past, pair) if past.inferred else _stated_settings(past.settings)
    settings |= {"name": name or past.name or title[:100], "game": game.key}
    settings["rated"] = settings.get("rated", False) if rated is None else rated
    with atomic_with_last_steps():
        event = _create_event(settings, by)
        event = move_to_day(event, date, by=by) if date else event
        if past.inferred:
            # The same results then give the same lots and the same next round.
            names = sorted(normalize_name(entry.name) for entry in past.entries)
            event.seed = sha256("\n".join(names).encode()).hexdigest()
            event.save(update_fields=["seed"])
        entries, newcomers, warnings = _enter(event, past, by)
        warnings += [*_repeat_warnings(event), *details.add_staff(event, past.staff, by=by)]
        decks = details.register_decks(entries, past.entries, warnings, by=by)
        details.store_labels(event, past.entries)
        recorder = RoundRecorder(event.pk, entries, decks, by=by)
        for round in past.rounds:
            recorder.record(round)
        details.restore_entries(entries, past.entries)
        set_announcement(event, clean_text(past.announcement))
        event_imported(event)
        preview = pair_round(event.pk, by=by) if pair else None
        if date or (past.finished and not past.inferred):
            date_matches(event)
        if series is not None:
            warnings += _finish_into_series(event, series, by)
        elif not pair and (past.finished or (past.inferred and not open_tables(event).exists())):
            finish_event(event.pk, by=by, of_the_past=True)
        else:
            playing = event.members.filter(entry__status__in=("active", "waiting"))
            ensure_unbanned([member.player for member in playing])
            do_last(partial(unfinished_event_imported, event), order=event.pk)
    warnings += typo_warnings(past) if past.inferred else ()
    warnings += review_round(preview).warnings if preview else ()
    event.refresh_from_db()
    return ImportResult(event, preview, newcomers, warnings)


def import_upload(
    game: str, *, by: Actor, file: UploadedFile | None = None, text: str = "", **options: Any
) -> ImportResult:
    """Import an uploaded file or pasted text, with the limit on matches that uploads have."""
    # One byte more than the limit, so that the reader refuses a larger file.
    data = file.read(MAX_BYTES + 1) if file else text.encode()
    options |= {"filename": file.name if file else "", "max_matches": MAX_UPLOADED_MATCHES}
    return import_event(data, get_game(game), by=by, **options)


def _finish_into_series(event: Event, series: str, by: Actor) -> list[str]:
    finish_event(event.pk, by=by, of_the_past=True)
    warnings = [line for lines in imported_into_series(event, series, by) for line in lines]
    if out := list(open_tables(event)):
        missing = join_names(table.names for table in out)
        warnings.append(f"No result is given for {missing}. The series follows once you enter it.")
    return warnings


def _create_event(settings: Mapping[str, Any], by: Actor) -> Event:
    try:
        return create_event(by=by, **settings)
    except ValidationError as error:
        if not hasattr(error, "error_dict"):
            raise
        setting, problems = next(iter(error.message_dict.items()))
        raise UnreadableInput(f'The event\'s "{setting}" cannot be used. {problems[0]}') from error


def _inferred_settings(past: PastEvent, pair: bool) -> dict[str, Any]:
    """Return the settings that a sheet's results imply."""
    tables = [table for round in past.rounds for table in round.tables if table.entries[1:]]
    swiss = sum(not round.knockout for round in past.rounds)
    settings: dict[str, Any] = {
        "table_size": max((len(table.entries) for table in tables), default=2),
        "team_size": len(past.entries[0].players),
        "best_of": median_high([table.shortest_best_of for table in tables if table.wins] or [3]),
        "planned_rounds": swiss or None,
        "self_entry": False,
    }
    if swiss == len(past.rounds):
        if pair:
            settings["planned_rounds"] = max(swiss + 1, default_rounds(len(past.entries)))
        return settings
    bracket = past.settings.get("cut_structure", Structure.SINGLE)
    if not swiss:
        return settings | {"structure": bracket}
    seeds = sum(entry.seed is not None for entry in past.entries)
    return settings | {"cut_size": seeds, "cut_structure": bracket}


def _stated_settings(settings: Mapping[str, object]) -> dict[str, Any]:
    """Return a JSON document's settings as text, which the model's fields then check."""
    texts = {f.name for f in Event._meta.fields if f.empty_strings_allowed}
    if unknown := sorted(settings.keys() - set(SETTINGS)):
        raise UnreadableInput(f'An event has no setting "{unknown[0][:40]}".')
    return {
        name: value if name == "options" else str(value)
        for name, value in settings.items()
        if value is not None and (value != "" or name in texts)
    }


def _enter(
    event: Event, results: PastEvent, by: Actor
) -> tuple[dict[str, Entry], list[str], list[str]]:
    """Enter the players. Return the entries by normalized name, new guests' names, and warnings."""
    newest = Player.objects.aggregate(newest=Max("pk"))["newest"] or 0
    players, warnings = find_players(results)
    new, past, rest = [p for p in players if p.pk > newest], results.entries, iter(players)
    teams = [[next(rest) for _ in entry.players] for entry in past]
    made = enter_players(event.pk, teams, by=by)
    sides = {normalize_name(p.name): p.sides for entry in past for p in entry.players}
    members = event.members.values_list("pk", "player__key")
    update_rows(Member, ["sides"], {pk: [sides[key]] for pk, key in members if sides[key]})
    entries = {normalize_name(entry.name): row for entry, row in zip(past, made, strict=True)}
    deleted = {normalize_name(p.name) for entry in past for p in entry.players if p.deleted}
    Player.objects.filter(key__in=deleted, pk__gt=newest).update(erased_at=timezone.now())
    return entries, [player.name for player in new if player.key not in deleted], warnings


def _repeat_warnings(event: Event) -> list[str]:
    same = Event.objects.filter(name=event.name, game=event.game, starts_at=event.starts_at)
    if event.rated and same.filter(rated=True).exclude(pk=event.pk).exists():
        return ["This hall has the event already, and both are rated. Make one of them unrated."]
    return []
