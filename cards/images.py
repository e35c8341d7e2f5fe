"""Checks and resizes card pictures, and stores each under a hash of its content."""

import hashlib
import io
import warnings
from pathlib import Path

from django.conf import settings
from PIL import Image, ImageOps

from files.atomic import write_atomically
from files.errors import UnreadableInput
from files.text import ensure_size

MAX_IMAGE_BYTES = 15_000_000
MAX_PIXELS = 40_000_000
#: A card of 63 by 88 mm at 300 dots an inch.
SIZE = (750, 1050)
NAME_PATTERN = r"(?:whole|art)-[0-9a-f]{32}\.webp"

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def image_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "cards" / name


def is_stored_as(data: bytes, name: str) -> bool:
    """Return whether `data` is the stored picture `name`, or the upload that it was made from."""
    path = image_path(name)
    return path.is_file() and (digest_of(data) in name or path.read_bytes() == data)


def is_whole(name: str) -> bool:
    return name.startswith("whole-")


def shown_as(name: str, *, whole: bool) -> str:
    """Return the name under which a stored picture is the whole card, or else art for the frame."""
    wanted = f"{'whole' if whole else 'art'}-{name.partition('-')[2]}"
    if wanted != name and image_path(name).is_file():
        with write_atomically(image_path(wanted)) as file:
            file.write(image_path(name).read_bytes())
    return wanted


def store_image(data: bytes) -> str:
    """Store a picture without its metadata, and return the file's name."""
    image = decode_image(data)
    path = image_path(f"{'whole' if _is_card_shaped(image) else 'art'}-{digest_of(data)}.webp")
    if path.is_file():
        return path.name
    image.thumbnail(SIZE)
    image.info.clear()
    path.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(path) as file:
        image.save(file, "WEBP", quality=85, method=2)
    return path.name


def has_card_shape(name: str) -> bool:
    try:
        with Image.open(image_path(name)) as image:
            return _is_card_shaped(image)
    except OSError:
        return False


def _is_card_shaped(image: Image.Image) -> bool:
    # Cards are 0.686 or 0.716 times as wide as high. A 3:4 photo, like any other shape, is art.
    return 0.68 <= image.width / image.height <= 0.735


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def decode_image(data: bytes) -> Image.Image:
    ensure_size(len(data), MAX_IMAGE_BYTES)
    too_large = UnreadableInput(f"The picture has more than {MAX_PIXELS // 10**6} million pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (max(SIZE), max(SIZE)))
            upright = ImageOps.exif_transpose(image)
            return upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise UnreadableInput("This is not a whole PNG, JPEG, WebP, GIF or BMP picture.") from error
