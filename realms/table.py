"""Adds the clock, the players' cosmetics and the Leave button to a dealt match's table."""

from datetime import timedelta

from django.db.models import QuerySet

from accounts.actors import Actor
from hall import steady
from hall.prepared import prepared
from matches.access import get_seat
from matches.hooks import Banner
from matches.models import Match, Seat
from realms.models import Inventory, MatchClock, OnlineMatch, OnlineSeat, Ticket
from realms.selectors.play import find_clock, open_invitations


def has_bot(match: Match) -> bool:
    clock = _clock_of(match)
    return clock is not None and clock.bot_position is not None


def time_left(match: Match) -> timedelta | None:
    clock = _clock_of(match)
    if clock is None or clock.due_at is None or clock.bot_position is not None:
        return None
    return clock.due_at - (clock.paused_at or steady.now())


def table_banner(actor: Actor, match: Match) -> Banner | None:
    if match.mode != Match.Mode.DEALT:
        return None
    seats, own = list(match.seats.all()), get_seat(actor, match)
    inventories = {each.pk: each for each in _inventories_at(match.pk)}
    near = own or seats[0]
    far = next(seat for seat in seats if seat.side != near.side)
    online_seat = _online_seat.first(near.pk)
    clock = _clock_of(match)
    out = clock.out if clock and online_seat and own and match.best_of == 1 else []
    context = {
        "out": near.position in out,
        "also_losing": [s for s in seats if s != near and s.side == near.side]
        if match.definition.team_concedes_together
        else [],
        "idle": far if len(seats) == 2 and far.position in out else None,
        "seats": seats,
        "rematch": _asking_for_rematch(match, own) if online_seat and own and match.score else [],
        "near": inventories.get(near.player_id),
        "far": inventories.get(far.player_id),
        "realm": online_seat and online_seat.bout.realm_of(match),
        "practice": online_seat and online_seat.bout.kind == OnlineMatch.Kind.BOT,
        # The preset's name would reveal much of a hand, so only its player sees it.
        "online_seat": online_seat if own else None,
    }
    backs = {s.position: inventories[s.player_id].back for s in seats if s.player_id in inventories}
    return Banner("realms/_banner.html", "css/cosmetics.css", context, backs)


def _asking_for_rematch(match: Match, own: Seat) -> list[str]:
    tickets = Ticket.objects.filter(invitation__in=open_invitations().filter(rematch_of=match))
    return list(tickets.exclude(player=own.player_id).values_list("player__name", flat=True))


def _clock_of(match: Match) -> MatchClock | None:
    """Do as `match.clock`, with a prepared query."""
    link = Match.clock.related
    if not link.is_cached(match):
        link.set_cached_value(match, find_clock(match.pk))
    return getattr(match, "clock", None)


@prepared
def _inventories_at(match_id: int) -> QuerySet[Inventory]:
    return Inventory.objects.filter(pk__in=Seat.objects.filter(match=match_id).values("player"))


@prepared
def _online_seat(seat_id: int) -> QuerySet[OnlineSeat]:
    return OnlineSeat.objects.select_related("bout").filter(pk=seat_id)
