"""Zip files, read in memory. Nothing is unpacked to disk, so no name can reach outside."""

import io
import lzma
import zipfile
import zlib

from files.errors import UnreadableInput

MAX_UNPACKED_BYTES = 200_000_000
MAX_MEMBERS = 20_000

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, OverflowError,
    RuntimeError,  # a password, or a version that Python does not know
)  # fmt: skip


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    def __init__(self, data: bytes, max_unpacked: int = MAX_UNPACKED_BYTES) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise UnreadableInput("The file is damaged or cut short. Save it again.") from error
        members = self._zip.infolist()
        if len(members) > MAX_MEMBERS:
            raise UnreadableInput(
                f"The archive holds more than the limit of {MAX_MEMBERS:,} files."
            )
        if sum(member.file_size for member in members) > max_unpacked:
            limit = f"{max_unpacked / 1e6:g} MB"
            raise UnreadableInput(f"Unpacked, the file is larger than the limit of {limit}.")
        # Only these two are unpacked a piece at a time, which is what makes the limit hold.
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise UnreadableInput(
                "The archive is packed in an unusual way. Save it as a plain zip."
            )
        self._members = {member.filename.replace("\\", "/"): member for member in members}
        for name in self._members:
            ensure_inside(name)

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def read(self, name: str) -> bytes | None:
        """Return the member's bytes, or None if there is no such member."""
        member = self._members.get(name)
        if member is None:
            return None
        try:
            with self._zip.open(member) as file:
                # Asking for one byte more than is declared makes zipfile compare the checksum.
                return file.read(member.file_size + 1)
        except _DAMAGE as error:
            raise UnreadableInput(
                f'"{name}" in the archive is damaged or has a password.'
            ) from error


def ensure_inside(name: str, line: int | None = None) -> None:
    parts = name.replace("\\", "/").split("/")
    if name.startswith(("/", "\\")) or ".." in parts or name[1:2] == ":":
        raise UnreadableInput(f'"{name}" points outside the archive.', line)
