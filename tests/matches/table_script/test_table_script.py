"""The table's reducer, run by the Node.js that Playwright brings, with no browser."""

import json
import subprocess
from functools import cache
from pathlib import Path

import playwright
import pytest
from msgspec import to_builtins
from msgspec.structs import astuple

from games.core.cards import CardData
from games.core.moves import UntappedText, write_move, write_move_part, write_stable_move
from games.core.pieces import Piece
from games.core.prompts import build_prompt
from games.core.references import stable_reference
from games.core.snapshots import copy_state
from games.core.views import table_move_options
from games.registry import all_games, get_game
from tests.games.table_play import table_moves, written

HERE = Path(__file__).parent
NODE = next(Path(playwright.__file__).parent.glob("driver/node*"))
#: How many moves of each shape, such as "verb, card, piece", are tried in each game.
PER_SHAPE = 4
every_game = pytest.mark.parametrize("key", [game.key for game in all_games()])


def node(*arguments, text=""):
    done = subprocess.run([NODE, *arguments], input=text, capture_output=True, text=True, cwd=HERE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_reducer():
    assert "# fail 0" in node("--test", "--test-reporter=tap", "reducer.test.mjs")


def parts_of(move):
    _, subjects, target = move.phrase()
    parts = [part for part in (*subjects, target) if not isinstance(part, UntappedText | None)]
    return [part for part in parts if part not in ("sword", "candle")]


def as_the_page_sees(game, state, held, move):
    rules, seats = game.rules, range(len(state.seats))
    offers, _ = table_move_options(rules, state, {}, stable=True)
    taps, target, parts = [], move.phrase().target, parts_of(move)
    # Only the hall knows that an attack is with the usual weapon.
    unsaid = [part for part in astuple(move) if isinstance(part, Piece) and part not in parts]
    for part in (*parts[:1], *unsaid, *parts[1:]):
        tap = {"ref": write_move_part(state, part, stable_reference), "unsaid": part in unsaid}
        if isinstance(part, CardData) and part is not target:
            tap |= {"seat": move.seat, "picked": True}
        taps.append(tap | ({"seat": part.zone.seat} if isinstance(part, Piece) else {}))
    public = [stable_reference(state, p) for p in state.pieces.values() if p.named]
    return {
        "seat": move.seat,
        "taps": taps,
        "shown": [*state.setup.seats, *(ref for ref in public if "@" in ref)],
        "listed": [write_move_part(state, card) for card in held],
        "listed_offers": table_move_options(rules, state, {move.seat: held}, stable=True)[0],
        "table": {
            "playing": True,
            "seats": [{"name": name, "ref": name} for name in state.setup.seats],
            "served": list(seats),
            "speaks_for": list(seats),
            "offers": offers,
            "verbs": rules.verbs,
            "prompt": build_prompt(rules, state, seats, offers),
        },
    }


@cache
def reachable(key):
    """Some moves of every shape, with the lines that the script can enter, and in how many taps."""
    game, shapes = get_game(key), {}
    for state, held, move in table_moves(game):
        kinds = [part if isinstance(part, str) else type(part).__name__ for part in parts_of(move)]
        alike = shapes.setdefault((move.phrase().verb, *kinds), [])
        if len(alike) < PER_SHAPE:
            lines = write_stable_move(state, move), write_move(state, move)
            alike.append((copy_state(state), *lines, as_the_page_sees(game, state, held, move)))
    cases = [case for alike in shapes.values() for case in alike]
    results = node("reachable.mjs", text=json.dumps(to_builtins([case[-1] for case in cases])))
    return [(*case[:-1], found) for case, found in zip(cases, json.loads(results), strict=True)]


@every_game
def test_every_legal_move_can_be_tapped(key):
    assert reachable(key)
    assert [line for _, line, _, found in reachable(key) if line not in found["checked"]] == []


@every_game
def test_every_legal_move_can_be_tapped_with_the_network_down(key):
    game = get_game(key)
    missed = [
        line
        for state, _, line, found in reachable(key)
        if not any(written(game, state, each) == line for each in found["unchecked"])
    ]
    assert missed == []


def test_a_response_in_battlegrounds_takes_at_most_three_taps():
    cases = reachable("battlegrounds")
    taps = [found["checked"][line] for _, line, _, found in cases if ": respond " in line]
    assert max(taps) <= 3
