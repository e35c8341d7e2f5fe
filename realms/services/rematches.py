"""Plays a finished online match again, with the same players, seats and decks. It is unrated."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from decks.selectors import latest_versions
from matches.access import require_seat
from matches.models import Match, Seat
from matches.selectors import get_match
from matches.services.seating import lock_match
from realms.deck_pool import ANY_PRESET, DeckChoice
from realms.models import Invitation, OnlineMatch, OnlineSeat
from realms.selectors.play import open_invitations
from realms.services import invitations, lobby, practice


@transaction.atomic
def play_again(match_id: int, *, by: Actor) -> Match | Invitation:
    """Return the new match, or the invitation to it while it waits for the other players."""
    match = get_match(match_id)
    seat = require_seat(by, match, "play it again")
    online_match = OnlineMatch.objects.filter(pk=match_id).first()
    if online_match is None or match.score is None:
        raise ValidationError("Only an online match that is over can be played again.")
    choice = _same_deck(match, seat)
    if online_match.kind == OnlineMatch.Kind.BOT:
        return practice.play_bot_again(match, choice, by=by)
    lobby.lock_lobby()
    earlier = Invitation.objects.filter(rematch_of=match)
    if dealt := Match.objects.filter(pk__in=earlier.values("match")).first():
        return dealt
    if invitation := open_invitations().filter(rematch_of=match).first():
        invitation = invitations.accept_invitation(invitation.secret, choice, by=by)
    else:
        earlier.delete()
        invitation = invitations.invite_again(match, choice, by=by)
    # The old table tells the others who would like to play again.
    lock_match(match_id).touch()
    return invitation.match or invitation


def _same_deck(match: Match, seat: Seat) -> DeckChoice:
    """Return the seat's preset, or its own deck as that is now."""
    if seat.deck is None:
        return DeckChoice(preset=OnlineSeat.objects.get(pk=seat.pk).preset)
    latest = latest_versions(seat.player, match.definition).filter(deck=seat.deck.deck_id).first()
    return DeckChoice(latest) if latest else ANY_PRESET
