"""The bar at the top of every page, where it has least room."""

import pytest

from accounts.actors import SYSTEM
from shop.services import change_brand

pytestmark = pytest.mark.django_db(transaction=True)

PARTS = ".brand > *, .account > .icon, .account summary"


@pytest.mark.parametrize("shop", ["", "The Dragon's Hoard of Dice, Cards and Miniatures"])
def test_the_demos_badge_and_long_names_leave_each_button_its_own_place(
    visit, person, settings, shop
):
    change_brand(name=shop, by=SYSTEM)
    settings.DEMO = True
    page = visit("/manual/", person("Bartholomew Featherstone"))
    for width in (320, 390, 740, 810, 930):
        page.set_viewport_size({"width": width, "height": 800})
        boxes = [part.bounding_box() for part in page.locator(PARTS).all()]
        edges = [round(x) for box in boxes for x in (box["x"], box["x"] + box["width"])]
        assert (len(boxes), edges) == (6, sorted(edges)), width
        assert edges[-1] <= width
        assert boxes[-1]["width"] >= 40, width
