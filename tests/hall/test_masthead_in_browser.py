"""The bar at the top of every page, where it has least room."""

import pytest

pytestmark = pytest.mark.django_db(transaction=True)

PARTS = ".brand > *, .account > .icon, .account summary"


def test_the_demos_badge_and_a_long_name_leave_each_button_its_own_place(visit, person, settings):
    settings.DEMO = True
    page = visit("/manual/", person("Bartholomew Featherstone"))
    for width in (320, 390, 740, 810, 930):
        page.set_viewport_size({"width": width, "height": 800})
        boxes = [part.bounding_box() for part in page.locator(PARTS).all()]
        edges = [round(x) for box in boxes for x in (box["x"], box["x"] + box["width"])]
        assert (len(boxes), edges) == (5, sorted(edges)), width
        assert edges[-1] <= width
        assert boxes[-1]["width"] >= 40, width
