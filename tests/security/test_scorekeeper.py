"""All that a scorekeeper may do beyond a player, found by trying every row of the table."""

import re
from collections import defaultdict

import pytest

from tests.security.table import TABLE
from tournaments.models import Event

#: The last word of each address that opens to a scorekeeper. Add one only if it is meant:
#: `require_staff` admits them, and `require_judge` does not.
READS = {
    *("desk", "boxes", "players", "manage", "fees", "judging", "calls", "misfits"),
    *("rounds", "review", "arrange", "tables", "advance", "clashes", "prizes"),
    *("stream", "links", "counter", "table"),
}
WRITES = {
    *("players", "entries", "check-in", "check-in-everyone", "paid", "drop", "admit"),
    *("rounds", "pair", "pair-again", "pair-the-rest", "discard", "publish"),
    *("swap", "seat", "unseat"),
    *("tables", "slip", "slips", "report", "result", "confirm", "withdraw", "bye"),
    *("clock", "start", "pause", "adjust", "extend", "extension"),
    *("call", "judging", "announcement", "take-down", "prize"),
    *("stream", "mirror", "feature", "unfeature", "end"),
    *("counter", "tap", "games", "end-game", "reopen-game"),
}
DELETES = {"rounds", "tables", "result", "announcement", "feature", "links", "games"}


@pytest.mark.slow
@pytest.mark.once
def test_a_scorekeeper_gains_only_what_is_listed(caller, world):
    for event in Event.objects.filter(staff__player=world.actors["organiser"].player):
        event.staff.create(player=world.actors["player"].player, duty="scorekeeper")
    secrets = [word for word, readers in world.secrets.items() if "player" not in readers]
    gained, shown = defaultdict(set), set()
    for row in TABLE:
        if "player" not in row.who and row.who & {"organiser", "steward"}:
            answer = caller.call(row, "player")
            if answer.status < 400 if row.method == "GET" else answer.changed:
                gained[row.method].add(re.findall(r"/([a-z.-]+)", row.path)[-1])
            shown |= {word for word in secrets if word in answer.text}
    assert gained["GET"] == READS
    assert gained["POST"] | gained["PUT"] | gained["PATCH"] == WRITES
    assert gained["DELETE"] == DELETES
    assert shown == {"Zqprize"}
