"""Fills the hall that `serve --demo` opens, through the services. Bots make the moves."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from accounts.services.players import get_or_create_players
from broadcast.demo import add_demo_stream
from decks.models import Deck, DeckVersion
from decks.services.decks import create_deck, update_deck
from games.core.game import AnyGame
from games.core.simulation import SEAT_NAMES
from games.registry import all_games
from matches.autoplay import play_match
from matches.models import Match
from matches.scores import Score
from matches.services.replays import show_all_cards
from matches.services.seating import NewSeat, create_match
from metagame.demo import weekly_decks
from ratings.services.rating import update_ratings
from realms import demo as realms
from series.demo import WEEKS_PLAYED, add_demo_league
from server.demo_judging import add_judging
from server.demo_shop import add_shop
from tournaments.models import Event, Round
from tournaments.selectors.rounds import next_step, tables_of
from tournaments.services import decks, events, pasting, results, rounds
from tournaments.services.imported_dates import date_matches

ABOUT = "A demonstration. Its players are made up, and bots made their moves."
Decks = Mapping[Player, DeckVersion]


@transaction.atomic
def add_demo() -> None:
    """Fill the demo's hall, the first time that it is opened."""
    if Event.objects.exists():
        return
    random, players = Random(1), get_or_create_players(SEAT_NAMES)
    brought = {game: _hand_out_decks(game, players) for game in all_games()}
    first, second = list(brought)[:2]
    _event_of_long_ago(first, players[:2])
    add_demo_league(first, weekly_decks(first, brought[first], WEEKS_PLAYED, Random(3)), Random(2))
    _finished_event(first, brought[first], random)
    skirmish = _pair(_event("Saturday Skirmish", second, brought[second]))
    playing = rounds.publish_round(skirmish.pk, by=SYSTEM)
    add_demo_stream(playing)
    add_judging(playing)
    for game, lists in brought.items():
        _exhibition(game, players, lists, random)
    realms.add_demo_games(players)
    add_shop(first)
    update_ratings()


def _hand_out_decks(game: AnyGame, players: Sequence[Player]) -> Decks:
    """Give each player a sample deck. The first owner of each makes it public."""
    if not game.deck_rules:
        return {}
    # The demo's tables seat two. Samples of a side that needs a larger table come last.
    seatable = [side for side in game.sides if not game.sides_problem([side, ""], [0, 1])]
    samples, given = game.samples.decks[: len(seatable) or None], {}
    for number, player in enumerate(players):
        sample, by = samples[number % len(samples)], Actor.of(player)
        given[player] = version = create_deck(game, sample.name, sample.text, by=by)
        if number < len(samples):
            deck = Deck.objects.get(pk=version.deck_id)
            update_deck(deck.pk, deck.revision, visibility=Deck.Visibility.PUBLIC, by=by)
    return given


def _event(name: str, game: AnyGame, lists: Decks) -> Event:
    event = events.create_event(name=name, game=game.key, about=ABOUT, lists_open=True, by=SYSTEM)
    pasting.enter_names(event.pk, "\n".join(player.name for player in lists), by=SYSTEM)
    for member in event.members.select_related("player"):
        player = member.player
        decks.register_deck(member.entry_id, player.pk, lists[player], by=Actor.of(player))
    return event


def _pair(event: Event) -> Round:
    return rounds.pair_round(event.pk, by=SYSTEM)


def _event_of_long_ago(game: AnyGame, regulars: Sequence[Player]) -> None:
    """Two of its players have not come since, so they are resting."""
    then = timezone.now() - timedelta(days=settings.RESTING_DAYS + 30)
    event = events.create_event(name="Opening Night", game=game.key, starts_at=then, by=SYSTEM)
    names = ["Ivy", "Jon", *(player.name for player in regulars)]
    pasting.enter_names(event.pk, "\n".join(names), by=SYSTEM)
    for _ in range(2):
        for table in tables_of(rounds.publish_round(_pair(event).pk, by=SYSTEM)):
            results.report_table(table.pk, Score((2, 1)), by=SYSTEM)
    date_matches(event)
    events.finish_event(event.pk, by=SYSTEM)


def _finished_event(game: AnyGame, lists: Decks, random: Random) -> None:
    """Run an event to its end. Only the last round's top table is recorded move by move."""
    event = _event("Friday Night Open", game, lists)
    events.update_event(event.pk, by=SYSTEM, prizes="1: Six packs\n2: Three packs\n3-4: A promo")
    playing = True
    while playing:
        tables = list(tables_of(rounds.publish_round(_pair(event).pk, by=SYSTEM)))
        event.refresh_from_db()
        playing = next_step(event) != "finish"
        if not playing and (featured := tables.pop(0).match_id):
            play_match(featured, random)
        for table in tables:
            wins = random.choice([(2, 0), (2, 1), (1, 2), (0, 2)])
            results.report_table(table.pk, Score(wins), by=SYSTEM)
    events.finish_event(event.pk, by=SYSTEM)


def _exhibition(game: AnyGame, players: Sequence[Player], lists: Decks, random: Random) -> None:
    seats, options = game.complete_table(None, {})
    # Neighbours hold different decks, and so may share a table in a game with sides.
    first = random.randrange(len(players) - seats + 1)
    sittings = [NewSeat(player, lists.get(player)) for player in players[first : first + seats]]
    match = create_match(game, sittings, options=options, mode=Match.Mode.DEALT, title="Exhibition")
    play_match(match.pk, random)
    show_all_cards(match.pk, True, by=SYSTEM)
