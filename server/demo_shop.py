"""Gives the demo a shop's face, a date in its calendar, and a designer's two sets."""

import io
from datetime import timedelta

from django.utils import timezone
from PIL import Image, ImageDraw

from accounts.actors import SYSTEM
from cards.models import Card, CardSet, Printing
from cards.selectors import format_values, get_printed_card
from cards.services import editing, formats, playtests, rulings, sets
from games.core.game import AnyGame
from shop.services import change_brand
from tournaments.services.events import create_event

_COLOUR = "#17606e"
_NOTES = """\
**Free to enter.** Bring a deck, or borrow one of ours.

1. A box of sleeves
2. A promo card

New to the game? Read [how an event runs](/manual/events/)."""
#: Each card's name and flavour text. Its rules are those of a sample.
_RELEASED = {
    "Lamplighter": "Last to bed, and first to be blamed for the dark.",
    "Night Porter": "“We are closed,” he said, and held the door.",
    "Tallow Moth": "It has outlived nine candles.",
}
_DRAFTED = {
    "Harbour Watch": "The tide keeps no secrets from them, nor they from the tavern.",
    "Salt Heron": "It stands so still that the fish forget.",
    "Fog Pilot": "She steers by the smell of the bakery.",
}


def add_shop(game: AnyGame) -> None:
    change_brand(name="The Lantern", colour=_COLOUR, logo=_logo(), by=SYSTEM)
    evening = timezone.localtime().replace(hour=19, minute=0, second=0, microsecond=0)
    starts_at = evening + timedelta(days=5)
    create_event(
        name="Beginners' Night", game=game.key, starts_at=starts_at, about=_NOTES, by=SYSTEM
    )
    released = sets.create_set(game, "LAMP", "Lamplight", released=True, by=SYSTEM)
    _add_history(game, *_add_cards(game, released, _RELEASED))
    draft = sets.create_set(game, "TIDE", "High Tide", by=SYSTEM)
    _add_cards(game, draft, _DRAFTED)
    playtests.open_playtest(draft.pk, by=SYSTEM)


def _add_cards(game: AnyGame, card_set: CardSet, flavours: dict[str, str]) -> list[Printing]:
    printings = []
    for number, (name, flavour) in enumerate(flavours.items(), 1):
        sample, _ = game.samples.printings[number]
        own = {"name": name, "number": str(number), "flavour": flavour, "artist": "game-icons.net"}
        printings.append(editing.save_card(card_set.pk, game.schema.write(sample) | own, by=SYSTEM))
    return printings


def _add_history(game: AnyGame, reworded: Printing, ruled: Printing, banned: Printing) -> None:
    cells = get_printed_card(reworded).cells
    number = next(c.name for c in game.schema.columns if c.kind == "number" and cells[c.name])
    cells[number] = str(int(cells[number]) + 1)
    editing.save_card(
        reworded.set_id, cells, printing_id=reworded.pk, note="A misprint.", by=SYSTEM
    )
    ruling = "Its flavour text has no part in play: it holds no door."
    rulings.add_ruling(Card.objects.get(printings=ruled), ruling, by=SYSTEM)
    key, values = next(iter(format_values(game).items()))
    values["limits"] = {str(banned): 0}
    formats.save_format(game, key=key, **values, by=SYSTEM)


def _logo() -> bytes:
    """Draw a lantern."""
    image, file = Image.new("RGB", (768, 768), "#f7ecd6"), io.BytesIO()
    draw = ImageDraw.Draw(image)
    draw.ellipse((304, 70, 464, 230), outline=_COLOUR, width=30)
    draw.polygon([(310, 190), (458, 190), (570, 290), (198, 290)], _COLOUR)
    draw.rounded_rectangle((234, 270, 534, 640), 30, "#f0b849", _COLOUR, 32)
    draw.ellipse((334, 400, 434, 560), "white")
    draw.rounded_rectangle((198, 620, 570, 690), 20, _COLOUR)
    image.save(file, "PNG")
    return file.getvalue()
