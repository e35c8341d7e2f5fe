"""The compiled sketch on a simulated Uno, and fingers to press its buttons."""

import os
import random
import subprocess
import tty
from contextlib import suppress
from pathlib import Path

from firmware_bridge.reader import LineReader
from firmware_bridge.sketch import SKETCH_FOLDER
from tests.fixtures.halls import eventually

PROGRAMS = ("arduino-builder", "avr-gcc", "simavr", "cc")
PINS = {"green": 2, "red": 3, "blue": 4}
BLANK_EEPROM = b"\xff" * 1024
HARDWARE = "/usr/share/arduino/hardware"
BUILDER = "/usr/share/arduino-builder"


def compile_sketch(folder, board="uno", defines=""):
    folder.mkdir(parents=True, exist_ok=True)
    # Debian's Arduino core does not compile without DECIMAL_DIG.
    flags = f"compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ {defines}"
    command = ["arduino-builder", "-compile", "-fqbn", f"arduino:avr:{board}", "-prefs", flags]
    command += ["-hardware", HARDWARE, "-hardware", BUILDER, "-tools", BUILDER]
    _run([*command, "-build-path", folder, SKETCH_FOLDER / "myth_counter.ino"])
    return folder / "myth_counter.ino.elf"


def compile_harness(folder):
    source = Path(__file__).with_name("board.c")
    _run(["cc", "-O2", "-o", folder / "board", source, "-lsimavr", "-lelf"])
    return folder / "board"


def _run(command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Fingers:
    """Writes the harness's commands. Every contact bounces, going down and coming up."""

    def __init__(self, seed=0, pins=PINS, bounce_ms=6):
        self.random, self.pins, self.bounce_ms = random.Random(seed), pins, bounce_ms

    def hold(self, *spans, rest=120):
        """Each span is (colour, down, up), in milliseconds from now."""
        edges = []
        for colour, down, up in spans:
            edges += self._bounce(colour, down, 0) + self._bounce(colour, up, 1)
        commands, now = [], 0
        for at, pin, level in sorted(edges):
            commands += [f"wait {at - now}", f"pin {pin} {level}"]
            now = at
        return [*commands, wait(rest)]

    def press(self, *colours, times=1, rest=120):
        """A press or a chord, its buttons a little apart as a hand's are."""
        commands = []
        for _ in range(times):
            starts = [0, *(self.random.randint(0, 50) for _ in colours[1:])]
            self.random.shuffle(starts)
            spans = [(c, at, at + 60) for c, at in zip(colours, starts, strict=True)]
            commands += self.hold(*spans, rest=rest)
        return commands

    def _bounce(self, colour, at_ms, level):
        first = int(at_ms * 1000)
        chatter = self.random.sample(range(1, self.bounce_ms * 1000), self.bounce_ms // 2 * 2)
        times = [first, *sorted(first + later for later in chatter)]
        return [(at, self.pins[colour], (level + n) % 2) for n, at in enumerate(times)]


def wait(ms):
    return f"wait {int(ms * 1000)}"


class Board:
    """One board, which keeps its EEPROM from each start to the next."""

    def __init__(self, harness, elf, folder):
        self.eeprom = folder / "eeprom.bin"
        self.eeprom.write_bytes(BLANK_EEPROM)
        self.port = folder / "port"
        self._command = [harness, elf, self.eeprom]
        self._process = None

    def run(self, *scripts):
        """Starts it, plays the commands flat out, and cuts the power. Gives its readings."""
        commands = [wait(100), *(command for script in scripts for command in script), "mark", ""]
        typed = "\n".join(commands).encode()
        done = subprocess.run(self._command, input=typed, capture_output=True, check=True)
        self.output, self.most_writes = done.stdout, int(done.stderr)
        return LineReader().feed(done.stdout)

    def plug_in(self):
        """Makes `port` a new pty, as a USB port is new each time, and starts the board on it."""
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port.symlink_to(os.ttyname(self._slave))
        self._start()

    def unplug(self):
        if self._process:
            self._stop()
            self.port.unlink()
            os.close(self._master)
            os.close(self._slave)

    def reset(self):
        """What opening the port does to a real Uno. A pty has no DTR line to do it."""
        self._stop()
        self._start()

    def play(self, commands):
        """Returns when the board has been through the commands."""
        self._process.stdin.write("\n".join([*commands, "mark", ""]))
        self._process.stdin.flush()
        assert self._process.stderr.readline()

    def garble(self, noise):
        def written():
            # The pty refuses a second writer while the board is in the middle of a byte.
            with suppress(BlockingIOError):
                return os.write(self._master, noise)

        eventually(written, 10)

    def _start(self):
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command, stdin=pipe, stdout=self._master, stderr=pipe, text=True
        )
        self.play(["pace 1", wait(100)])

    def _stop(self):
        process, self._process = self._process, None
        process.communicate(timeout=20)
