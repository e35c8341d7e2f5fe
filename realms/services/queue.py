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
from realms.matchmaking import Waiting, candidates
from realms.models import Invitation, OnlineMatch, Ticket
from realms.selectors.play import INVITATION_LASTS, TICKET_LASTS, queued, terms_of
from realms.selectors.rankings import levelling_wins
from realms.services.opening import ensure_free, lock_lobby, open_bout, shelf_of, stop_waiting
from realms.shelf import ANY, Choice, Playable, Shelf
from realms.terms import get_realm, levelling_realm, wins_for

#: A waiting page asks every second, and is only written down this often.
NOTED_EVERY = timedelta(seconds=10)


@transaction.atomic
def join_queue(game: AnyGame, realm: Realm, choice: Choice = ANY, *, by: Actor) -> None:
    """In place of whatever the player waited for. They may be seated at once."""
    player = by.require_player("play online")
    limit_creation(player)
    lock_lobby()
    ensure_free(player)
    _ensure_level(game, realm, player)
    shelf = shelf_of(game, realm)
    # A deck whose side plays only at larger tables would wait for ever.
    shelf.must_fit([shelf.options(player, choice)], teams=(0, 1))
    stop_waiting(player)
    Ticket.objects.create(
        player=player,
        game=game.key,
        realm=realm.key,
        deck=choice.deck,
        preset=choice.preset,
        rating=_rating(game, realm, player),
    )
    _pair(shelf)


@transaction.atomic
def give_up_waiting(*, by: Actor) -> None:
    """Leaves a queue or an invitation's table. A game that was just dealt stands."""
    player = by.require_player("play online")
    lock_lobby()
    stop_waiting(player)


def keep_waiting(*, by: Actor) -> Ticket | None:
    """The player's ticket, if they still wait. Asking keeps it from lapsing.

    Its deck is judged again too, so that nobody waits on with one that can no longer be seated.
    """
    tickets = Ticket.objects.filter(player=by.require_player("play online"))
    ticket, now = tickets.select_related("invitation").first(), timezone.now()
    if ticket and now - ticket.seen_at > NOTED_EVERY:
        tickets.update(seen_at=now)
        if not (ticket.invitation or ticket.trouble):
            game = get_game(ticket.game)
            if not _options(shelf_of(game, get_realm(game, ticket.realm)), ticket):
                return tickets.first()
    return ticket


def waiting_of(ticket: Ticket) -> Waiting:
    return Waiting(ticket.pk, ticket.rating, (timezone.now() - ticket.joined_at).total_seconds())


def pair_queues() -> None:
    """Seats those whose reach has grown enough."""
    places: dict[tuple[str, str], list[Waiting]] = {}
    for ticket in queued():
        places.setdefault((ticket.game, ticket.realm), []).append(waiting_of(ticket))
    for (key, realm), queue in places.items():
        # Looking first spares SQLite its write lock.
        if candidates(queue):
            with transaction.atomic():
                lock_lobby()
                _pair(shelf_of(get_game(key), get_realm(get_game(key), realm)))


@transaction.atomic
def clear_lapsed() -> None:
    lock_lobby()
    now = timezone.now()
    Ticket.objects.filter(invitation=None, seen_at__lt=now - TICKET_LASTS).delete()
    Invitation.objects.filter(created_at__lt=now - INVITATION_LASTS).delete()


def _pair(shelf: Shelf) -> None:
    here = queued().filter(game=shelf.game.key, realm=shelf.realm.key, player__banned_at=None)
    tickets = {ticket.pk: ticket for ticket in here.select_related("player", "deck__deck")}
    pairs = candidates(map(waiting_of, tickets.values()))
    ready = {pk: _options(shelf, tickets[pk]) for pk in {pk for pair in pairs for pk in pair}}
    for pair in pairs:
        options = [ready[pk] for pk in pair]
        if all(options) and (decks := shelf.fit(options, teams=(0, 1))):
            ready |= {pk: [] for pk in pair}
            _seat(shelf, [tickets[pk] for pk in pair], decks)


def _seat(shelf: Shelf, tickets: list[Ticket], decks: list[Playable]) -> None:
    rows = Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets])
    try:
        with transaction.atomic():
            open_bout(shelf, OnlineMatch.Kind.QUEUE, [ticket.player for ticket in tickets], decks)
    except ValidationError as error:
        rows.update(trouble=" ".join(error.messages))
    else:
        rows.delete()


def _options(shelf: Shelf, ticket: Ticket) -> list[Playable]:
    """Cards may have been banned, reworded or given away during the wait. Then there are none."""
    try:
        return shelf.options(ticket.player, Choice(ticket.deck, ticket.preset))
    except (ValidationError, PermissionDenied) as error:
        trouble = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        Ticket.objects.filter(pk=ticket.pk).update(trouble=trouble)
        return []


def _ensure_level(game: AnyGame, realm: Realm, player: Player) -> None:
    least, earned_in = terms_of(game, realm).least_level, levelling_realm(game)
    if least > 1 and earned_in:
        short = wins_for(least) - levelling_wins(game, [player.pk])[player.pk]
        if short > 0:
            raise ValidationError(
                f"{realm.name} opens at level {least}. Win {short} more in {earned_in.name}."
            )


def _rating(game: AnyGame, realm: Realm, player: Player) -> float:
    """A realm with no ladder matches by the game's first."""
    ladder = realm.ladder or next((each.ladder for each in game.realms if each.ladder), "")
    rating = Rating.objects.filter(game=game.key, ladder=ladder, player=player).first()
    return rating.value if rating else elo.START
