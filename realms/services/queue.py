"""The queues that match players by rating."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from accounts.limits import limit_creation
from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from games.registry import get_game
from ratings import elo
from ratings.models import Rating
from realms.deck_pool import ANY_PRESET, DeckChoice, DeckPool, PlayableDeck
from realms.levels import levelling_realm, wins_for_level
from realms.matchmaking import QueuedPlayer, candidate_pairs
from realms.models import Invitation, OnlineMatch, Ticket
from realms.registry import get_realm
from realms.selectors.play import (
    INVITATION_LIFETIME,
    TICKET_LIFETIME,
    get_realm_settings,
    queued_tickets,
)
from realms.selectors.rankings import levelling_wins
from realms.services.lobby import (
    cancel_waiting,
    deck_pool_for,
    ensure_not_playing,
    lock_lobby,
    start_online_match,
)

#: A waiting page asks every second, and is only written down this often.
SEEN_AT_INTERVAL = timedelta(seconds=10)


@transaction.atomic
def join_queue(game: AnyGame, realm: Realm, choice: DeckChoice = ANY_PRESET, *, by: Actor) -> None:
    """In place of whatever the player waited for. They may be seated at once."""
    player = by.require_player("play online")
    limit_creation(player)
    lock_lobby()
    ensure_not_playing(player)
    _ensure_level(game, realm, player)
    pool = deck_pool_for(game, realm)
    # A deck whose side plays only at larger tables would wait for ever.
    pool.assign_or_refuse([pool.allowed_decks(player, choice)], teams=(0, 1))
    cancel_waiting(player)
    Ticket.objects.create(
        player=player,
        game=game.key,
        realm=realm.key,
        deck=choice.deck,
        preset=choice.preset,
        rating=_rating(game, realm, player),
    )
    _pair(pool)


@transaction.atomic
def leave_queue(*, by: Actor) -> None:
    """Leaves a queue or an invitation's table. A game that was just dealt stands."""
    player = by.require_player("play online")
    lock_lobby()
    cancel_waiting(player)


def renew_ticket(*, by: Actor) -> Ticket | None:
    """The player's ticket, if they still wait. Asking keeps it from lapsing.

    Its deck is judged again too, so that nobody waits on with one that can no longer be seated.
    """
    tickets = Ticket.objects.filter(player=by.require_player("play online"))
    ticket, now = tickets.select_related("invitation").first(), timezone.now()
    if ticket and now - ticket.seen_at > SEEN_AT_INTERVAL:
        tickets.update(seen_at=now)
        if not (ticket.invitation or ticket.trouble):
            game = get_game(ticket.game)
            if not _playable_decks(deck_pool_for(game, get_realm(game, ticket.realm)), ticket):
                return tickets.first()
    return ticket


def queued_player(ticket: Ticket) -> QueuedPlayer:
    return QueuedPlayer(
        ticket.pk, ticket.rating, (timezone.now() - ticket.joined_at).total_seconds()
    )


def pair_queues() -> None:
    """Seats those whose reach has grown enough."""
    places: dict[tuple[str, str], list[QueuedPlayer]] = {}
    for ticket in queued_tickets():
        places.setdefault((ticket.game, ticket.realm), []).append(queued_player(ticket))
    for (key, realm), queue in places.items():
        # Looking first spares SQLite its write lock.
        if candidate_pairs(queue):
            with transaction.atomic():
                lock_lobby()
                _pair(deck_pool_for(get_game(key), get_realm(get_game(key), realm)))


@transaction.atomic
def delete_expired() -> None:
    lock_lobby()
    now = timezone.now()
    Ticket.objects.filter(invitation=None, seen_at__lt=now - TICKET_LIFETIME).delete()
    Invitation.objects.filter(created_at__lt=now - INVITATION_LIFETIME).delete()


def _pair(pool: DeckPool) -> None:
    here = queued_tickets().filter(game=pool.game.key, realm=pool.realm.key, player__banned_at=None)
    tickets = {ticket.pk: ticket for ticket in here.select_related("player", "deck__deck")}
    pairs = candidate_pairs(map(queued_player, tickets.values()))
    ready = {pk: _playable_decks(pool, tickets[pk]) for pk in {pk for pair in pairs for pk in pair}}
    for pair in pairs:
        options = [ready[pk] for pk in pair]
        if all(options) and (decks := pool.assign_decks(options, teams=(0, 1))):
            ready |= {pk: [] for pk in pair}
            _seat(pool, [tickets[pk] for pk in pair], decks)


def _seat(pool: DeckPool, tickets: list[Ticket], decks: list[PlayableDeck]) -> None:
    rows = Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets])
    try:
        with transaction.atomic():
            start_online_match(
                pool, OnlineMatch.Kind.QUEUE, [ticket.player for ticket in tickets], decks
            )
    except ValidationError as error:
        rows.update(trouble=" ".join(error.messages))
    else:
        rows.delete()


def _playable_decks(pool: DeckPool, ticket: Ticket) -> list[PlayableDeck]:
    """Cards may have been banned, reworded or given away during the wait. Then there are none."""
    try:
        return pool.allowed_decks(ticket.player, DeckChoice(ticket.deck, ticket.preset))
    except (ValidationError, PermissionDenied) as error:
        trouble = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        Ticket.objects.filter(pk=ticket.pk).update(trouble=trouble)
        return []


def _ensure_level(game: AnyGame, realm: Realm, player: Player) -> None:
    least, earned_in = get_realm_settings(game, realm).least_level, levelling_realm(game)
    if least > 1 and earned_in:
        short = wins_for_level(least) - levelling_wins(game, [player.pk])[player.pk]
        if short > 0:
            raise ValidationError(
                f"{realm.name} opens at level {least}. Win {short} more in {earned_in.name}."
            )


def _rating(game: AnyGame, realm: Realm, player: Player) -> float:
    """A realm with no ladder matches by the game's first."""
    ladder = realm.ladder or next((each.ladder for each in game.realms if each.ladder), "")
    rating = Rating.objects.filter(game=game.key, ladder=ladder, player=player).first()
    return rating.value if rating else elo.START
