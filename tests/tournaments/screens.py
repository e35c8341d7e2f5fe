"""What the browser tests do at the desk."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def shows(page, words):
    expect(page.locator("main")).to_contain_text(words)


def publish(desk, pair):
    press(desk, pair)
    press(desk, "Publish and start the clock")
    expect(desk.locator("#slip")).to_be_focused()


def key_slips(desk, tables, box="A"):
    """With the keyboard alone, and without waiting for the hall."""
    expect(desk.locator("#slip")).to_be_focused()
    desk.keyboard.type("".join(f"{table}{box}" for table in tables))


def standings_on(page):
    """Each name's points and tiebreakers, as the page has them."""
    page.wait_for_url("**/standings/")
    rows = (row.split("\t") for row in page.locator(".standings tbody tr").all_inner_texts())
    return {cells[1].strip(): [cell.strip() for cell in cells[2:]] for cells in rows if cells[1:]}
