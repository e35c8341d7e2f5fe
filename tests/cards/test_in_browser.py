from playwright.sync_api import expect

from tests.cards.making import SHEET, bring, card, set_of
from tests.fixtures.browser import assert_usable


def test_a_player_searches_as_they_type_on_a_phone(transactional_db, visit):
    bring(SHEET)
    page = visit("/cards/", phone=True, dark=True)
    found, search = page.locator("#found .card-name"), page.get_by_role("searchbox")
    search.fill("kw:wart")
    expect(page.locator("mark")).to_have_text("wart")
    search.fill("kw:ward")
    expect(found).to_have_text(["Glass Sentinel", "Sky Tyrant"])
    page.get_by_text("Filters and order").click()
    page.get_by_label("Rarity").select_option("mythical")
    expect(found).to_have_text(["Sky Tyrant"])
    assert_usable(page)
    found.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sky Tyrant")
    assert_usable(page)
    page.go_back()
    expect(found).to_have_text(["Sky Tyrant"])


def test_an_editor_imports_a_file_and_sees_a_card_understood_as_it_is_typed(
    transactional_db, visit, editor
):
    page = visit("/cards/mythrel/import/", editor, dark=True)
    file = {"name": "core.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("File").set_input_files(file)
    page.get_by_label("Into the set").fill("core")
    page.get_by_role("button", name="Preview").click()
    assert_usable(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 6 added")).to_be_visible()
    pk = set_of().pk
    for name, path in [
        ("Peek", f"/cards/sets/{pk}/add/"),
        ("Pry", f"/admin/cards/printing/add/?set={pk}"),
    ]:
        page.goto(path)
        page.locator("#id_name").fill(name)
        page.locator("#id_type").select_option("spell")
        page.locator("#id_text").fill("Draw a horse.")
        expect(page.get_by_label("Preview")).to_contain_text("not understood")
        page.locator("#id_text").fill("Draw a card.")
        expect(page.get_by_label("Preview")).to_contain_text("The table understands")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text(f"{name} is saved.")).to_be_visible()
        assert card(name).effects
    page.goto("/cards/")
    # The admin has stored its own word for the system's theme.
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
