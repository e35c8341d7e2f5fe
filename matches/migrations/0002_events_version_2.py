"""Converts each stored game to version 2 of the events, and makes its snapshot anew."""

from typing import Any

from django.db import migrations
from msgspec import json

from games.core import storage
from games.core.history import GameStep, StepKind, replay_steps
from games.core.setup import Setup
from games.core.snapshots import take_snapshot
from games.registry import get_game
from games.version1.games import converted_steps, read_events


def convert_games(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    games = apps.get_model("matches", "Game").objects.using(alias)
    all_moves = apps.get_model("matches", "Move").objects.using(alias)
    for pk, key in list(games.filter(events_version=1).values_list("pk", "match__game")):
        definition, game = get_game(key), games.get(pk=pk)
        setup = json.decode(game.setup, type=Setup)
        moves = list(all_moves.filter(game=game).order_by("number"))
        old = [
            GameStep(StepKind(m.kind), m.line, m.seat, read_events(definition, m.events), m.undone)
            for m in moves
        ]
        steps = list(converted_steps(definition, setup, old))
        for move, step in zip(moves, steps, strict=True):
            move.line, move.events = step.line, storage.encode(step.events)
        all_moves.bulk_update(moves, ["line", "events"], batch_size=100)
        position = storage.encode(take_snapshot(replay_steps(setup, steps)))
        games.filter(pk=pk).update(snapshot=position, events_version=2)


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]
    operations = [migrations.RunPython(convert_games)]
