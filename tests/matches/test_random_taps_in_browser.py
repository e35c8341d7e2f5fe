"""Two phones tap at random through cuts and delays, and the hall holds what each was told.

`FUZZ_DEPTH=5` plays every game in both modes for longer, and `FUZZ_SEED=1` plays others.
"""

import os
import random
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.registry import all_games
from matches.models import MoveRequest
from tests.fixtures.table import total

pytestmark = pytest.mark.django_db(transaction=True)

DEPTH, SEED = int(os.environ.get("FUZZ_DEPTH", "1")), int(os.environ.get("FUZZ_SEED", "0"))
CASES = [("mythrel", "table"), ("battlegrounds", "dealt")]
if DEPTH > 1:
    CASES = [(game.key, mode) for game in all_games() for mode in ("table", "dealt")]
FAULTS = ["lose the request", "lose the answer", "delay the request", "delay the answer"]
#: What a finger goes for, and how often.
CONTROLS = {
    ".board .target": 12,
    ".board [data-ref].lit, #choices .lit": 8,
    "#bar .buttons button:not([data-event*=overrule], [data-event*=asksText])": 6,
    ".request button": 5,
    "#unsent button": 5,
    ".board [data-adjust]": 4,
    ".board [data-ref], #choices button": 1,
    "#bar .undo": 1,
}


class Phone:
    def __init__(self, page, actor, url):
        self.page, self.actor, self.offline = page, actor, False
        page.add_init_script(path=Path(__file__).with_name("witness.js"))
        with page.expect_response("**/sit/"):
            page.goto(url)

    def act(self, chance):
        roll = chance.random()
        if roll < (0.2 if self.offline else 0.04):
            self.cut(not self.offline)
        elif roll > 0.99 and not self.offline:
            self.page.reload()
        elif roll > 0.85:
            self.page.evaluate("fault => window.nextFault = fault", chance.choice(FAULTS))
        found = self.page.evaluate("kinds => kinds.map(reachable)", list(CONTROLS))
        weights = [w * bool(places) for w, places in zip(CONTROLS.values(), found, strict=True)]
        if any(weights):
            place = chance.choice(chance.choices(found, weights)[0])
            self.page.mouse.click(**place, click_count=2 if chance.random() < 0.1 else 1)

    def cut(self, offline):
        self.offline = offline
        self.page.context.set_offline(offline)

    def finish(self, chance):
        """Reconnects, and sends or drops each move that is held."""
        self.cut(False)
        unsent = self.page.locator("#unsent")
        for _ in range(300):
            if not self.page.evaluate("Object.values(witness.entries).some(each => !each.told)"):
                return
            if unsent.is_visible() and unsent.get_attribute("open") is None:
                unsent.locator("summary").dispatch_event("click")
            if places := self.page.evaluate("reachable('#unsent button')"):
                self.page.mouse.click(**chance.choice(places))
            self.page.wait_for_timeout(100)
        pytest.fail(f"Still unsent: {unsent.inner_text()}")

    @property
    def witness(self):
        return self.page.evaluate("witness")


def fate(entry, game):
    """Returns how the entry ended, having checked that its player was told the same."""
    key, told = entry["key"], entry["told"]
    kept = game.moves.filter(key=key).exists(), game.requests.filter(key=key).exists()
    if any(kept):
        assert not entry["dropped"], entry
        assert not any("before it was sent" in words for words in told), entry
        return "asked" if kept[1] else "made"
    if entry["dropped"]:
        return "dropped"
    if game.requests.filter(key=entry.get("undoes"), outcome="withdrawn").exists():
        return "withdrew"
    assert told, f"This vanished: {entry}"
    return "told"


@pytest.mark.parametrize(("key", "mode"), CASES)
def test_every_tap_ends_as_its_player_was_told(key, mode, visit, playing, ana, ben):
    chance = random.Random(f"{SEED} {key} {mode}")
    table = playing(key, ana, ben, mode=mode, ladder="events" if mode == "table" else "")
    phones = [
        Phone(visit("/healthz", each, phone=True, motion=True), each, table.url)
        for each in (ana, ben)
    ]
    for _ in range(120 * DEPTH):
        phone = chance.choice(phones)
        phone.act(chance)
        phone.page.wait_for_timeout(chance.choice([0, 0, 20, 120]))
    for phone in phones:
        phone.finish(chance)

    game, fates, entered = table.game, Counter(), set()
    rules, state = table.match.definition.rules, table.state
    for phone in phones:
        number = "JSON.parse(document.getElementById('table-data').textContent).version"
        phone.page.wait_for_function(f"() => {number} === {table.match.version}")
        entries = [each for each in phone.witness["entries"].values() if each["path"] == "move"]
        fates.update(fate(entry, game) for entry in entries)
        entered |= {entry["key"] for entry in entries}

        told = phone.witness["notices"].values()
        own = MoveRequest.objects.filter(game=game, seat__player=phone.actor.player)
        assert {request.words for request in own.exclude(outcome="")} <= set(told)
        expect(phone.page.locator(".request p")).to_contain_text(table.waiting(phone.actor))
        for seat in state.seats:
            main = rules.totals[0]
            expected = str(rules.seat_totals(state, seat.id)[main])
            expect(total(phone.page, seat.id, main)).to_have_text(expected)

    by_players = game.moves.exclude(number=0).exclude(entered_by=None)
    assert set(by_players.values_list("key", flat=True)) <= entered
    assert fates["made"] > 0
