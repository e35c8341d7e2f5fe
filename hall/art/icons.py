"""Paths from game-icons.net, in squares of `SIZE`. Their licence is in static/vendor/game-icons."""

import json
from functools import cache
from pathlib import Path

SIZE = 512
CREDIT = "Art from icons by Lorc, Delapouite and others, game-icons.net, CC BY 3.0"
FILE = Path(__file__).with_name("game-icons") / "icons.json"


@cache
def icons() -> dict[str, str]:
    paths: dict[str, str] = json.loads(FILE.read_bytes())
    return paths
