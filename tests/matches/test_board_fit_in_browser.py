"""Full boards fit the table's page on a phone, on its side and on a laptop, with whole names."""

from pathlib import Path

import pytest

from games.core.events import EVERYONE
from tests.fixtures.boards import crowded, draw
from tests.fixtures.browser import assert_usable

pytestmark = pytest.mark.django_db(transaction=True)

SIZES = [(390, 844), (844, 390), (1366, 768)]
TABLES = {
    "mythrel": [(2, {})],
    "battlegrounds": [(2, {}), (3, {}), (4, {})],
    "myth": [(2, {}), (4, {})],
    "challenge": [(2, {"sour_joker": "on"}), (5, {}), (8, {"teams": "on"})],
    "mon": [(2, {})],
}
FIND_FAULTS = (Path(__file__).parent / "board_faults.js").read_text()


def boards(key):
    for seats, options in TABLES[key]:
        game = crowded(key, seats, **options)
        yield f"{seats} at a table", draw(game, table=True)
        if key == "mythrel":
            yield "every card shown", draw(game, viewer=EVERYONE)
        yield f"{seats} online", draw(game)


@pytest.mark.parametrize("key", TABLES)
def test_a_full_board_fits_with_every_name_whole(visit, playing, ana, ben, key):
    page = visit(playing(key, ana, ben, mode="dealt").url, ana)
    drawn, faults = list(boards(key)), []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for name, html in drawn:
            faults += [f"{width}, {name}: {each}" for each in page.evaluate(FIND_FAULTS, html)]
    assert not faults, "\n".join(faults)
    assert_usable(page)
