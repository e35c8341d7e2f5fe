from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from msgspec import json
from msgspec.structs import asdict

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from cards.importing.rows import replace_unprintable
from files.locks import file_lock
from files.names import clean_text
from hall.errors import as_validation_error
from hall.revisions import require_revision
from shop.brand import Brand, brand_note
from shop.colours import read_colour
from shop.logos import store_logo
from shop.models import MAX_NAME_LENGTH, Shop
from shop.selectors import stored_brand


@transaction.atomic
def change_brand(
    *,
    name: str | None = None,
    colour: str | None = None,
    logo: bytes | None = None,
    revision: str = "",
    by: Actor,
) -> Brand:
    """Change the parts that are given. An empty one brings back the hall's own."""
    by.require(Permission.MANAGE_SHOP, "change the shop's name, logo and colour")
    shop, _ = Shop.objects.select_for_update().get_or_create(pk=1)
    before = stored_brand()
    require_revision(revision, asdict(before))
    if name is not None:
        shop.name = _clean_name(name)
    if colour is not None:
        shop.colour = _clean_colour(colour)
    if logo is not None:
        with as_validation_error("logo"):
            shop.logo = store_logo(logo) if logo else ""
    shop.save()
    after = stored_brand()
    if changed := [part for part, value in asdict(after).items() if value != getattr(before, part)]:
        said = "; ".join(f"{part}: {getattr(after, part) or 'none'}" for part in changed)
        audit.record(shop, "shop.change", f"Changed the shop ({said}).", by=by)
    transaction.on_commit(publish_brand, robust=True)
    return after


def publish_brand() -> None:
    """Copy the stored brand to where pages read it. The lock keeps an older copy from winning."""
    with file_lock(settings.DATA_DIR / "brand.lock"):
        brand = stored_brand()
        brand_note.write("" if brand == Brand() else json.encode(brand).decode())


def _clean_name(name: str) -> str:
    name = replace_unprintable(clean_text(name))
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError({"name": f"A name has {MAX_NAME_LENGTH} characters at most."})
    return name


def _clean_colour(colour: str) -> str:
    try:
        return colour.strip() and read_colour(replace_unprintable(colour))
    except ValueError as error:
        raise ValidationError({"colour": str(error)}) from error
