import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_usable
from tests.fixtures.people import client_for
from tests.fixtures.table import piece, press, tap, total

pytestmark = pytest.mark.django_db(transaction=True)
BEN = 1


def test_a_visitor_plays_on_from_the_move_that_the_replay_shows(visit, playing, ana, ben):
    table = playing("mythrel", ana, ben)
    address = f"/matches/{table.pk}/games/1/"
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ana: end", "Ben: end")
    assert "Play on from here" not in client_for(ana).get(address).text
    table.enter("Ana: attack Ember Whelp -> Ben", "Ben: concede")

    page = visit(f"{address}?move=3", phone=True)
    press(page, "Next move")
    page.get_by_text("Play on from here").tap()
    assert_usable(page)
    press(page, "Take Ana’s seat")

    expect(piece(page, "Sage the Bot")).to_be_visible()
    expect(total(page, BEN, "life")).to_have_text("33")
    tap(page, "Ember Whelp", "Sage the Bot")
    expect(total(page, BEN, "life")).to_have_text("31")
