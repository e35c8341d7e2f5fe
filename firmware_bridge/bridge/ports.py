"""Finding the board, opening its port, and finding it again after its cable was pulled."""

import errno
import re
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge.bridge.errors import BridgeError

#: Arduino's two USB vendor numbers, and those of the serial chips on clones: WCH, FTDI, SiLabs.
BOARD_VENDORS = (0x2341, 0x2A03, 0x1A86, 0x0403, 0x10C4)
READ_SECONDS = 0.1

_PORT_NAME = re.compile(r"(\\\\\.\\)?COM[0-9]+|/dev/(tty|cu\.|serial/|pts/|rfcomm).*", re.I)
_BUSY = (
    "is in use. Close the Arduino IDE's Serial Monitor, any other bridge, and any browser tab "
    "that reads the board."
)
_FORBIDDEN = (
    "may not be opened by this user. Join the group that owns it, with "
    "`sudo usermod -aG dialout $USER` (uucp on Arch), then log out and in again."
)


def is_port(source: str) -> bool:
    with suppress(OSError):
        if Path(source).is_char_device():
            return source != "/dev/null"
    return bool(_PORT_NAME.fullmatch(source))


def describe_ports() -> str:
    lines = [
        f"  {port.device}  {port.description}{'  (may be a counter)' if _is_board(port) else ''}"
        for port in sorted(comports())
    ]
    return "\n".join(["Serial ports:", *lines]) if lines else "This computer shows no serial port."


def find_board() -> str:
    boards = [port.device for port in comports() if _is_board(port)]
    if len(boards) == 1:
        return boards[0]
    problem = (
        "More than one board is plugged in. Name the port of this team's counter."
        if boards
        else "No board was found. Plug it in with a cable that carries data, or name its port."
    )
    raise BridgeError(f"{problem}\n{describe_ports()}")


def explain(device: str, error: Exception) -> str:
    """Return advice about a port that would not open."""
    number = getattr(error, "errno", None)
    # Windows says "access denied" of a busy port, and pyserial passes that on only as text.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
        return f"{device} {_BUSY}"
    if number in (errno.EACCES, errno.EPERM):
        return f"{device} {_FORBIDDEN}"
    if number == errno.ENOENT or "FileNotFoundError(" in str(error):
        return f"There is no port {device}. Is the board plugged in?\n{describe_ports()}"
    return f"{device} cannot be opened as a serial port: {error}"


class Port:
    """One board's port. It must open the first time; after that it is waited for."""

    def __init__(self, device: str, baud: int) -> None:
        self.device, self._baud = device, baud
        self._serial: serial.Serial | None = None
        self._identity = next((_identity(p) for p in comports() if p.device == device), None)
        self._open(device)

    @property
    def connected(self) -> bool:
        return self._serial is not None

    def read(self) -> bytes | None:
        """Return the bytes that have arrived, or None while the board is unplugged."""
        try:
            if self._serial is None:
                self._open(self._present_name())
            assert self._serial is not None
            return self._serial.read(self._serial.in_waiting or 1)
        except (BridgeError, OSError):
            self.close()
            return None

    def write(self, line: str) -> None:
        # A pulled cable shows at the next read.
        with suppress(OSError):
            if self._serial:
                self._serial.write(f"{line}\r\n".encode())

    def close(self) -> None:
        port, self._serial = self._serial, None
        with suppress(OSError):
            if port:
                port.close()

    def _open(self, device: str) -> None:
        try:
            self._serial = serial.Serial(
                device, self._baud, timeout=READ_SECONDS, write_timeout=1, exclusive=True
            )
        # Beside its own errors, pyserial lets those of termios through, which share no base.
        except Exception as error:
            raise BridgeError(explain(device, error)) from error
        self.device = device

    def _present_name(self) -> str:
        """Return the board's port. After it is plugged in again, it may have another name."""
        if self._identity is None:
            return self.device
        same = [port.device for port in comports() if _identity(port) == self._identity]
        if not same:
            raise BridgeError("The board is not back yet.")
        return self.device if self.device in same else same[0]


def _is_board(port: ListPortInfo) -> bool:
    return port.vid in BOARD_VENDORS


def _identity(port: ListPortInfo) -> tuple[object, ...] | None:
    """Identify a board by its serial number or, as most clones have none, by its USB socket."""
    return (port.vid, port.pid, port.serial_number or port.location) if port.vid else None
