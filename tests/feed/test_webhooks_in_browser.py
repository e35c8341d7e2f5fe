from playwright.sync_api import expect

from feed.models import Webhook
from feed.sending.turns import take_turn
from tests.fixtures.browser import assert_usable


def test_a_webhook_is_added_tested_and_removed_on_a_phone(visit, administrator, receiver):
    page = visit("/webhooks/", administrator, phone=True)
    page.get_by_label("Address").fill(receiver.url)
    page.get_by_role("button", name="Add the webhook").click()
    page.get_by_role("button", name="Send a test").click()
    expect(page.get_by_text("Sending a test…")).to_be_visible()
    page.get_by_text("Signing secret").click()
    take_turn((webhook := Webhook.objects.get()).pk)
    expect(page.get_by_text("Working", exact=True)).to_be_visible()
    expect(page.get_by_text(webhook.secret)).to_be_visible()
    assert receiver.types == ["webhook.test"]
    assert_usable(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("There are no webhooks")).to_be_visible()
