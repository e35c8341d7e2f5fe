"""Battlegrounds' table, by tapping on a phone."""

import pytest
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.fixtures.browser import assert_usable
from tests.fixtures.table import asked, pick, press, said, tap, told, total

pytestmark = pytest.mark.django_db(transaction=True)
ANA, BEN = 0, 1


def lay_out(table, **fields):
    for seat, names in fields.items():
        table.enter(*(f"{seat}: move {name} from deck -> field" for name in names), by=SYSTEM)


def test_cards_are_deployed_armed_and_sent_into_battle_with_no_tap_for_a_phase(
    visit, playing, ana, ben
):
    table = playing("battlegrounds", ana, ben)
    lay_out(table, Ben=["Levy Spearman", "Levy Spearman", "Roadside Sellsword"])
    page = visit(table.url, ana, phone=True)
    for name in ("Dread Tower", "Elite Succubus", "Bloodclaw Succubus"):
        pick(page, name)
        said(page, f"Ana deploys {name}.")

    pick(page, "Wolfskull Axe")
    expect(page.locator(".board .target")).to_have_attribute("data-name", "Elite Succubus")
    tap(page, "Elite Succubus")
    expect(total(page, ANA, "gold")).to_have_text("3")

    tap(page, "Elite Succubus", "Ben")
    told(page, "Ben is not a legal target while Ben has entities")
    tap(page, "Elite Succubus", "Levy Spearman")
    expect(page.locator(".chain li")).to_have_text(
        "Ana’s Elite Succubus attacks Levy Spearman for 5"
    )
    asked(page, "Anyone may respond to Elite Succubus’s attack.")
    assert_usable(page)

    # The first still shows, though it will have fallen by the time of this attack.
    tap(page, "Bloodclaw Succubus")
    tap(page, "Levy Spearman", nth=1)
    said(page, "Ana attacks Levy Spearman with Bloodclaw Succubus.")
    press(page, "End turn")
    asked(page, "Ben: pay upkeep for Roadside Sellsword")
    assert [piece.name for piece in table.state.seats[BEN].zones["field"].pieces] == [
        "Roadside Sellsword"
    ]
    press(page, "Pay all")
    expect(total(page, BEN, "gold")).to_have_text("9")


def test_responses_and_a_defence_are_entered_with_no_passes(visit, playing, ana, ben):
    table = playing("battlegrounds", ana, ben)
    lay_out(table, Ana=["Obsidian-Wing Succubus"], Ben=["Caravan Guard", "Skyhook Charm"])
    table.enter("Ben: adjust Ben -> honor 2", by=SYSTEM)
    page = visit(table.url, ana, phone=True, dark=True)
    tap(page, "Obsidian-Wing Succubus", "Ben")
    said(page, "Ana attacks Ben")

    tap(page, "Skyhook Charm", "Caravan Guard")
    asked(page, "The attack goes to Caravan Guard instead.")
    pick(page, "Desperate Defense", button="Respond")
    tap(page, "Caravan Guard")
    expect(page.locator(".chain li")).to_contain_text(
        ["Ben’s Desperate Defense", "Ben’s Skyhook Charm", "Ana’s Obsidian-Wing Succubus attacks"]
    )
    assert_usable(page)

    press(page, "Defend")
    # The defence may be answered in its turn, so the blows wait for the next move.
    expect(page.locator(".chain li")).to_contain_text(["which defends"])
    expect(total(page, BEN, "stamina")).to_have_text("20")
    assert table.lines[-4:] == [
        "Ana: attack Obsidian-Wing Succubus -> Ben",
        "Ben: respond Skyhook Charm -> Caravan Guard",
        "Ben: respond Desperate Defense -> Caravan Guard",
        "Ben: defend Caravan Guard",
    ]
    press(page, "No response")
    said(page, "Obsidian-Wing Succubus is defeated")


def test_a_winning_attack_needs_no_further_tap(visit, playing, ana, ben):
    table = playing("battlegrounds", ana, ben)
    lay_out(table, Ana=["Elite Succubus"])
    table.enter("Ana: adjust Ben -> stamina 1", by=SYSTEM)
    page = visit("/healthz", ana, phone=True)
    page.clock.install()
    page.goto(table.url)
    tap(page, "Elite Succubus", "Ben")
    asked(page, "That ends the game, unless someone responds.")
    page.clock.fast_forward(4000)
    expect(page.locator(".ending h2")).to_contain_text("Ana")


def test_a_shield_aimed_at_a_two_handed_wielder_is_refused_with_the_reason(
    visit, playing, ana, ben
):
    table = playing("battlegrounds", ana, ben)
    lay_out(table, Ana=["Elite Succubus", "Levy Spearman", "Wolfskull Axe"])
    table.enter("Ana: equip Wolfskull Axe -> Elite Succubus", by=SYSTEM)
    page = visit(table.url, ana, phone=True)
    pick(page, "Dented Buckler")
    tap(page, "Elite Succubus")
    told(page, "a two-handed weapon and a shield together")
