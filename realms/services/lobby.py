"""A realm's settings, and the steps shared by queues, invitations and games with bots."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from accounts.permissions import Permission
from files.names import join_names
from games.core.game import AnyGame
from games.core.realms import Realm
from hall.revisions import require_revision
from matches.models import Match
from matches.services.games import start_game
from matches.services.seating import create_match
from realms.deck_pool import DeckPool, PlayableDeck
from realms.models import (
    Invitation,
    LobbyLock,
    MatchClock,
    OnlineMatch,
    OnlineSeat,
    RealmSettings,
    Ticket,
)
from realms.registry import levelling_realm
from realms.selectors.play import current_match, open_invitations, realm_settings

MAX_LEVEL = 100


def lock_lobby() -> None:
    """Lock the lobby until the transaction ends, so that nobody is seated at two tables."""
    LobbyLock.objects.select_for_update().get_or_create(pk=1)


def deck_pool_for(game: AnyGame, realm: Realm) -> DeckPool:
    return DeckPool(game, realm, demands_owned=realm_settings(game, realm).demands_owned)


def ensure_not_playing(player: Player) -> None:
    if current := current_match(player):
        raise ValidationError(
            f"You are playing in {current.match}. Finish or leave that game first."
        )


def ensure_no_guests(host: Player) -> None:
    """Refuse what would end an invitation at which others are seated, unknown to its host."""
    guests = Ticket.objects.filter(invitation__in=open_invitations().filter(host=host))
    if names := list(guests.exclude(player=host).values_list("player__name", flat=True)):
        raise ValidationError(
            f"Your invitation has {join_names(names)} seated. Go back to it, or withdraw it first."
        )


def cancel_waiting(player: Player) -> None:
    """Delete the player's ticket and open invitations. The caller holds the lobby's lock."""
    Ticket.objects.filter(player=player).delete()
    Invitation.objects.filter(host=player, match=None).delete()


def start_match(
    pool: DeckPool,
    kind: OnlineMatch.Kind,
    players: Sequence[Player],
    decks: Sequence[PlayableDeck],
    options: Mapping[str, str] | None = None,
    best_of: int = 1,
) -> Match:
    """Seat the players and deal the first game."""
    match = seat_players(pool, kind, players, decks, options, best_of)
    start_game(match.pk, by=SYSTEM)
    return match


def seat_players(
    pool: DeckPool,
    kind: OnlineMatch.Kind,
    players: Sequence[Player],
    decks: Sequence[PlayableDeck],
    options: Mapping[str, str] | None = None,
    best_of: int = 1,
) -> Match:
    """Make an online match that has no game yet. A bot must be the last player."""
    game, realm = pool.game, pool.realm
    match = create_match(
        game,
        [deck.new_seat(player) for player, deck in zip(players, decks, strict=True)],
        options=dict(options or realm.options),
        mode=Match.Mode.DEALT,
        best_of=best_of,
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
    return match


@transaction.atomic
def update_realm(
    game: AnyGame,
    realm: Realm,
    *,
    by: Actor,
    demands_owned: bool | None = None,
    least_level: int | None = None,
    revision: str = "",
) -> RealmSettings:
    """Change the settings that are not None. They apply from the next match."""
    by.require(Permission.MANAGE_ONLINE_PLAY, "change a realm's settings")
    lock_lobby()
    settings = realm_settings(game, realm)
    before = settings.terms
    require_revision(revision, before)
    if demands_owned is not None:
        if demands_owned and not can_require_owned(game, realm):
            raise ValidationError({"demands_owned": f"{realm.name} deals its own decks."})
        settings.demands_owned = demands_owned
    if least_level is not None:
        if not 1 <= least_level <= MAX_LEVEL:
            raise ValidationError({"least_level": f"A level is from 1 to {MAX_LEVEL}."})
        if least_level > 1 and not can_require_level(game, realm):
            raise ValidationError({"least_level": f"{realm.name} must stay open at level 1."})
        settings.least_level = least_level
    if settings.terms != before:
        settings.save()
        cards = "owned cards only" if settings.demands_owned else "any cards"
        text = f"{game.name}, {realm.name}: {cards}, from level {settings.least_level}."
        audit.record(settings, "realm", text, by=by)
    return settings


def can_require_owned(game: AnyGame, realm: Realm) -> bool:
    return game.deck_rules is not None and not realm.deals_presets


def can_require_level(game: AnyGame, realm: Realm) -> bool:
    """Return False for unranked realms, and for the realm where levels are earned."""
    return realm.ranked and levelling_realm(game) not in (None, realm)
