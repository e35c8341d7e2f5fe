"""Events that go on while the server and its workers are killed at random moments.

    python -m benchmarks.crashes [--kills 1000] [--answers 40]
    DATABASE_URL=postgres://... REDIS_URL=redis://... python -m benchmarks.crashes

Phones play several small events at once, without a pause: they record games, and report and confirm
scores, while the desk pairs, publishes and corrects. Each sends a request again until it is
answered, as the pages' unsent queue does. `serve` and all its children get SIGKILL at a random
moment, within `--answers` answers. The events in play are audited before each restart, and all of
them at the end. Then the worker catches up, and its ratings are compared with a rebuild. The kernel
survives, so this is no test of a power cut.

A restart takes a few seconds, so the default is only 20 kills. Exit 1: a fault.
"""

import asyncio
import secrets
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise
from random import Random

from benchmarks import room
from benchmarks.server import kill_group, logged_errors, serving

# isort: split
from django.db import connection
from django.db.models import Prefetch, QuerySet

from accounts.actors import SYSTEM
from accounts.models import AuditEntry
from benchmarks import read_options
from benchmarks.client import NO_ANSWER, Phone
from games.core.history import replay_steps
from games.core.snapshots import take_snapshot
from matches import engine
from matches.models import Match, MatchGame, Move, Result
from ratings.models import PendingRating, Rating, RatingChange
from ratings.services.rating import rebuild_ratings
from tests.fixtures.halls import eventually
from tournaments.models import Event, Pairing, PairingSide, Round

EVENTS_AT_ONCE, PLAYERS, ROUNDS = 3, 7, 4


