"""Online play in Chromium."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from decks.services.decks import create_deck
from matches.models import Match
from realms.registry import get_realm
from realms.services.collection import open_booster
from realms.services.queue import join_queue
from tests.fixtures.browser import HOST, assert_usable
from tests.fixtures.halls import eventually
from tests.fixtures.matches import Playing
from tests.fixtures.table import from_menu, press
from tests.realms.conftest import beat, give_scales, grant
from tests.realms.wiretap import wiretap

pytestmark = pytest.mark.django_db(transaction=True)

#: No card is in both decks, so a name that reaches the other browser early can only be a leak.
CARDS = {
    "Ana": ["Ember Whelp", "Dune Jackal", "Gale Lancer", "Cliff Raptor", "Storm Courser",
            "Orchard Boar", "Toll Troll"],
    "Ben": ["Thicket Mouse", "Deepwood Colossus", "Glacier Mammoth", "Moor Giant", "Quarry Ox",
            "Mire Basilisk", "Tundra Stalker"],
}  # fmt: skip


def data_of(page):
    return json.loads(page.locator("#table-data").text_content())


def await_another_position(page, key):
    eventually(lambda: data_of(page)["key"] != key, seconds=30)


def make_a_move(page, name):
    """Ana plays and attacks with all that she can. Ben plays only a mouse."""
    offers = data_of(page)["offers"]
    wanted = [o for o in offers if o["verb"] == "attack" and o["target"] == "Ben"]
    wanted += [o for o in offers if o["verb"] == "play" and (name == "Ana" or "Mouse" in o["line"])]
    if not wanted:
        page.locator("#bar .primary").click()
        return
    move = wanted[0]
    for ref in filter(None, [*move["subjects"], move["target"]]):
        page.locator(f'.board .lit[data-ref="{ref}"]').first.click()
    if move["verb"] == "play":
        page.locator("#bar .primary").click()


@pytest.fixture
def tapped(visit, live_server):
    """As `visit`, and also a function that gives all that the browser has been sent."""
    with ExitStack() as taps:

        def open_page(path, actor, **screen):
            port, streams = taps.enter_context(wiretap(live_server.thread.port))
            page = visit(f"http://{HOST}:{port}{path}", actor, **screen)
            return page, lambda: b"\n".join(streams).decode(errors="replace")

        yield open_page


def test_two_browsers_play_to_the_end_and_neither_is_sent_the_others_hand(
    tapped, mythrel, ana, ben
):
    pages, received = {}, {}
    for actor in (ana, ben):
        listed = "\n".join(f"4 {card}" for card in CARDS[actor.name])
        create_deck(mythrel, "Mine", listed, by=actor)
        pages[actor.name], received[actor.name] = tapped("/online/", actor, phone=actor is ben)
        press(pages[actor.name], "Find a match in Origin")
    for page in pages.values():
        expect(page.locator(".turn-clock")).to_be_visible()
    table, hidden_ever = Playing(Match.objects.get(), [ana, ben]), set()

    def assert_no_leak():
        played = " ".join(table.lines)
        for holder, other in (("Ana", "Ben"), ("Ben", "Ana")):
            hidden = {card for card in CARDS[holder] if card not in played}
            sent = received[other]()
            assert {s for s in (*hidden, table.state.setup.seed) if s in sent} == set()
            hidden_ever.update(card for card in hidden if card in received[holder]())

    while not table.game.finished:
        state, before = table.state, table.game.last_key
        name = state.setup.seats[mythrel.rules.seats_to_act(state)[0]]
        make_a_move(pages[name], name)
        for page in pages.values():
            await_another_position(page, before)
        assert_no_leak()
        if table.game.last_number == 6:
            pages["Ben"].reload()
            assert_usable(pages["Ben"])

    assert hidden_ever & set(CARDS["Ana"])
    assert hidden_ever & set(CARDS["Ben"])
    for page in pages.values():
        expect(page.locator(".ending h2")).to_have_text("Ben is out of life: Ana wins.")


def test_a_friend_follows_a_link_and_the_host_leaves(visit, mythrel, ana):
    host = visit("/online/mythrel/", ana)
    press(host, "Make a link")
    link = host.get_by_label("Send this link").input_value()
    assert_usable(host)
    friend = visit(link, phone=True, dark=True)
    assert_usable(friend)
    friend.get_by_label("Your name").fill("Ben")
    press(friend, "Sit down")

    host.on("dialog", lambda dialog: dialog.accept())
    expect(host.locator(".board")).to_be_visible()
    from_menu(host, "Leave")
    expect(friend.locator(".ending h2")).to_have_text("Ana has left. Nobody loses this game.")


def test_the_pages_are_usable_on_a_phone(visit, mythrel, administrator, ben):
    beat(mythrel, "origin", administrator, ben)
    give_scales(administrator, 10)
    open_booster(grant(mythrel, administrator, 2).pk, by=administrator)
    page = visit("/online/collection/", administrator, phone=True)
    assert_usable(page)
    press(page, "Open a Mythrel booster (SAMPLE)")
    expect(page.locator(".opened .card")).to_have_count(8)
    page.goto("/online/shop/")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Buy for 4: the Ember card back")
    expect(page.locator(".purse b")).to_have_text("6")
    assert_usable(page)
    for path in ("", "mythrel/rankings/", "manage/"):
        page.goto(f"/online/{path}")
        assert_usable(page)


def test_a_page_left_open_calls_its_player_who_queued_in_another_tab(visit, mythrel, ana, ben):
    page = visit("/decks/", ana, phone=True)
    other = page.context.new_page()
    other.goto("/online/mythrel/")
    press(other, "Find a match in Origin")
    expect(page.locator("#calls [data-waiting]")).to_be_attached()
    other.close()
    join_queue(mythrel, get_realm(mythrel, "origin"), by=ben)
    page.get_by_role("link", name="Go to the table").tap()
    expect(page).to_have_url(f"/matches/{Match.objects.get().pk}/table/")
    expect(page.locator("#calls a")).to_have_count(0)
