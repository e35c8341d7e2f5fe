"""Enters the list of names that an organiser pastes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.models import Player
from accounts.selectors import players_called
from accounts.services.players import Answers, accent_notes, clean_name, get_or_create_players
from files.errors import UnreadableInput
from files.names import normalize_name
from hall.last_steps import atomic_with_last_steps
from hall.request_transaction import commit_before_slow_work
from tournaments.access import require_scorekeeper
from tournaments.models import Entry, Event
from tournaments.namelist import read_names
from tournaments.namelist.values import NameList
from tournaments.services.changes import lock_event
from tournaments.services.entries import ensure_room, enter_teams


@dataclass(frozen=True)
class PasteResult:
    entered: list[Entry]
    #: The names that were in the event already.
    skipped: list[str]
    #: The players who were entered under a name that the hall knew.
    known: list[Player]
    #: A sentence for each who was kept apart from a player whose name has other accents.
    notes: list[str]


def read_paste(event: Event, text: str, columns: Sequence[int] = (), *, by: Actor) -> NameList:
    """Return what the text would enter."""
    require_scorekeeper(by, event, "enter other players")
    commit_before_slow_work()
    listed = read_names(text, event.team_size, event.definition.sides, columns)
    ensure_room(len(listed.lines))
    for line in listed.lines:
        try:
            for member in line.members:
                clean_name(member.name)
        except ValidationError as error:
            raise UnreadableInput(error.messages[0], line.number) from error
    return listed


@atomic_with_last_steps()
def enter_names(
    event_id: int,
    text: str,
    *,
    by: Actor,
    columns: Sequence[int] = (),
    answers: Answers | None = None,
    repeats: Collection[int] = (),
) -> PasteResult:
    """Enter a pasted list, all or none. Without an answer, a name means the player who has it.

    `repeats` are the places of single players who are in the list once too often.
    """
    event = lock_event(event_id)
    listed = read_paste(event, text, columns, by=by)
    lines = [line for place, line in enumerate(listed.lines) if place not in repeats]
    places = [place for place in range(len(listed.names)) if place not in repeats]
    names = [member.name for line in lines for member in line.members]
    answers = {new: answers[old] for new, old in enumerate(places) if answers and old in answers}
    known = {p.pk for found in players_called(map(normalize_name, names)).values() for p in found}
    found = get_or_create_players(names, answers)
    players, notes = iter(found), accent_notes(names, found)
    present = set(event.members.values_list("player", flat=True))
    teams, skipped = [], []
    sides: dict[int, Sequence[str]] = {}
    line_of: dict[int, int] = {}
    for line in lines:
        team = [next(players) for _ in line.members]
        for player in team:
            if player.pk in line_of:
                raise UnreadableInput(
                    f'"{player}" is on line {line_of[player.pk]} too. '
                    "If they are two people, enter one as someone new, or add an initial.",
                    line.number,
                )
            line_of[player.pk] = line.number
        if all(player.pk in present for player in team):
            skipped += [player.name for player in team]
            continue
        teams.append(team)
        sides |= {player.pk: named.sides for player, named in zip(team, line.members, strict=True)}
    entered = enter_teams(event, teams, sides, by=by, invited=True)
    return PasteResult(
        entered, skipped, [p for team in teams for p in team if p.pk in known], notes
    )
