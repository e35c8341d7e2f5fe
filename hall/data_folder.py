"""The data folder, which holds a hall's database, uploads and secret key."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from files.atomic import write_atomically
from files.locks import file_lock


def make_data_folder(given: str | None) -> Path:
    folder = Path(given).expanduser().resolve() if given else user_data_path("mythhall", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"{folder} cannot be the data folder: {error.strerror}. Set MYTHHALL_DATA to another."
        ) from error
    return folder


def read_secret_key(folder: Path) -> str:
    """Return the hall's secret key, which the first process to ask for it creates."""
    path = folder / "secret_key"
    if not path.exists():
        with file_lock(folder / "secret_key.lock"):
            if not path.exists():
                with write_atomically(path) as file:
                    file.write(secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
