"""Stores the shop's logo among the uploads, under a hash of its content."""

from pathlib import Path

from django.conf import settings
from PIL import Image, ImageOps, ImageStat

from cards.images import decode_image, digest_of
from files.atomic import write_atomically
from files.errors import UnreadableInput

NAME_PATTERN = r"logo-[0-9a-f]{32}\.png"
SIZE = (768, 384)
#: A drawing lighter than this, of 255, would be lost on white.
_LIGHT = 190


def logo_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "shop" / name


def store_logo(data: bytes) -> str:
    """Store a logo without its metadata, and return the file's name."""
    image = decode_image(data)
    image.thumbnail(SIZE)
    if image.mode == "RGBA":
        image = _on_a_plate(image)
    image.info.clear()
    path = logo_path(f"logo-{digest_of(data)}.png")
    path.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(path) as file:
        image.save(file, "PNG")
    return path.name


def _on_a_plate(image: Image.Image) -> Image.Image:
    """Give a cut-out logo a ground, since it must show on the dark masthead and on white paper."""
    if not (drawn := image.getbbox()):
        raise UnreadableInput("The picture is wholly transparent.")
    if ImageStat.Stat(image.getchannel("A")).extrema[0][0] == 255:
        return image.convert("RGB")
    image = ImageOps.expand(image.crop(drawn), min(image.size) // 12)
    [lightness] = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean
    plate = Image.new("RGB", image.size, "#1c1c1c" if lightness > _LIGHT else "white")
    plate.paste(image, mask=image)
    return plate
