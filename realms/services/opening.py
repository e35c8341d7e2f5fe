"""What the queue, invitations and games with bots share. These check no role."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from matches.models import Match
from matches.services.games import start_game
from matches.services.seating import seat_match
from realms.models import Invitation, LobbyLock, MatchClock, OnlineMatch, OnlineSeat, Ticket
from realms.selectors.play import live_bout, terms_of
from realms.shelf import Playable, Shelf


def lock_lobby() -> None:
    """Until the transaction ends. With one lock, nobody is seated at two tables."""
    LobbyLock.objects.select_for_update().get_or_create(pk=1)


def shelf_of(game: AnyGame, realm: Realm) -> Shelf:
    return Shelf(game, realm, demands_owned=terms_of(game, realm).demands_owned)


def ensure_free(player: Player) -> None:
    if bout := live_bout(player):
        raise ValidationError(f"You are playing in {bout.match}. Finish or leave that game first.")


def stop_waiting(player: Player) -> None:
    """For services that hold the lobby's lock. A host's invitation goes with them."""
    Ticket.objects.filter(player=player).delete()
    Invitation.objects.filter(host=player, match=None).delete()


def open_bout(
    shelf: Shelf,
    kind: OnlineMatch.Kind,
    players: Sequence[Player],
    decks: Sequence[Playable],
    options: Mapping[str, str] | None = None,
) -> Match:
    """Seats the players and deals. A bot sits last."""
    game, realm = shelf.game, shelf.realm
    match = seat_match(
        game,
        [deck.sitting(player) for player, deck in zip(players, decks, strict=True)],
        options=dict(options or realm.options),
        mode=Match.Mode.DEALT,
        ladder=realm.ladder,
        title=f"{game.name} {'practice' if kind == OnlineMatch.Kind.BOT else realm.name}",
    )
    bout = OnlineMatch.objects.create(match=match, realm=realm.key, kind=kind)
    OnlineSeat.objects.bulk_create(
        OnlineSeat(seat=seat, bout=bout, preset=deck.name)
        for seat, deck in zip(match.seats.all(), decks, strict=True)
    )
    MatchClock.objects.create(
        match=match,
        prompt=kind == OnlineMatch.Kind.QUEUE,
        bot_position=len(players) - 1 if kind == OnlineMatch.Kind.BOT else None,
    )
    start_game(match.pk, by=SYSTEM)
    return match
