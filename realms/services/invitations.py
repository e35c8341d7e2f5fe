"""Games by invitation. They are unranked, since their players choose each other."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.limits import limit_creation
from accounts.models import Player
from games.core.game import AnyGame
from hall import steady
from hall.errors import Conflict, as_validation_error
from matches.models import Match
from ratings import elo
from realms.deck_pool import ANY_PRESET, DeckChoice, DeckPool, PlayableDeck
from realms.models import Invitation, OnlineMatch, Ticket
from realms.registry import get_realm
from realms.selectors.play import current_match, get_invitation, open_invitations
from realms.services import lobby

LENGTHS = {1: "One game", 3: "Best of three"}


@transaction.atomic
def invite(
    game: AnyGame,
    choice: DeckChoice = ANY_PRESET,
    *,
    by: Actor,
    seats: int | None = None,
    options: Mapping[str, str] | None = None,
    best_of: int = 1,
) -> Invitation:
    """Create an invitation with the actor in the first seat. It replaces their earlier ticket.

    An invitation that they have open is changed instead, since its link may have been sent.
    """
    host = by.require_player("invite someone")
    limit_creation(host)
    with as_validation_error():
        seats, options = game.complete_table(seats, options or {})
    if best_of not in LENGTHS or (best_of > 1 and seats > 2):
        raise ValidationError("A match is one game or, between two players, the best of three.")
    lobby.lock_lobby()
    invitation = open_invitations().filter(host=host, rematch_of=None).first()
    terms = {"game": game.key, "seats": seats, "options": dict(options), "best_of": best_of}
    if invitation is None or any(getattr(invitation, key) != terms[key] for key in terms):
        lobby.ensure_no_guests(host)
    if invitation is None:
        lobby.cancel_waiting(host)
        invitation = Invitation(host=host)
    vars(invitation).update(terms)
    invitation.created_at = steady.now()
    invitation.save()
    _take_seat(invitation, host, choice)
    return invitation


def invite_again(match: Match, choice: DeckChoice, *, by: Actor) -> Invitation:
    """Invite the players of a match to another like it. The caller holds the lobby's lock."""
    host = by.require_player("invite someone")
    limit_creation(host)
    lobby.ensure_no_guests(host)
    lobby.cancel_waiting(host)
    invitation = Invitation.objects.create(
        host=host,
        game=match.game,
        seats=len(match.seats.all()),
        options=match.options,
        best_of=match.best_of,
        rematch_of=match,
    )
    _take_seat(invitation, host, choice)
    return invitation


@transaction.atomic
def accept_invitation(secret: str, choice: DeckChoice = ANY_PRESET, *, by: Actor) -> Invitation:
    """Take the next seat, and deal the game if it is the last. Accepting twice is harmless."""
    player = by.require_player("accept an invitation")
    lobby.lock_lobby()
    invitation = get_invitation(secret)
    if invitation.match and not invitation.match.seats.filter(player=player).exists():
        raise Conflict("Every seat at this table has been taken.")
    if not invitation.match and not invitation.tickets.filter(player=player).exists():
        lobby.ensure_no_guests(player)
        lobby.cancel_waiting(player)
        _take_seat(invitation, player, choice)
    return invitation


def _take_seat(invitation: Invitation, player: Player, choice: DeckChoice) -> None:
    lobby.ensure_not_playing(player)
    game = invitation.definition
    pool = lobby.deck_pool_for(game, get_realm(game))
    seated = list(invitation.tickets.select_related("player", "deck__deck"))
    players = list(dict.fromkeys([*(ticket.player for ticket in seated), player]))
    others = {t.player: _playable_decks(pool, t) for t in seated if t.player != player}
    options = others | {player: pool.allowed_decks(player, choice)}
    teams = invitation.seating.teams
    if invitation.rematch_of:
        players, teams = _in_their_old_seats(invitation.rematch_of, players)
    decks = pool.assign_or_refuse([options[each] for each in players], teams)
    if len(decks) < invitation.seats:
        fields = {"game": game.key, "realm": pool.realm.key, "invitation": invitation}
        Ticket.objects.update_or_create(
            player=player,
            defaults={**fields, "deck": choice.deck, "preset": choice.preset, "rating": elo.START},
        )
        return
    kind = OnlineMatch.Kind.INVITATION
    invitation.match = lobby.start_match(
        pool, kind, players, decks, invitation.options, invitation.best_of
    )
    invitation.save(update_fields=["match"])
    invitation.tickets.all().delete()


def _in_their_old_seats(
    match: Match, players: Sequence[Player]
) -> tuple[list[Player], tuple[int, ...]]:
    """Return the players in their old order, and the team of each seat, the empty ones last."""
    seats = sorted(match.seats.all(), key=lambda seat: seat.player not in players)
    if set(players) - {seat.player for seat in seats}:
        raise PermissionDenied("This rematch is for the players of the last match.")
    return [seat.player for seat in seats[: len(players)]], tuple(seat.side for seat in seats)


def _playable_decks(pool: DeckPool, ticket: Ticket) -> list[PlayableDeck]:
    """Return a seated player's decks. A refusal omits the cause, which would reveal cards."""
    if current_match(ticket.player):
        raise ValidationError(f"{ticket.player} is in another game. Sit down when it has ended.")
    try:
        return pool.allowed_decks(ticket.player, DeckChoice(ticket.deck, ticket.preset))
    except (ValidationError, PermissionDenied) as error:
        raise ValidationError(
            f"{ticket.player}'s deck can no longer be played here. Ask them to sit down again."
        ) from error
