"""Starts games against a bot. They are unrated and have no clock."""

from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.limits import limit_creation
from accounts.models import Player
from accounts.selectors import first_unused_name
from games.core.game import AnyGame
from matches.models import Match
from realms.deck_pool import ANY_PRESET, DeckChoice, DeckPool, PlayableDeck, deck_lines
from realms.models import BotPlayer, OnlineMatch, OnlineSeat, Ticket
from realms.registry import get_realm
from realms.selectors.play import unfinished_seats
from realms.services.leaving import leave_match
from realms.services.lobby import lock_lobby, start_match

#: Each bot's name and style of play, keyed by its kind in `games.bots.players.BOTS`.
OPPONENTS = {
    "random": ("Pip the Bot", "plays at random"),
    "lookahead": ("Sage the Bot", "looks ahead"),
}
#: In place of a preset's name, for a bot that plays one of its opponent's decks.
BORROWED = "(borrowed)"


@transaction.atomic
def play_bot(
    game: AnyGame,
    kind: str,
    choice: DeckChoice = ANY_PRESET,
    *,
    by: Actor,
    bot_choice: DeckChoice = ANY_PRESET,
) -> Match:
    """Start a match against a bot, which plays a preset or one of the player's own decks."""
    player = by.require_player("play against a bot")
    pool = DeckPool(game, get_realm(game))
    options = [pool.allowed_decks(player, each) for each in (choice, bot_choice)]
    own, bots = pool.assign_or_refuse(options, teams=(0, 1))
    # The bot has only the cards of a borrowed deck, so the deck's record stays its owner's.
    if bots.version:
        bots = PlayableDeck(BORROWED, bots.side, bots.lines)
    return start_match(pool, OnlineMatch.Kind.BOT, begin_practice(game, kind, by=by), [own, bots])


@transaction.atomic
def play_bot_again(match: Match, choice: DeckChoice, *, by: Actor) -> Match:
    """Start another match against this match's bot, which keeps its cards if it had a list."""
    player, game = by.require_player("play against a bot"), match.definition
    seat = OnlineSeat.objects.select_related("seat").get(bout=match.pk, seat__position=1)
    kind, lineup = BotPlayer.objects.get(player=seat.seat.player_id).kind, seat.seat.lineup
    if lineup is None:
        return play_bot(game, kind, choice, by=by)
    pool = DeckPool(game, get_realm(game))
    same = PlayableDeck(seat.preset, seat.seat.plays_as, deck_lines(lineup, ()))
    decks = pool.assign_or_refuse([pool.allowed_decks(player, choice), [same]], teams=(0, 1))
    return start_match(pool, OnlineMatch.Kind.BOT, begin_practice(game, kind, by=by), decks)


def begin_practice(game: AnyGame, kind: str, *, by: Actor) -> list[Player]:
    """Return the player and the bot, having ended the player's unfinished practice in this game.

    The player leaves any queue, so that a rated game does not start while they practise.
    """
    player = by.require_player("play against a bot")
    limit_creation(player)
    if kind not in OPPONENTS:
        raise ValidationError({"bot": f"The bots are {' and '.join(OPPONENTS)}."})
    lock_lobby()
    Ticket.objects.filter(player=player, invitation=None).delete()
    bot = bot_player(kind)
    if earlier := unfinished_practice(player, game):
        leave_match(earlier.pk, by=by)
    return [player, bot]


def unfinished_practice(player: Player, game: AnyGame, *, guided: bool = False) -> Match | None:
    seats = unfinished_seats(player).filter(bout__kind=OnlineMatch.Kind.BOT)
    seats = seats.filter(bout__match__game=game.key, bout__match__guided=guided)
    return online_seat.bout.match if (online_seat := seats.first()) else None


def bot_player(kind: str) -> Player:
    if bot := BotPlayer.objects.select_related("player").filter(kind=kind).first():
        return bot.player
    name = OPPONENTS[kind][0]
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    player = Player.objects.create(name=first_unused_name(names))
    return BotPlayer.objects.create(kind=kind, player=player).player
