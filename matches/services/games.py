"""Sitting down, sideboarding, and starting each game of a match."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import SYSTEM, Actor
from accounts.sentences import Sentence, sentence
from cards.selectors import catalog
from games.core.referee import Referee
from games.core.setup import UNLISTED
from hall.errors import as_validation_error
from matches import engine, hooks
from matches.access import get_seat, require_official, require_seat, seat_unless_official
from matches.models import Match, MatchGame, Seat
from matches.services.answers import settle_for_those_gone
from matches.services.endings import (
    recorded_score,
    resume_later_games,
    update_ending,
    update_result,
)
from matches.services.presence import note_presence
from matches.services.requests import lapse_requests
from matches.services.seating import lock_match


@transaction.atomic
def sit_down(match_id: int, *, by: Actor) -> None:
    """Record that the player has the table open, so that overrides need their consent.

    An open page repeats this, or at a physical table its player soon counts as gone. There, or in
    an event, the first player to sit down starts the first game.
    """
    match = lock_match(match_id)
    seat = require_seat(by, match, "sit at its table")
    if not seat.present:
        seat.present = True
        seat.save(update_fields=["present"])
        match.touch()
        if match.mode == Match.Mode.DEALT and (game := match.current_game()):
            hooks.game_changed(match, game)
    note_presence(match, seat, beat=True)
    settle_for_those_gone(match, seat, by)
    starts = match.mode == Match.Mode.TABLE or match.event_url
    if starts and not match.result and not match.all_games():
        start_game(match_id, by=by)


@transaction.atomic
def start_game(
    match_id: int, *, by: Actor, first: int | None = None, anyway: bool = False
) -> MatchGame:
    """Start the next game, or return the one in progress.

    At a physical table the players may choose who goes `first`, until a move is made. Otherwise the
    first seat moves on by one each game. A dealt match picks its first at random.

    While another player may be sideboarding, this only marks the actor as ready, and returns the
    last game. An official, or anyone at a physical table, may start `anyway`.
    """
    match = lock_match(match_id)
    is_official = seat_unless_official(by, match, "start a game") is None
    seats, dealt = list(match.seats.all()), match.mode == Match.Mode.DEALT
    if first is not None and (dealt or not 0 <= first < len(seats)):
        raise ValidationError("That seat cannot be chosen to start.")
    if anyway and dealt and not is_official:
        raise PermissionDenied("Online, the next game starts when all are ready or time is up.")
    note_presence(match, get_seat(by, match))
    last = match.current_game()
    if last and not last.finished:
        if first in (None, last.order[0]):
            return last
        if last.last_number:
            raise ValidationError("The game has begun, so who starts cannot change.")
        if last.requests.waiting():
            raise ValidationError("A request is waiting. Answer it, and then choose who starts.")
        last.delete()
        last, anyway = match.current_game(), True
    if match.uploaded or match.score or recorded_score(match):
        raise ValidationError("This match is over.")
    if last and not anyway and (seat := get_seat(by, match)):
        _mark_ready(match, seat)
        if sideboarding_seats(match):
            return last
    if first is None:
        lot = secrets.randbelow(len(seats)) if dealt else 0
        first = (last.order[0] + 1) % len(seats) if last else lot
    lapse_requests(match, "The next game has begun.")
    game = _deal(match, seats[first:] + seats[:first], number=last.number + 1 if last else 1)
    match.seats.update(ready=False)
    match.touch()
    hooks.game_changed(match, game)
    return game


def start_game_at(match_id: int, order: list[int], referee: Referee[Any]) -> MatchGame:
    """Start a new match's first game with an opening that its caller has laid out."""
    match = lock_match(match_id)
    game = engine.store_game(match, 1, order, referee, secrets.token_hex(8))
    match.touch()
    hooks.game_changed(match, game)
    return game


def sideboarding_seats(match: Match) -> list[Seat]:
    """Return whom the next game waits for. Whether a deck has a sideboard is its own secret."""
    rules = match.definition.deck_rules
    seats = match.seats.all() if rules and rules.sideboard_size else ()
    return [seat for seat in seats if seat.deck_id and seat.is_here and not seat.ready]


def _mark_ready(match: Match, seat: Seat) -> None:
    seat.ready = True
    seat.save(update_fields=["ready"])
    match.touch()


