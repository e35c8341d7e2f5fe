"""The counter's whole path through failures, and the time from a press to its stored reading.

    python -m benchmarks.counter [--readings 10000] [--timed 60]

The compiled sketch runs in simavr, and the bridge and the hall are processes of their own.
It needs the programs that the sketch's tests do. Exit 1: a check failed.

Seeded, bouncing presses are played flat out with noise between them, while the hall and the bridge
are killed and the cable is pulled. What reached the bridge's disk is then compared with what the
hall stored. Last, `--timed` presses are timed in real time, from first contact to the committed
row. That includes the 84 ms in which the sketch waits for a chord, and the line's 9600 baud.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from benchmarks.scratch import FOLDER
from benchmarks.server import HALL, kill_group, serving

# isort: split
from accounts.actors import SYSTEM
from accounts.services.players import get_or_create_players
from benchmarks import read_options
from benchmarks.timing import percentile
from firmware_bridge import selectors
from firmware_bridge.panels import build_panel
from firmware_bridge.protocol import parse_line
from firmware_bridge.services import pairing, rounds
from firmware_bridge.totals import Chord, Totals
from games.registry import get_game
from matches.services.seating import NewSeat, create_match
from tests.firmware_bridge.simulator import Board, Fingers, compile_harness, compile_sketch, wait
from tests.fixtures.halls import MYTHHALL, Hall, eventually

TARGET_MS = 200
BURST = 25
NOISES = (
    b"\xff\x00\xfe\r\n",
    b"$MYTH,1A2B,7,att",
    b"$MYTH,1A2B,1,attack,9,0,80*38\r\n",
    b"x" * 400 + b"\r\n",
)


class CounterRig:
    """The simulated board, the bridge and the server."""

    def __init__(self, folder: Path) -> None:
        self.board = Board(compile_harness(folder), compile_sketch(folder / "uno"), folder)
        self.laptop, self.printout = Hall(folder / "laptop"), folder / "printout.txt"
        self.printout.touch()
        self.cleanup = ExitStack()
        self.match = create_match(
            get_game("myth"), [*map(NewSeat, get_or_create_players(["Ana", "Ben"]))]
        )
        self.counter = pairing.pair_counter(self.match.pk, 0, "bridge", by=SYSTEM)
        for number in range(1, 5):
            rounds.type_totals(self.match.pk, 1, round=number, attack=5, defense=0, by=SYSTEM)
        self.bridge_command = [*MYTHHALL, "counter_bridge", str(self.board.port), "--print"]
        self.bridge_command += ["--server", f"127.0.0.1:{HALL.port}", "--code", self.counter.code]
        self.chance, self.fingers = random.Random(7), Fingers(7)
        #: The totals that the board must hold, worked out from the presses alone.
        self.totals, self.presses = Totals(0, 0, 80), 0
        self.on_disk: set[tuple[object, ...]] = set()
        self.confirmed = 0

    def start_server(self) -> None:
        self.server = self.cleanup.enter_context(serving())

    def start_bridge(self) -> None:
        with self.printout.open("a") as out, self.laptop.log.open("a") as log:
            self.bridge = subprocess.Popen(
                self.bridge_command, env=self.laptop.environment, stdout=out, stderr=log
            )
        self.cleanup.callback(self.bridge.kill)

    def kill_bridge(self) -> None:
        self.bridge.kill()
        self.bridge.wait()
        for path in self.laptop.data.glob("bridge/*/*.json"):
            lines = [parse_line(each["line"]) for each in json.loads(path.read_text())]
            self.on_disk |= {tuple(line.as_json().values()) for line in lines}

    def printed_readings(self) -> list[tuple[object, ...]]:
        """Return the readings that the bridge printed, which it does after saving each."""
        lines = self.printout.read_text().split("\n")[:-1]
        return [tuple(json.loads(line).values()) for line in lines]

    def wait_for_bridge(self, action) -> None:
        heard = len(self.printed_readings())
        action()
        eventually(lambda: len(self.printed_readings()) > heard)

    def next_chord(self) -> Chord:
        """Choose a random press that keeps attack near 12 and defense near 4."""
        if self.chance.random() < 0.5:
            more = self.chance.uniform(0, 24) > self.totals.attack
            return Chord.MORE_ATTACK if more else Chord.LESS_ATTACK
        more = self.chance.uniform(0, 8) > self.totals.defense
        return Chord.MORE_DEFENSE if more else Chord.LESS_DEFENSE

    def count_press(self, chord: Chord) -> None:
        self.totals, self.presses = chord.on(self.totals), self.presses + 1

    def play(self, presses: int, end_round: bool = False) -> None:
        """Press buttons at full speed, with noise on the line between bursts."""
        for start in range(0, presses, BURST):
            commands = []
            for index in range(start, min(start + BURST, presses)):
                chord = Chord.APPLY if end_round and index == presses // 2 else self.next_chord()
                commands += self.fingers.press(*chord.value, rest=50)
                self.count_press(chord)
            self.board.play(["pace 0", *commands, wait(100), "pace 1"])
            self.board.garble(self.chance.choice(NOISES))

    def has_caught_up(self) -> bool:
        last, printed = self.counter.readings.last(), self.printed_readings()
        stored = last and tuple(last.line.as_json().values())
        return bool(printed) and stored == printed[-1] and last.totals == self.totals

    def answer_questions(self) -> None:
        """Confirm each guessed round that deals damage, and dismiss the others."""
        while asked := (team := self.team()).question:
            attack, defense, _ = asked.claim.totals
            if attack > defense:
                given = {"round": team.column.next_round, "attack": attack, "defense": defense}
                rounds.confirm_round(asked.pk, **given, by=SYSTEM)
                self.confirmed += 1
            else:
                rounds.dismiss_claim(asked.pk, by=SYSTEM)

    def team(self):
        return build_panel(SYSTEM, selectors.get_counter_match(pk=self.match.pk)).teams[0]

    def time_press(self, chord: Chord) -> float:
        """Return the milliseconds from the first contact to the committed row."""
        stored = type(self.counter).objects.filter(pk=self.counter.pk).values_list("stored")
        before = stored.get()
        commands = self.fingers.hold(*[(colour, 0, 50) for colour in chord.value], rest=0)
        self.board.play(["pace 1"])
        began = time.perf_counter()
        self.board.play(commands)
        while stored.get() == before:
            assert time.perf_counter() - began < 30, "the press never arrived"
            time.sleep(0.003)
        took = (time.perf_counter() - began) * 1000
        self.count_press(chord)
        self.board.play([wait(100)])
        return took


def play_with_failures(rig: CounterRig, readings: int) -> None:
    """Play three rounds, which end with the hall down, the bridge down, and both up."""
    part, board = readings // 10, rig.board
    rig.start_server()
    board.plug_in()
    rig.wait_for_bridge(rig.start_bridge)
    rig.play(2 * part)
    kill_group(rig.server)
    rig.play(part, end_round=True)
    rig.kill_bridge()
    rig.wait_for_bridge(rig.start_bridge)
    rig.play(part)
    rig.start_server()
    rig.play(part)
    rig.kill_bridge()
    rig.play(BURST, end_round=True)
    rig.wait_for_bridge(rig.start_bridge)
    for stint in range(5):
        rig.play(part, end_round=stint == 2)
        board.unplug()
        rig.wait_for_bridge(board.plug_in)
    while (heard := len(set(rig.printed_readings()))) < readings:
        rig.play(readings - heard)
    eventually(rig.has_caught_up, 240)
    rig.answer_questions()


def main() -> int:
    options = read_options(__doc__, readings=10_000, timed=60)
    rig = CounterRig(FOLDER)
    with rig.cleanup:
        rig.cleanup.callback(rig.board.unplug)
        play_with_failures(rig, options.readings)
        times = sorted(rig.time_press(rig.next_chord()) for _ in range(options.timed))
        last_press = rig.time_press(Chord.APPLY)
        rig.kill_bridge()

    on_disk = rig.on_disk | set(rig.printed_readings())
    stored = Counter(tuple(each.line.as_json().values()) for each in rig.counter.readings.all())
    lost, doubled = len(on_disk - set(stored)), stored.total() - len(stored)
    on_board, in_hall = rig.board.run()[0].totals, rig.counter.readings.last().totals
    team = rig.team()
    print(f"{rig.presses:,} presses; the hall killed once, the bridge twice, 5 pulled cables")
    print(f"on the bridge's disk {len(on_disk):,}, stored {stored.total():,}")
    print(f"lost {lost}, doubled {doubled}, rounds confirmed after a gap {rig.confirmed}")
    print(f"pressed: {rig.totals}\nboard:   {on_board}\nhall:    {in_hall}")
    print(f"record:  {team.column.now}, after {len(team.column.rounds)} rounds")
    print(
        f"press to stored reading, {len(times)} presses: fastest {times[0]:.0f} ms, "
        f"median {statistics.median(times):.0f} ms, "
        f"95th percentile {percentile(times, 95):.0f} ms, slowest {times[-1]:.0f} ms; "
        f"the press that ends the match {last_press:.0f} ms (target {TARGET_MS} ms)"
    )
    agree = rig.totals == on_board == in_hall == team.column.now
    return int(bool(lost or doubled or not agree or max(*times, last_press) >= TARGET_MS))


if __name__ == "__main__":
    sys.exit(main())
