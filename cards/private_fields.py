"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.actors import Actor
from accounts.permissions import Permission
from accounts.readers import declare, nobody
from cards.models import (
    Card,
    CardLogEntry,
    CardPool,
    CardSet,
    CardVersion,
    CarriedErratum,
    Format,
    FormatVersion,
    FormerName,
    Printing,
    Ruling,
    Upload,
)


def editors_until_released(actor: Actor, row: CardSet | Printing) -> bool:
    card_set = row.set if isinstance(row, Printing) else row
    return not card_set.is_draft or actor.has_perm(Permission.EDIT_CARDS)


def uploader_or_administrator(actor: Actor, upload: Upload) -> bool:
    return actor.player_id == upload.player_id or actor.has_perm(Permission.MANAGE_LOGINS)


declare(CardPool, "game", "revision", "installed")
declare(
    CardSet,
    code=editors_until_released,
    name=editors_until_released,
    playtest_secret=editors_until_released,
)
declare(Card, "key", "name", "words", "chosen", "printed", "facts")
declare(FormerName, "key")
declare(CardLogEntry, "differences", "remark")
declare(CarriedErratum, "differences", "remark")
declare(CardVersion, "data", "note")
declare(
    Printing,
    "rarity",
    key=editors_until_released,
    draft=editors_until_released,
    number=editors_until_released,
    image=editors_until_released,
    flavour_text=editors_until_released,
    artist=editors_until_released,
)
declare(Ruling, "text")
declare(Format, "key", "name", "kinds")
declare(FormatVersion, "key", "rules", "differences", "remark")
declare(
    Upload,
    code=uploader_or_administrator,
    set_name=uploader_or_administrator,
    file_name=uploader_or_administrator,
    choices=uploader_or_administrator,
    summary=uploader_or_administrator,
    note=uploader_or_administrator,
    file=nobody,
)
