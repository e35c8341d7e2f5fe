"""A real `serve` on the scratch hall, and an event whose players each have a phone."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random
from subprocess import Popen

from accounts.permissions import Role
from benchmarks.scratch import FOLDER

# isort: split
from django.db import transaction

from accounts.actors import SYSTEM, Actor
from accounts.models import Player, User
from benchmarks.phones import Phone
from games.bots.players import BOTS
from games.core.referee import Referee
from games.registry import get_game
from matches.models import Match
from tests.fixtures.halls import Hall
from tests.fixtures.people import client_for
from tournaments.models import Event
from tournaments.services import entries, events

# The phones are coroutines, and look things up in the database between requests.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
GAME = get_game("mythrel")
_KEPT = ("DATABASE_URL", "REDIS_URL", "MYTHHALL_DATA", "MYTHHALL_WEB_PROCESSES")
HALL = Hall(FOLDER / "server", **{name: os.environ.get(name, "") for name in _KEPT})


@contextmanager
def serving() -> Iterator[Popen[bytes]]:
    with HALL.serving() as server:
        HALL.ask("/healthz")
        yield server


def errors_logged() -> list[str]:
    return [line[:500] for line in HALL.said.splitlines() if '"level": "error"' in line]


@transaction.atomic
def open_event(names: Sequence[str], **settings: object) -> Event:
    event = events.create_event(name="Benchmark", game=GAME.key, by=SYSTEM, **settings)
    entries.enter_names(event.pk, "\n".join(names), by=SYSTEM)
    return event


@transaction.atomic
def phones_of(event: Event) -> dict[int, Phone]:
    """By player, each signed in as a guest."""
    return {p.pk: _browser(p) for p in Player.objects.filter(memberships__event=event)}


@cache
def laptop() -> Phone:
    return _browser(User.objects.create_user("Desk", roles=[Role.ADMINISTRATOR]).player)


def _browser(player: Player) -> Phone:
    return Phone(HALL.port, client_for(Actor.of(player)).cookies["sessionid"].value)


def whole_game(match: Match, random: Random) -> list[tuple[int, str]]:
    """A game between bots with sample decks, as a table enters it: each move's player and line."""
    players = [seat.player for seat in match.seats.all()]
    names, cards = [player.name for player in players], GAME.samples.catalog
    decks = [deck.main for deck in random.sample(GAME.samples.decks, 2)]
    setup = GAME.set_up(names, cards, seed=str(random.random()), decks=decks)
    dealt = Referee.begin(GAME, setup, cards)
    table = Referee.begin(GAME, GAME.set_up(names, cards), cards)
    while not dealt.state.outcome:
        seat = dealt.rules.seats_to_act(dealt.state)[0]
        move = BOTS["greedy"].move(GAME, dealt.state, seat, random)
        table.submit(dealt.make(move).line, live=True)
    if not table.state.outcome:  # A deck ran out, which a table with no lists cannot know.
        return whole_game(match, random)
    return [(players[step.seat].pk, step.line) for step in table.steps[1:]]
