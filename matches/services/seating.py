"""Creates, locks and deletes matches."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Player
from decks.models import DeckVersion
from games.core.game import AnyGame
from hall import steady
from hall.bulk import create_rows, insert_rows
from hall.errors import as_validation_error
from hall.prepared import prepared
from matches import hooks
from matches.models import Match, Result, Seat
from matches.selectors import with_seats


@dataclass(frozen=True)
class NewSeat:
    player: Player
    deck: DeckVersion | None = None
    plays_as: str = ""
    #: The card names of a deck that has no owner, such as a preset.
    lineup: Sequence[str] | None = None


class SeatIds(NamedTuple):
    """A seat to be stored in bulk."""

    player_id: int
    deck_id: int | None
    plays_as: str


class NewMatch(NamedTuple):
    title: str
    best_of: int
    seats: Sequence[SeatIds]


def lock_match(match_id: int) -> Match:
    """Return the match with its seats, locked until the transaction ends."""
    if (match := _locked_match.first(match_id)) is None:
        raise Match.DoesNotExist("There is no such match.")
    # A join would be read before the wait for the lock, and so could miss the latest result.
    if match.result_id:
        [match.result] = _result(match.result_id)
    return with_seats(match)


@prepared
def _result(pk: int) -> QuerySet[Result]:
    return Result.objects.filter(pk=pk)


@prepared
def _locked_match(pk: int) -> QuerySet[Match]:
    return Match.objects.select_for_update().filter(pk=pk)


def lock_matches(match_ids: Collection[int]) -> list[Match]:
    """Return the matches, without their seats, locked until the transaction ends."""
    return list(Match.objects.select_for_update().filter(pk__in=match_ids).order_by("pk"))


def lock_matches_of(player_ids: Collection[int]) -> None:
    played = Seat.objects.filter(player__in=player_ids).values("match")
    list(Match.objects.select_for_update().filter(pk__in=played).order_by("pk").values_list("pk"))


@transaction.atomic
def create_match(
    game: AnyGame,
    seats: Sequence[NewSeat],
    *,
    options: Mapping[str, str] | None = None,
    mode: Match.Mode = Match.Mode.TABLE,
    best_of: int = 1,
    running_total: bool = False,
    ladder: str = "",
    title: str = "",
    event_url: str = "",
    cards_as_of: datetime | None = None,
    created_by: Player | None = None,
) -> Match:
    """Create a match with these seats in turn order. Partners sit apart (A B A B).

    It checks no permission: the services that pair a round or start a match do that.
    """
    with as_validation_error():
        chosen = game.read_options(options or {})
        teams = game.seating(len(seats), chosen).teams
    _ensure_different([seat.player.pk for seat in seats])
    match = Match.objects.create(
        game=game.key,
        options=chosen,
        mode=mode,
        best_of=best_of,
        running_total=running_total,
        ladder=ladder,
        title=title,
        event_url=event_url,
        cards_as_of=cards_as_of or steady.now(),
        created_by=created_by,
    )
    Seat.objects.bulk_create(
        Seat(match=match, position=n, side=side, **vars(s))
        for n, (s, side) in enumerate(zip(seats, teams, strict=True))
    )
    return match


def create_matches(
    game: AnyGame, matches: Sequence[NewMatch], options: Mapping[str, str], **shared: Any
) -> list[int]:
    """Do as `create_match` for many that have these fields in common, and return their ids."""
    with as_validation_error():
        chosen = game.read_options(options)
        teams = {size: game.seating(size, chosen).teams for size in {len(m.seats) for m in matches}}
    for match in matches:
        _ensure_different([seat.player_id for seat in match.seats])
    rows = [(match.title, match.best_of) for match in matches]
    ids = create_rows(Match, ["title", "best_of"], rows, game=game.key, options=chosen, **shared)
    seats = (
        (pk, position, side, *match.seats[position])
        for pk, match in zip(ids, matches, strict=True)
        for position, side in enumerate(teams[len(match.seats)])
    )
    insert_rows(Seat, ["match_id", "position", "side", *SeatIds._fields], seats)
    return ids


def set_ladder(match_ids: Collection[int], ladder: str) -> None:
    """Move a round's matches to another ladder, or to none."""
    _change(lock_matches(match_ids), ladder=ladder)


@transaction.atomic
def show_announcement(match_ids: Collection[int], text: str) -> None:
    """Show an event's announcement at these matches' tables, or none if it is blank."""
    locked = Match.objects.filter(pk__in=[match.pk for match in lock_matches(match_ids)])
    locked.update(announcement=text, version=F("version") + 1)


@transaction.atomic
def delete_matches(match_ids: Collection[int]) -> None:
    """Delete matches with their results and games, as when a round is taken back."""
    _change([match for match in lock_matches(match_ids) if match.result_id], result=None)
    Match.objects.filter(pk__in=match_ids).only("pk").delete()


def _change(matches: Sequence[Match], **values: Any) -> None:
    """Change what locked matches count for, and tell those who follow their results."""
    if not matches:
        return
    Match.objects.filter(pk__in=[m.pk for m in matches]).update(version=F("version") + 1, **values)
    for match in matches:
        match.version += 1
        for name, value in values.items():
            setattr(match, name, value)
    hooks.results_changed(matches)


def _ensure_different(player_ids: Sequence[int]) -> None:
    if len(set(player_ids)) < len(player_ids):
        raise ValidationError("A player cannot have two seats at one table.")
