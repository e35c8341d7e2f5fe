"""The sketch's folder, which is shipped so that a hall with no internet can hand it out."""

import io
import zipfile
from pathlib import Path

SKETCH_FOLDER = Path(__file__).with_name("myth_counter")


def sketch_archive() -> bytes:
    """Return the sketch as a zip. The Arduino IDE needs its folder to have the sketch's name."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
        for path in sorted(SKETCH_FOLDER.iterdir()):
            files.write(path, f"{SKETCH_FOLDER.name}/{path.name}")
    return archive.getvalue()