class EventDay:
    """The phones that play the events, and every write that the hall has acknowledged."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.keys = (f"key-{n}" for n in count())
        self.open = asyncio.Event()
        self.answers = 0
        self.cut_short: Counter[str] = Counter()
        #: Each move's match, key and line.
        self.moves: list[tuple[int, str, str]] = []
        #: Each match's versions of its result, in order.
        self.results: dict[int, list[tuple[list[int], str]]] = {}
        #: Whether each round is published, by its event and number.
        self.rounds: dict[tuple[int, int], bool] = {}
        #: The events that have been played to their end, and those of them that are audited.
        self.over: set[int] = set()
        self.audited: set[int] = set()

    async def send(self, phone: Phone, path: str, **form: object) -> None:
        kind, pk = path.split("/")[1:3]
        poll = f"/{kind}/{pk}/{'table/position/' if kind == 'matches' else ''}?v=0"
        form["idempotency_key"] = secrets.token_hex(12)
        while await self.open.wait():
            try:
                answer = await phone.request(path, form, redraw=poll)
            except NO_ANSWER:
                assert not self.open.is_set(), f"{path} got no answer from a live server"
                self.cut_short[path.split("/")[-2]] += 1
            else:
                assert answer.status == 200, (path, form, answer)
                self.answers += 1
                return

    async def run_events(self, name: str) -> None:
        desk = room.desk_laptop()
        while True:
            event = room.open_event([f"{name} {n}" for n in range(PLAYERS)], best_of=1)
            phones, url = room.phones_by_player(event), event.get_absolute_url()
            for number in range(1, ROUNDS + 1):
                await self.send(desk, f"{url}pair/", number=number)
                self.rounds[event.pk, number] = False
                await self.send(desk, f"{url}rounds/{number}/publish/")
                self.rounds[event.pk, number] = True
                tables = Pairing.objects.filter(round__event=event, round__number=number)
                await asyncio.gather(*(self.play(t, phones) for t in tables.exclude(match=None)))
                await self.correct(event)
            self.over.add(event.pk)
            for phone in phones.values():
                phone.close()

    async def play(self, table: Pairing, phones: dict[int, Phone]) -> None:
        match, url = table.match, table.get_absolute_url()
        one, other = (phones[seat.player_id] for seat in match.seats.all())
        if self.random.random() < 0.1:
            await self.record(match, phones)
        else:
            await self.send(one, f"{url}report/", box="A", key=next(self.keys))
            self.results[match.pk] = [([1, 0], "reported")]
        match.refresh_from_db()
        if match.score is None:
            confirmer = one if match.result.score.winner else other
            await self.send(confirmer, f"{url}confirm/", number=1)
            self.results[match.pk].append((match.result.wins, "confirmed"))

    async def record(self, match: Match, phones: dict[int, Phone]) -> None:
        url, lines = f"{match.get_absolute_url()}table/", room.play_sample_game(match, self.random)
        await self.send(phones[lines[0][0]], f"{url}sit/")
        after = match.games.get().last_key
        for (player, line), key in zip(lines, self.keys, strict=False):
            await self.send(phones[player], f"{url}move/", line=line, key=key, after=after)
            self.moves.append((match.pk, key, line))
            after = key
        result = match.results.get()
        self.results[match.pk] = [(result.wins, result.status)]

    async def correct(self, event: Event) -> None:
        match = self.random.choice(list(Match.objects.filter(pairing__round__event=event)))
        table, box = match.pairing.get_absolute_url(), "A" if match.score.winner else "B"
        await self.send(room.desk_laptop(), f"{table}report/", box=box, key=next(self.keys))
        self.results[match.pk].append((match.result.wins[::-1], "confirmed"))


def find_faults(day: EventDay) -> Iterator[str]:
    """Describe each fault. A write whose answer was cut short may be stored, but only whole."""
    events = Event.objects.exclude(pk__in=day.audited)
    matches = set(
        Match.objects.filter(pairing__round__event__in=events).values_list("pk", flat=True)
    )
    moves = Move.objects.filter(number__gt=0, game__match__in=matches)
    stored = Counter(moves.values_list("game__match", "key", "line"))
    for move in day.moves:
        if move[0] in matches and stored[move] != 1:
            yield f"{move} is there {stored[move]} times"
    for game in MatchGame.objects.filter(match__in=matches):
        match = game.match
        replayed = replay_steps(engine.load_setup(game), engine.load_steps(match, game))
        if take_snapshot(replayed) != take_snapshot(engine.load_referee(match, game).state):
            yield f"{match}: the position is not what its moves make"
        if game.finished != bool(match.result):
            yield f"{match}: the game's end and the result disagree"
    versions: dict[int, list[tuple[list[int], str]]] = {}
    for match_id, wins, status in Result.objects.values_list("match", "wins", "status"):
        versions.setdefault(match_id, []).append((wins, status))
    for match_id, told in day.results.items():
        found = versions.get(match_id, [])
        doubled = any(one == other for one, other in pairwise(found))
        if found[: len(told)] != told or len(found) > len(told) + 1 or doubled:
            yield f"Match {match_id} has {found}, and the room was told {told}"
    if AuditEntry.objects.filter(action="result").count() != Result.objects.count():
        yield "The log and the results differ in number"
    if lost := day.results.keys() - set(Match.objects.values_list("pk", flat=True)):
        yield f"The matches {lost} are lost"
    yield from find_round_faults(day, events)
    day.audited |= day.over


def find_round_faults(day: EventDay, events: QuerySet[Event]) -> Iterator[str]:
    places = Prefetch("places", PairingSide.objects.select_related("pairing"))
    stored = Round.objects.filter(event__in=events).prefetch_related(places)
    rounds = {(round.event_id, round.number): round for round in stored}
    for key, published in day.rounds.items():
        if key[0] not in day.audited and (key not in rounds or published > rounds[key].published):
            yield f"Round {key} is lost"
    for key, round in rounds.items():
        places = round.places.all()
        with_matches = sum(place.pairing.match_id is not None for place in places)
        if (len(places), with_matches) != (PLAYERS, PLAYERS // 2 * 2 * round.published):
            yield f"Round {key} is half made"
    if Match.objects.filter(pairing=None).exists():
        yield "A match has no table"


async def play_with_kills(day: EventDay, kills: int, answers: int) -> list[str]:
    """Kill the server `kills` times, and return the first faults that are found."""
    playing = asyncio.gather(*(day.run_events(f"Room {n}") for n in range(EVENTS_AT_ONCE)))
    for kill in range(1, kills + 1):
        with serving() as server:
            day.open.set()
            last = day.answers + day.random.randint(1, answers)
            while day.answers < last and not playing.done():
                await asyncio.sleep(day.random.uniform(0, 0.05))
            day.open.clear()
            connection.close()  # so that SQLite has to recover its log
            kill_group(server)
        await asyncio.sleep(0.1)  # for the answers that were on their way
        if playing.done():
            playing.result()
        if faults := [*find_faults(day), *logged_errors()]:
            print(f"After kill {kill}:")
            break
        if kill % 50 == 0:
            print(f"{kill} kills, and no fault.", flush=True)
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    day.audited.clear()
    return faults or list(find_faults(day))


def read_ratings() -> list[object]:
    return [
        set(Rating.objects.values_list("player", "value", "won", "lost", "drew")),
        sorted(RatingChange.objects.values_list("match", "player", "before", "after")),
    ]


def main() -> None:
    options = read_options(__doc__, kills=20, answers=40, seed=1)
    day = EventDay(Random(options.seed))
    if faults := asyncio.run(play_with_kills(day, options.kills, options.answers)):
        sys.exit("\n".join(faults))
    with serving():
        eventually(lambda: not PendingRating.objects.exists())
    by_the_worker, rated = read_ratings(), rebuild_ratings(by=SYSTEM)
    if by_the_worker != read_ratings() or not (rated and day.moves):
        sys.exit("The worker's ratings are not those of a rebuild, or too little was played.")
    cut = ", ".join(f"{name} {times}" for name, times in day.cut_short.most_common())
    print(f"{options.kills} kills on {connection.display_name} cut short these requests: {cut}.")
    versions = sum(map(len, day.results.values()))
    print(
        f"{day.answers:,} writes were acknowledged: {len(day.moves):,} moves, {versions:,} "
        f"versions of results and {len(day.rounds):,} rounds. Lost, doubled or half made: none."
    )
    print(f"The ratings of {rated:,} matches equal a rebuild.")


if __name__ == "__main__":
    main()
