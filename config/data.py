"""The folder in which a hall keeps everything that is its own."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config.locks import exclusive


def data_folder() -> Path:
    given = os.environ.get("MYTHHALL_DATA")
    folder = Path(given).expanduser().resolve() if given else user_data_path("mythhall", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"{folder} cannot be the data folder: {error.strerror}. Set MYTHHALL_DATA to another."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        with exclusive(folder / "secret_key.lock"):
            if not path.exists():
                with tempfile.NamedTemporaryFile(
                    "w", encoding="ascii", dir=folder, delete=False
                ) as file:
                    file.write(secrets.token_urlsafe(50))
                    file.flush()
                    os.fsync(file.fileno())
                Path(file.name).replace(path)
    return path.read_text().strip()
