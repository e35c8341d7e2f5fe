"""Who is what at a match."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from accounts.permissions import Permission
from games.core.events import seat_audience
from games.core.views import SPECTATOR
from matches import hooks
from matches.models import Match, MatchGame, Seat


def seat_of(actor: Actor, match: Match) -> Seat | None:
    if not actor.has_perm(Permission.PLAY):
        return None
    return next((seat for seat in match.seats.all() if seat.player_id == actor.player_id), None)


def is_official(actor: Actor, match: Match) -> bool:
    """The hall's judges, and the staff of the match's event.

    In a realm nobody sees what a judge does, so there one who plays is only a player.
    """
    if match.mode == Match.Mode.DEALT and not match.event_url and seat_of(actor, match):
        return False
    if actor.has_perm(Permission.JUDGE):
        return True
    return actor.player is not None and any(hooks.officiates(actor, match))


def require_official(actor: Actor, match: Match, to: str) -> None:
    if not is_official(actor, match):
        raise PermissionDenied(f"Only a judge or the event's organiser may {to}.")


def require_seat(actor: Actor, match: Match, to: str) -> Seat:
    if seat := seat_of(actor, match):
        return seat
    raise PermissionDenied(f"Only this match's players and officials may {to}.")


def seat_unless_official(actor: Actor, match: Match, to: str) -> Seat | None:
    """The seat for which the actor speaks; None for an official, who speaks for the table."""
    return None if is_official(actor, match) else require_seat(actor, match, to)


def speaks_alone(match: Match, seat: Seat) -> bool:
    """Nothing is at stake, and nobody on another side has a device to answer from."""
    others = [other for other in match.seats.all() if other.side != seat.side]
    at_stake = match.ladder or match.event_url or match.mode == Match.Mode.DEALT
    return not at_stake and not any(other.present or other.player.user_id for other in others)


def live_viewer(actor: Actor, match: Match, game: MatchGame) -> int:
    """At the table a player sees their own cards, and everyone else, judges too, sees none."""
    seat = seat_of(actor, match)
    return seat_audience(game.order.index(seat.position)) if seat else SPECTATOR


def seats_served(actor: Actor, match: Match, game: MatchGame) -> tuple[int | None, list[int]]:
    """In the game's turn order: the actor's own seat, and those for which they may speak."""
    seat = seat_of(actor, match)
    own = game.order.index(seat.position) if seat else None
    if own is not None and match.mode == Match.Mode.DEALT:
        return own, [own]
    serves_all = not match.uploaded and (seat or is_official(actor, match))
    return own, list(range(len(game.order))) if serves_all else []


def open_seats(actor: Actor, match: Match, game: MatchGame) -> list[int]:
    """The game's seats whose hidden cards the actor may see in a replay."""
    over = game.finished and match.score is not None
    if match.uploaded or (over and (match.opened or is_official(actor, match))):
        return list(range(len(game.order)))
    own = seat_of(actor, match)
    shown = [s for s in match.seats.all() if s == own or (over and s.shows_cards)]
    return sorted(game.order.index(seat.position) for seat in shown)
