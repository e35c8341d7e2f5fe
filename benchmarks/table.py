"""How long a move at the table takes, early in a game and very late.

    python -m benchmarks.table

Each request goes through the whole of Django: the move is judged and stored, and the new board is
drawn. Early is moves 1 to 10 of ten games, and late is moves 501 to 600 of one. Few games last that
long, so a judge takes back the last half of any that is about to end.
"""

import secrets
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from random import Random
from statistics import median

import benchmarks.scratch  # noqa: F401

# isort: split
from django.test import Client
from msgspec.structs import replace

from accounts.actors import SYSTEM, Actor
from accounts.models import User
from benchmarks.timing import percentile, time_call
from decks.services.decks import create_deck
from games.core.game import AnyGame
from games.core.history import steps_in_effect
from games.core.referee import Referee
from games.core.simulation import SEAT_NAMES, random_move
from games.registry import all_games, get_game
from matches import engine
from matches.models import Match, MatchGame
from matches.services.games import start_game
from matches.services.play import enter_move
from matches.services.seating import NewSeat, create_match
from tests.fixtures.people import client_for

TARGET_MS = 50


def open_table(game: AnyGame, mode: Match.Mode, users: list[User]) -> MatchGame:
    seats, options = game.complete_table(None, {})
    sittings = [NewSeat(user.player) for user in users[:seats]]
    if game.deck_rules:
        sittings = [
            NewSeat(user.player, create_deck(game, deck.name, deck.text, by=Actor.of(user.player)))
            for user, deck in zip(users[:seats], game.samples.decks, strict=False)
        ]
    return start_game(create_match(game, sittings, options=options, mode=mode).pk, by=SYSTEM)


def time_moves(
    game: MatchGame, phones: list[Client], random: Random, skip: int = 0
) -> Iterator[float]:
    """Play random moves, and yield the milliseconds of each after the first `skip`."""
    match, key, number = game.match, game.last_key, 0
    state = engine.load_referee(match, game).state
    setup = replace(state.setup, seed=state.setup.seed or str(random.random()))
    referee = Referee.begin(match.definition, setup, state.catalog)
    while True:
        step = referee.make(random_move(referee.rules, referee.state, random))
        line, after, key, number = step.line, key, secrets.token_hex(8), number + 1
        if referee.state.outcome:
            count = len(steps_in_effect(referee.steps)) // 2
            referee.submit(f"{setup.seats[0]}: undo {count + 1}")
            enter_move(match.pk, f"{setup.seats[0]}: undo {count}", key=key, after=after, by=SYSTEM)
        elif number <= skip:
            player = match.seats.get(position=game.order[step.seat or 0]).player
            enter_move(match.pk, line, key=key, after=after, by=Actor.of(player))
        else:
            phone, fields = (
                phones[game.order[step.seat or 0]],
                {"line": line, "key": key, "after": after},
            )
            url = f"/matches/{match.pk}/table/"
            headers = {"Redraw": f"{url}position/?v=", "Idempotency-Key": secrets.token_hex(12)}
            answer, ms, _ = time_call(partial(phone.post, headers=headers), f"{url}move/", fields)
            assert answer.json()["html"], answer.content
            yield ms


def main() -> None:
    users, random = [User.objects.create_user(name, None) for name in SEAT_NAMES[:4]], Random(1)
    phones = [client_for(Actor.of(user.player)) for user in users]
    tables = [(game, Match.Mode.DEALT) for game in all_games()]
    print(f"Milliseconds a move. The target is {TARGET_MS} at the 95th percentile.\n")
    print("| game | early, median | early, 95% | late, median | late, 95% |\n|---|--:|--:|--:|--:|")
    for game, mode in [(get_game("mythrel"), Match.Mode.TABLE), *tables]:
        starts = (
            islice(time_moves(open_table(game, mode, users), phones, random), 10) for _ in range(10)
        )
        early = list(chain.from_iterable(starts))
        late = list(
            islice(time_moves(open_table(game, mode, users), phones, random, skip=500), 100)
        )
        cells = [f"{median(each):.1f} | {percentile(each, 95):.1f}" for each in (early, late)]
        print(f"| {game.key}, {mode} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
