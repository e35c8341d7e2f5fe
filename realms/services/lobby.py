"""Steps shared by queues, invitations and games with bots. The callers check permissions."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from matches.models import Match
from matches.services.games import start_game
from matches.services.seating import create_match
from realms.deck_pool import DeckPool, PlayableDeck
from realms.models import Invitation, LobbyLock, MatchClock, OnlineMatch, OnlineSeat, Ticket
from realms.selectors.play import current_online_match, get_realm_settings


def lock_lobby() -> None:
    """Lock the lobby until the transaction ends, so that nobody is seated at two tables."""
    LobbyLock.objects.select_for_update().get_or_create(pk=1)


def deck_pool_for(game: AnyGame, realm: Realm) -> DeckPool:
    return DeckPool(game, realm, demands_owned=get_realm_settings(game, realm).demands_owned)


def ensure_not_playing(player: Player) -> None:
    if online_match := current_online_match(player):
        raise ValidationError(
            f"You are playing in {online_match.match}. Finish or leave that game first."
        )


def cancel_waiting(player: Player) -> None:
    """Delete the player's ticket and open invitations. The caller holds the lobby's lock."""
    Ticket.objects.filter(player=player).delete()
    Invitation.objects.filter(host=player, match=None).delete()


def start_online_match(
    pool: DeckPool,
    kind: OnlineMatch.Kind,
    players: Sequence[Player],
    decks: Sequence[PlayableDeck],
    options: Mapping[str, str] | None = None,
) -> Match:
    """Seat the players and deal the first game. A bot must be the last player."""
    game, realm = pool.game, pool.realm
    match = create_match(
        game,
        [deck.sitting(player) for player, deck in zip(players, decks, strict=True)],
        options=dict(options or realm.options),
        mode=Match.Mode.DEALT,
        ladder=realm.ladder,
        title=f"{game.name} {'practice' if kind == OnlineMatch.Kind.BOT else realm.name}",
    )
    online_match = OnlineMatch.objects.create(match=match, realm=realm.key, kind=kind)
    OnlineSeat.objects.bulk_create(
        OnlineSeat(seat=seat, bout=online_match, preset=deck.name)
        for seat, deck in zip(match.seats.all(), decks, strict=True)
    )
    MatchClock.objects.create(
        match=match,
        prompt=kind == OnlineMatch.Kind.QUEUE,
        bot_position=len(players) - 1 if kind == OnlineMatch.Kind.BOT else None,
    )
    start_game(match.pk, by=SYSTEM)
    return match
