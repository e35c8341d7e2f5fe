"""A MYTH table with counters, for tests that need no compiled sketch."""

from accounts.actors import SPECTATOR
from firmware_bridge import selectors
from firmware_bridge.models import Counter
from firmware_bridge.panels import build_panel
from firmware_bridge.protocol import CounterEvent, counter_line
from firmware_bridge.services.ingest import ingest
from firmware_bridge.services.pairing import pair_counter, redeem_code
from firmware_bridge.totals import Chord, Totals


class Lines:
    """Writes what a board would."""

    def __init__(self, boot=0x1A2B):
        self.boot, self.totals, self.lines = boot - 1, Totals(0, 0, 80), []
        self.restart()

    def restart(self, totals=None):
        self.boot, self.seq = self.boot + 1, 0
        return self.say(CounterEvent.START, totals or self.totals)

    def say(self, event, totals):
        self.lines.append(counter_line(f"{self.boot:04X}", self.seq, event, totals).text)
        self.seq, self.totals = self.seq + 1, totals
        return self

    def points(self, attack, defense=0):
        for _ in range(attack):
            self.say(CounterEvent.ATTACK, Chord.MORE_ATTACK.on(self.totals))
        for _ in range(defense):
            self.say(CounterEvent.DEFENSE, Chord.MORE_DEFENSE.on(self.totals))
        return self

    def round(self, attack=0, defense=0):
        return self.points(attack, defense).say(CounterEvent.APPLY, self.totals.applied)

    def take(self):
        """The lines since the last time."""
        lines, self.lines = self.lines, []
        return lines


class Paired(Lines):
    def __init__(self, table, side, by):
        super().__init__()
        code = pair_counter(table.pk, side, Counter.Kind.BRIDGE, by=by).code
        counter, self.token = redeem_code(code, address="test")
        self.pk, self.table, self.side = counter.pk, table, side

    @property
    def counter(self):
        return Counter.objects.get(pk=self.pk)

    @property
    def team(self):
        return team_of(self.table, self.side)

    def send(self, lines=None):
        lines = self.take() if lines is None else lines
        return ingest(self.counter, [("", line) for line in lines])


def team_of(table, side):
    return build_panel(SPECTATOR, selectors.get_counter_match(pk=table.pk)).teams[side]


def health(table):
    return [team_of(table, side).column.now.health for side in (0, 1)]


def told(presses):
    return presses and [(press.chord.key, press.times) for press in presses]
