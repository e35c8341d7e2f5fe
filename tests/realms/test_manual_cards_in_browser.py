from playwright.sync_api import expect

from tests.fixtures.browser import assert_usable
from tests.fixtures.manual_cards import make_manual, sample_deck


def test_a_player_sees_which_cards_keep_a_deck_out_before_queueing(
    transactional_db, samples, visit, ana
):
    game = samples("mythrel")
    _, name = sample_deck(game, ana, "Riddles")
    make_manual(game, name)
    page = visit("/online/mythrel/", ana, phone=True)
    notice = page.get_by_label("Decks that cannot play ranked")
    expect(notice).to_contain_text(f"Riddles holds {name}.")
    expect(page.get_by_label("Your deck")).to_contain_text("Riddles (unranked only)")
    assert_usable(page)
    notice.get_by_role("link", name="Riddles").click()
    expect(page.locator("#manual").get_by_role("link", name=name)).to_be_visible()
    assert_usable(page)
    builder = visit(page.get_by_role("link", name="Edit").get_attribute("href"), ana)
    builder.locator("#manual").get_by_role("button", name=name).click()
    for _ in range(game.samples.decks[0].main.count(name)):
        builder.locator("#draft").get_by_label(f"One fewer {name}").click()
    expect(builder.locator("#manual")).to_have_count(0)
