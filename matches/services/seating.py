"""Making a match, and doing away with one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils import timezone

from accounts.models import Player
from decks.models import DeckVersion
from games.core.game import AnyGame, BadSetup
from matches import hooks
from matches.models import Match, Seat


@dataclass(frozen=True)
class Sitting:
    player: Player
    deck: DeckVersion | None = None
    plays_as: str = ""
    #: A name for each card of a deck that is nobody's own, such as a preset.
    lineup: Sequence[str] | None = None


def locked(match_id: int) -> Match:
    """The match, with its seats, locked until the transaction ends."""
    match = Match.objects.select_for_update().get(pk=match_id)
    prefetch_related_objects([match], "seats")
    return match


@transaction.atomic
def seat_match(
    game: AnyGame,
    sittings: Sequence[Sitting],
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
    """Seats players in turn order, partners apart (A B A B).

    It checks no role: it is for the services that pair a round or start a casual match.
    """
    try:
        chosen = game.read_options(options or {})
        teams = game.seating(len(sittings), chosen).teams
    except BadSetup as error:
        raise ValidationError(str(error)) from error
    if len({sitting.player.pk for sitting in sittings}) < len(sittings):
        raise ValidationError("A player cannot have two seats at one table.")
    match = Match.objects.create(
        game=game.key,
        options=chosen,
        mode=mode,
        best_of=best_of,
        running_total=running_total,
        ladder=ladder,
        title=title,
        event_url=event_url,
        cards_as_of=cards_as_of or timezone.now(),
        created_by=created_by,
    )
    Seat.objects.bulk_create(
        Seat(match=match, position=n, side=side, **vars(s))
        for n, (s, side) in enumerate(zip(sittings, teams, strict=True))
    )
    return match


@transaction.atomic
def discard_match(match_id: int) -> None:
    """Deletes a match with its results and games, as when a round is taken back."""
    match = locked(match_id)
    if match.result_id:
        match.result = None
        match.touch("result")
        hooks.result_changed(match)
    match.delete()
