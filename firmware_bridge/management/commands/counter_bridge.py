import json
import os
import secrets
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing, suppress
from typing import Any

from django.conf import settings

from files.errors import UnreadableInput
from files.numbers import parse_integer
from firmware_bridge.bridge.client import HallClient, file_name
from firmware_bridge.bridge.errors import BridgeError
from firmware_bridge.bridge.logs import read_log
from firmware_bridge.bridge.ports import Port, describe_ports, find_board, is_port
from firmware_bridge.bridge.relay import Relay
from firmware_bridge.bridge.sender import Sender
from firmware_bridge.bridge.spool import Spool
from firmware_bridge.bridge.status import StatusLine
from firmware_bridge.protocol import BAUD, CounterLine
from firmware_bridge.totals import LIMITS, Totals
from hall.commands import ExitCode, HallCommand

#: How long the bridge waits for a silent hall before it ends with readings still on the disk.
PATIENCE_SECONDS = 5.0


def totals_argument(text: str) -> Totals:
    numbers = [parse_integer(part) for part in text.split(",")]
    if len(numbers) != len(Totals._fields) or None in numbers:
        raise ArgumentTypeError("give attack, defense and health, as in 0,0,80")
    totals = Totals._make(numbers)
    if not totals.fits_a_counter:
        raise ArgumentTypeError(LIMITS)
    return totals


class Command(HallCommand):
    help = "Reads a counter's serial port, or a captured log, and sends its readings to a hall."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("source", nargs="?", help="a port, a log, or - for standard input; else it is found")
        add("--server", metavar="URL", help="the hall's address")
        add("--code", help="the short code that the table shows")
        add("--token", help="a counter's token, in place of a code")
        add("--print", action="store_true", help="print each new reading as a JSON object")
        add("--set", type=totals_argument, metavar="A,D,H", help="give the board these totals")
        add("--baud", type=int, default=BAUD, help=f"for a home-made sketch (default {BAUD})")
        add("--list", action="store_true", help="list the serial ports, and stop")

    def handle(self, *args: Any, **options: Any) -> None:
        self.as_json = options["print"] or options["json"]
        self.stderr.ending, self.stderr.style_func = "", None
        self.status = StatusLine(self.stderr)
        try:
            if options["list"]:
                (self.status.say if self.as_json else self.stdout.write)(describe_ports())
            else:
                self._bridge(options)
        except (BridgeError, UnreadableInput) as error:
            source = options["source"]
            self.status.say(
                f"{source}: {error}" if isinstance(error, UnreadableInput) else str(error)
            )
            if options["json"]:
                described = {"line": None, "message": str(error)}
                self.stdout.write(json.dumps({"file": source, "error": described}))
            sys.exit(int(ExitCode.UNREADABLE))
        except BrokenPipeError:
            # Whoever was reading, such as `head`, has enough. Python would complain at its exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def run_from_argv(self, argv: list[str]) -> None:
        # A service manager stops it by SIGTERM, and a shell's `&` would have it ignore SIGINT.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        super().run_from_argv(argv)

    def _bridge(self, options: dict[str, Any]) -> None:
        source = options["source"]
        live = source is None or is_port(source)
        if options["set"] and not live:
            raise BridgeError("--set needs a board, and this is a log.")
        sender = _sender(options, live)
        relay = Relay(sender, self.status, self._print)
        if sender:
            sender.start()
        try:
            with suppress(KeyboardInterrupt):
                if live:
                    with closing(Port(source or find_board(), options["baud"])) as port:
                        relay.read_port(port, options["set"])
                else:
                    relay.read_log(read_log(source))
        finally:
            # Even with no board to read, what an earlier run left on the disk is sent.
            if sender:
                with suppress(KeyboardInterrupt):
                    sender.finish(PATIENCE_SECONDS)
        self.status.say(f"{relay.reader.summary()}.")
        if not relay.reader.readings:
            self.status.say(f"No line was a counter's. Does the sketch use {options['baud']} baud?")
        if sender:
            _ensure_delivered(sender)
            self.status.say(f"The hall at {sender.client.url} has every reading.")

    def _print(self, line: CounterLine) -> None:
        self.status.clear()
        said = f"{line.event}: {line.totals}" if line.event else str(line.totals)
        self.stdout.write(json.dumps(line.as_json()) if self.as_json else said)
        self.stdout.flush()


def _sender(options: dict[str, Any], live: bool) -> Sender | None:
    server, code, token = options["server"], options["code"], (options["token"] or "").strip()
    if not (server or code or token):
        return None
    if not server or bool(code) == bool(token):
        raise BridgeError("To send to a hall, give --server with either --code or --token.")
    if not (token.isascii() and token.isprintable()):
        raise BridgeError("That is not a counter's token. Copy it again.")
    folder, client = settings.DATA_DIR / "bridge", HallClient(server)
    token = token or client.token_for(code, folder)
    # With no salt a log gets the same keys each time, so sending it again adds nothing.
    salt = secrets.token_hex(8) if live else ""
    return Sender(client, token, Spool(folder / file_name(token)), salt=salt)


def _ensure_delivered(sender: Sender) -> None:
    spool = sender.spool
    kept = f"Readings not sent: {spool.waiting:,}. They are kept in {spool.folder}"
    if sender.refusal:
        raise BridgeError(f"{sender.refusal} {kept}." if spool.waiting else str(sender.refusal))
    if spool.waiting:
        raise BridgeError(f"{sender.trouble} {kept}, and go first at the next run.".strip())
