"""Matches outside any event."""

from collections.abc import Mapping, Sequence
from itertools import count, islice

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.limits import limit_creation
from accounts.models import Player
from accounts.services.players import Answers, get_or_create_players_limited
from decks.models import DeckVersion
from games.core.game import AnyGame
from hall.errors import as_validation_error
from matches import hooks
from matches.access import require_seat
from matches.models import Match
from matches.services.games import start_game
from matches.services.seating import NewSeat, create_match, lock_match

LADDER = "casual"
BEST_OF = (1, 3, 5)


@transaction.atomic
def start_casual_match(
    game: AnyGame,
    others: Sequence[str] = (),
    *,
    by: Actor,
    answers: Answers | None = None,
    deck: DeckVersion | None = None,
    options: Mapping[str, str] | None = None,
    best_of: int = 1,
    running_total: bool = False,
    rated: bool = False,
) -> Match:
    """Seat the actor and then `others`, by name, and start the first game.

    The match is rated only once the others have agreed too.
    """
    player = by.require_player("start a match")
    limit_creation(player)
    if best_of not in BEST_OF:
        raise ValidationError({"best_of": "A match is best of 1, 3 or 5."})
    if deck and (deck.deck.owner_id != player.pk or deck.deck.game != game.key):
        raise PermissionDenied(f"Bring one of your own {game.name} decks.")
    most = max(seating.seats for seating in game.seatings)
    if len(others) >= most:
        raise ValidationError({"others": f"{game.name} seats at most {most}."})
    with as_validation_error():
        seats, options = game.complete_table(len(others) + 1 if others else None, options or {})
    names = others or _stand_ins(seats - 1, player)
    match = create_match(
        game,
        [
            NewSeat(player, deck),
            *map(NewSeat, get_or_create_players_limited(names, answers, by=by)),
        ],
        options=options,
        best_of=best_of,
        running_total=running_total,
        created_by=player,
    )
    match.seats.filter(player=player).update(wants_rating=rated, present=True)
    start_game(match.pk, by=by)
    return match


@transaction.atomic
def agree_to_rating(match_id: int, wish: bool, *, by: Actor) -> Match:
    """Record whether a player wants the match rated. Once all do, the first move makes it final."""
    match = lock_match(match_id)
    seat = require_seat(by, match, "choose whether it is rated")
    if not _is_casual(match):
        raise ValidationError("Whether this match is rated is not up to its players.")
    if not rating_is_open(match):
        raise ValidationError("It is too late to change whether this match is rated.")
    seat.wants_rating = wish
    seat.save(update_fields=["wants_rating"])
    match.ladder = LADDER if all(each.wants_rating for each in match.seats.all()) else ""
    match.touch("ladder")
    hooks.results_changed([match])
    return match


def rating_is_open(match: Match) -> bool:
    if match.result or not _is_casual(match):
        return False
    return not (match.ladder and match.games.filter(last_number__gt=0).exists())


def _stand_ins(wanted: int, starter: Player) -> list[str]:
    """Return names for unnamed opponents, passing over any that a real person has taken."""
    names = (f"Player {n}" for n in count(2))
    holders = ((name, Player.objects.filter(key=name.lower()).first()) for name in names)
    free = (name for name, held in holders if not (held and (held == starter or held.can_be_asked)))
    return list(islice(free, wanted))


def _is_casual(match: Match) -> bool:
    at_a_table = match.mode == Match.Mode.TABLE
    return at_a_table and not match.event_url and match.ladder in ("", LADDER)