@transaction.atomic
def award_game(match_id: int, side: int, *, by: Actor, reason: str = "") -> MatchGame:
    """Give `side` the game in progress, or else the next one, whatever the position."""
    match = lock_match(match_id)
    require_official(by, match, "award a game")
    if not 0 <= side < len(match.sides):
        raise ValidationError("This match has no such side.")
    game = start_game(match_id, by=by, anyway=True)
    ending = sentence(
        "{}The game is awarded to {}.", reason and f"{reason} ", match.side_sentence(side)
    )
    return decide_game(lock_match(match_id), game, [side], ending, by=by, given_up=False)


def add_finished_game(
    match_id: int, leaders: list[int], points: list[int], conceded: list[int]
) -> None:
    """Add a game of which only the outcome is known, and leave the match's result as it is."""
    game = start_game(match_id, by=SYSTEM)
    game.set_ending(leaders, "It was played before the event was imported.")
    game.awarded, game.points = True, points or [0] * len(game.match.sides)
    game.conceded = conceded
    game.save()
    hooks.game_changed(lock_match(match_id), game)


def decide_game(
    match: Match,
    game: MatchGame,
    leaders: list[int],
    ending: Sentence,
    *,
    by: Actor,
    given_up: bool = True,
) -> MatchGame:
    """End a game without a move. The caller holds the match's lock and has checked `by`.

    If it was `given_up`, the other sides have conceded. Otherwise they only lose its points.
    """
    update_ending(match, game, engine.load_referee(match, game))
    game.set_ending(leaders, ending)
    game.awarded = True
    if given_up:
        game.conceded = [side for side in range(len(match.sides)) if side not in leaders]
    else:
        game.points = [max(p, 1) if side in leaders else 0 for side, p in enumerate(game.points)]
    game.save()
    lapse_requests(match, "The game is over.")
    audit.record(match, "award", sentence("{}: {}", game, ending), by=by)
    match.touch()
    current = resume_later_games(match, game)
    update_result(match, None, by=by)
    hooks.game_changed(match, current)
    return game


@transaction.atomic
def use_sideboard(match_id: int, counts: Mapping[str, int], *, by: Actor) -> None:
    """Set the next game's deck, as counts of the cards in the deck and the sideboard.

    The player is then ready, and the game starts if the others were waiting for that.
    """
    match = lock_match(match_id)
    seat = require_seat(by, match, "change their deck")
    last = match.current_game()
    if seat.deck is None or last is None or not last.finished:
        raise ValidationError("A registered deck's sideboard is used between games.")
    main = seat.deck.names(as_of=match.cards_as_of)
    spare = seat.deck.names(sideboard=True, as_of=match.cards_as_of)
    brought, chosen = Counter(main + spare), Counter(counts)
    for name, count in chosen.items():
        if not 0 <= count <= brought[name]:
            raise ValidationError(f"You brought {brought[name]} of {name}, not {count}.")
    if chosen.total() != len(main):
        raise ValidationError(f"That makes {chosen.total()} cards, and the deck has {len(main)}.")
    seat.lineup = sorted(chosen.elements())
    seat.save(update_fields=["lineup"])
    _mark_ready(match, seat)
    is_awaited = any(other.ready for other in match.seats.all() if other != seat)
    if is_awaited and not (match.score or recorded_score(match)):
        start_game(match_id, by=by)


def _deal(match: Match, seats: Sequence[Seat], number: int) -> MatchGame:
    definition, dealt = match.definition, match.mode == Match.Mode.DEALT
    cards = catalog(definition, match.cards_as_of)
    decks = [_deck_of(seat, may_have_swapped=number > 1 and not dealt) for seat in seats]
    cards.lookup({name for deck in decks for name in deck or ()})
    for seat, deck in zip(seats, decks, strict=True):
        # The engine's own refusal names the card, and an opponent may be the one who is dealing.
        if dealt and not all(map(cards.find, set(deck or ()))):
            raise ValidationError(f"{seat}'s deck has a card that the hall does not know.")
    with as_validation_error():
        setup = definition.set_up(
            [seat.player.name for seat in seats],
            cards,
            options=match.options,
            seed=secrets.token_hex(16) if dealt else None,
            decks=decks,
        )
        referee = Referee.begin(definition, setup, cards, engine.described_cards(match))
    order = [seat.position for seat in seats]
    return engine.store_game(match, number, order, referee, secrets.token_hex(8))


def _deck_of(seat: Seat, may_have_swapped: bool) -> list[str] | None:
    if seat.lineup is not None:
        return list(seat.lineup)
    if seat.deck is None:
        return None
    # The player may have sideboarded without saying so, so only the deck's size is known.
    unsure = may_have_swapped and seat.deck.names(sideboard=True)
    return [UNLISTED if unsure else name for name in seat.deck.names(as_of=seat.match.cards_as_of)]
