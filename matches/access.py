"""Who may do and see what in a match."""

from django.core.exceptions import PermissionDenied

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from accounts.sentences import sentence
from games.core.events import seat_audience
from games.core.views import SPECTATOR
from matches import hooks
from matches.models import Match, MatchGame, Seat


def get_seat(actor: Actor, match: Match) -> Seat | None:
    if not actor.has_perm(Permission.PLAY):
        return None
    return next((seat for seat in match.seats.all() if seat.player_id == actor.player_id), None)


def is_official(actor: Actor, match: Match) -> bool:
    """Return whether the actor is a judge of the hall, or runs or judges the match's event.

    Whoever sits in the match is only a player in it, whatever their role, unless they are the
    event's only judge. What they then do as an official goes through `log_own_ruling`.
    """
    if get_seat(actor, match):
        return bool(match.event_url) and any(hooks.is_only_event_judge(actor, match))
    if actor.has_perm(Permission.JUDGE):
        return True
    return actor.player is not None and any(hooks.is_event_judge(actor, match))


def sets_results(actor: Actor, match: Match) -> bool:
    """Return whether the actor's word on the result is final: an official's, or a scorekeeper's.

    An official who sits in the match leaves its result to any scorekeeper.
    """
    if get_seat(actor, match):
        return bool(match.event_url) and any(hooks.is_only_event_staff(actor, match))
    if actor.has_perm(Permission.JUDGE):
        return True
    return actor.player is not None and any(hooks.is_event_staff(actor, match))


def reads_hidden_cards(actor: Actor, match: Match) -> bool:
    """Return whether the actor is an official who plays neither in the match nor in its event."""
    if get_seat(actor, match) or not is_official(actor, match):
        return False
    return not any(hooks.is_event_entrant(actor, match))


def may_delete(actor: Actor, match: Match) -> bool:
    is_uploader = actor.player is not None and actor.player_id == match.created_by_id
    return match.uploaded and (is_uploader or is_official(actor, match))


def require_official(actor: Actor, match: Match, to: str) -> None:
    """Refuse anyone but an official. Call it in the transaction of the ruling, which it may log."""
    _require_office(is_official(actor, match), actor, match, to)


def require_setting_results(actor: Actor, match: Match, to: str) -> None:
    _require_office(sets_results(actor, match), actor, match, to)


def _require_office(holds_it: bool, actor: Actor, match: Match, to: str) -> None:
    if not holds_it:
        plays = " You play in this match, so ask another." if get_seat(actor, match) else ""
        raise PermissionDenied(f"Only a judge or the event's organiser may {to}.{plays}")
    log_own_ruling(actor, match, to)


def log_own_ruling(actor: Actor, match: Match, to: str) -> None:
    """Log it if the official sits in the match. `to` says what they used their office for."""
    if seat := get_seat(actor, match):
        text = sentence("{} plays in this match, and acted as the only staff to {}.", seat, to)
        audit.record(match, "own match", text, by=actor)


def require_seat(actor: Actor, match: Match, to: str) -> Seat:
    if seat := get_seat(actor, match):
        return seat
    raise PermissionDenied(f"Only this match's players and officials may {to}.")


def seat_unless_official(actor: Actor, match: Match, to: str) -> Seat | None:
    """Return the actor's seat, or None for an official. Refuse anyone else."""
    return None if is_official(actor, match) else require_seat(actor, match, to)


def live_viewer(actor: Actor, match: Match, game: MatchGame) -> int:
    """Return whose cards the actor sees at the live table: their own, or nobody's."""
    seat = get_seat(actor, match)
    return seat_audience(game.order.index(seat.position)) if seat else SPECTATOR


def controlled_seats(actor: Actor, match: Match, game: MatchGame) -> tuple[int | None, list[int]]:
    """Return the actor's own seat, and the seats that they may enter moves for, in turn order."""
    seat = get_seat(actor, match)
    own = game.order.index(seat.position) if seat else None
    if own is not None and match.mode == Match.Mode.DEALT:
        return own, [own]
    serves_all = not match.uploaded and (seat or is_official(actor, match))
    return own, list(range(len(game.order))) if serves_all else []


def visible_seats(actor: Actor, match: Match, game: MatchGame) -> list[int]:
    """Return the seats whose hidden cards the actor may see in a replay."""
    if game.finished and match.score is not None and reads_hidden_cards(actor, match):
        return list(range(len(game.order)))
    return open_seats(actor, match, game)


def open_seats(actor: Actor, match: Match, game: MatchGame) -> list[int]:
    """Return the actor's own seat, and those whose cards have been opened to everyone."""
    if match.uploaded:
        return list(range(len(game.order)))
    own, over = get_seat(actor, match), game.finished and match.score is not None
    shown = [s for s in match.seats.all() if s == own or (over and _is_opened(match, s))]
    return sorted(game.order.index(seat.position) for seat in shown)


def _is_opened(match: Match, seat: Seat) -> bool:
    # Somebody who has deleted their account can no longer take their list back.
    return (match.opened or seat.shows_cards) and not (seat.deck_id and seat.player.erased_at)
