"""Checks imported results in either format, and warns of names that look like typos."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from files.errors import UnreadableInput
from files.names import normalize_name, similar_names, spelling_key
from games.core.game import AnyGame
from matches.scores import MAX_DRAWS, Score
from tournaments.models.events import MAX_ENTRIES, MAX_ROUNDS
from tournaments.results.labels import clean_label
from tournaments.results.values import PastEvent, PastLabel, PastRound, PastTable

T = TypeVar("T", bound=Hashable)
#: Only this many new names in a round are compared with the names that are missing from it.
_MAX_COMPARED = 50


def check_results(past: PastEvent, game: AnyGame) -> None:
    """Raise UnreadableInput at the first fault, and respell the sides as the game does."""
    if past.game and past.game != game.key:
        raise UnreadableInput(f'This is an event of "{past.game[:20]}", not of "{game.key}".')
    if len(past.entries) > MAX_ENTRIES or len(past.rounds) > MAX_ROUNDS:
        limits = f"{MAX_ENTRIES:,} entries and {MAX_ROUNDS} rounds"
        raise UnreadableInput(f"An event has at most {limits}.")
    players = [player for entry in past.entries for player in entry.players]
    for player in players:
        player.sides = _normalize_sides(player.sides, game, None)
        named = {label.round: name for label in player.labels if (name := clean_label(label.name))}
        player.labels = [PastLabel(name, round) for round, name in named.items()]
    if twice := _first_duplicate(spelling_key(player.name) for player in players):
        raise UnreadableInput(f'"{twice}" is entered twice.')
    if seed := _first_duplicate(entry.seed for entry in past.entries):
        raise UnreadableInput(f"Two entries have the seed {seed}.")
    if seed := _first_duplicate(entry.starting_seed for entry in past.entries):
        raise UnreadableInput(f"Two entries have the starting seed {seed}.")
    if fixed := _first_duplicate(entry.fixed_table for entry in past.entries):
        raise UnreadableInput(f"Two entries have the fixed table {fixed}.")
    _check_advances(past)
    sizes = {spelling_key(entry.name): len(entry.players) for entry in past.entries}
    for number, round in enumerate(past.rounds, 1):
        _check_round(number, round, sizes)
        for table in round.tables:
            table.sides = _normalize_sides(table.sides, game, table.line)
            if problem := _table_problem(table, sizes[spelling_key(table.entries[0])], game):
                where = f"Round {number}, {' v '.join(table.entries)}"
                raise UnreadableInput(f"{where}: {problem}", table.line)


def _check_advances(past: PastEvent) -> None:
    rules = {n: (r.advance_top, r.advance_points) for n, r in enumerate(past.rounds, 1)}
    if both := next((number for number, rule in rules.items() if None not in rule), None):
        raise UnreadableInput(f"Round {both} has both advance_top and advance_points.")
    advances = {number for number, rule in rules.items() if rule != (None, None)}
    for entry in past.entries:
        is_out = entry.out_after is not None or entry.status == "not_advanced"
        if is_out and (entry.out_after not in advances or entry.status in ("active", "waiting")):
            raise UnreadableInput(
                f"{entry.name} did not advance, so needs a status that says so, and as out_after "
                "a round after which others did."
            )


def _check_round(number: int, round: PastRound, entered: Collection[str]) -> None:
    if not (round.tables or round.knockout):
        raise UnreadableInput(f"Round {number} has no tables.")
    seated: dict[str, PastTable] = {}
    for table in round.tables:
        for name in table.entries:
            if spelling_key(name) not in entered:
                raise UnreadableInput(f'Round {number} has "{name}", who is not among the entries.')
            if (earlier := seated.get(spelling_key(name))) is table:
                raise UnreadableInput(f"{name} cannot be their own opponent.", table.line)
            if earlier:
                also = f", here and on line {earlier.line}" if earlier.line else ""
                message = f"{name} plays twice in round {number}{also}. Give each match once."
                raise UnreadableInput(message, table.line)
            seated[spelling_key(name)] = table
    if twice := _first_duplicate(table.number for table in round.tables):
        raise UnreadableInput(f"Round {number} has table {twice} twice.")
    if any(
        name is not None and spelling_key(name) not in entered for name in round.walkovers.values()
    ):
        raise UnreadableInput(f"Round {number} gives a walkover to someone who is not an entry.")


def _table_problem(table: PastTable, team_size: int, game: AnyGame) -> str | None:
    count = len(table.entries)
    shapes = {(seating.sides, seating.team_size) for seating in game.seatings}
    if count > 1 and (count, team_size) not in shapes:
        return f"{game.name} seats {' or '.join(map(str, game.seatings))}."
    if len(table.sides) not in (0, count * team_size):
        return "Give a side for every player, or for none."
    if len(table.decks) not in (0, count * team_size):
        return "Give a deck for every player, or for none."
    if table.rest:
        return "A rest has one entry, and no score." if count > 1 or table.wins else None
    if table.wins is None:
        return _open_table_problem(table)
    if not 0 <= table.draws <= MAX_DRAWS:
        return f"A match has from 0 to {MAX_DRAWS} drawn games."
    return Score(tuple(table.wins), table.draws).problem(max(count, 2), best_of=5)


def _open_table_problem(table: PastTable) -> str | None:
    count, report = len(table.entries), table.report
    if count == 1:
        return "A round without an opponent needs a score."
    places = [place for game in table.games for place in (*game.leaders, *game.conceded)]
    if any(place >= count for place in [*places, *(report.agreed if report else ())]):
        return f"Its games and its report can name only the places 0 to {count - 1}."
    if any(len(game.points) not in (0, count) for game in table.games):
        return "Give a game's points for every entry, or for none."
    return report.score.problem(count, best_of=5) if report else None


def _normalize_sides(sides: list[str], game: AnyGame, line: int | None) -> list[str]:
    known = {normalize_name(side): side for side in game.sides}
    if unknown := [side for side in sides if normalize_name(side) not in known]:
        offered = f" It has {', '.join(game.sides)}." if game.sides else ""
        raise UnreadableInput(f'{game.name} has no side "{unknown[0][:40]}".{offered}', line)
    return [known[normalize_name(side)] for side in sides]


def _first_duplicate(values: Iterable[T | None]) -> T | None:
    return next((value for value, n in Counter(values).items() if value and n > 1), None)


def typo_warnings(past: PastEvent) -> Iterator[str]:
    """Yield a warning for each player who first appears just as a similar name disappears."""
    rounds = [{name: t for t in round.tables for name in t.entries} for round in past.rounds]
    seen: set[str] = set()
    for number, (before, now) in enumerate(pairwise(rounds), start=2):
        seen.update(before)
        missing = [name for name in before if name not in now]
        for name in [name for name in now if name not in seen][:_MAX_COMPARED]:
            for similar in similar_names(name, missing, limit=1):
                yield (
                    f'Line {now[name].line}: "{name}" first plays in round {number}, which has no '
                    f'row for "{similar}". They were read as two players.'
                )
