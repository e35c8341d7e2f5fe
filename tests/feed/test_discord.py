"""A Discord channel, played by a receiver on loopback."""

import pytest

from feed.models import Webhook
from feed.selectors import has_news
from feed.sending import discord
from feed.sending.turns import take_turn
from feed.services import webhooks
from files.discord import length
from games.registry import get_game
from tournaments.services import events, manual_pairing, rounds
from tournaments.services.imports import import_event

pytestmark = pytest.mark.django_db
LONG_NAMES = [f"{'Long_name ' * 3}{n}" for n in range(120)]


@pytest.fixture
def channel(administrator, receiver):
    """`channel()` takes a turn, and gives the new messages."""
    hook = webhooks.add_webhook(receiver.url, style="discord", by=administrator)

    def post():
        before = len(receiver.requests)
        take_turn(hook.pk)
        return receiver.texts[before:]

    return post


def test_pairings_results_and_places(day, channel, receiver):
    friday = day(5)
    friday.pair("Ana Ben", "Cleo Dev", "Elif")
    first, second = friday.table("Ana").names, friday.table("Cleo").names
    assert channel() == [
        f"**Friday Night** · Round 1 pairings\n`1` {first}\n`2` {second}\nBye: Elif"
    ]
    friday.score("Ana", 2, 0)
    friday.score("Dev", 1, 1)
    friday.score("Ben", 2, 1)
    events.finish_event(friday.pk, by=friday.by)
    results, places = channel()
    assert results.splitlines() == [
        "**Friday Night** · Round 1 results",
        f"`1` {first}: **Ana wins 2–0**",
        f"`2` {second}: **Draw 1–1**",
        f"`1` {first}: **Ben wins 2–1** (corrected)",
    ]
    assert "Final places" in places
    for request in receiver.requests:
        assert request.path == "/hook?wait=true"
        assert request.json["allowed_mentions"] == {"parse": []}


def test_a_knockout_round_has_one_name(day, channel):
    day(2, structure="single").play()
    headings = [text.splitlines()[0].removeprefix("**Friday Night** · ") for text in channel()]
    assert headings == ["Final pairings", "Final results"]


def test_results_wait_for_each_other_and_pairings_do_not(day, channel, laptop):
    friday = day(4)
    assert not has_news(Webhook.objects.get())
    friday.pair()
    assert has_news(Webhook.objects.get())
    channel()
    friday.report_open_tables()
    assert not has_news(Webhook.objects.get())
    laptop.wait(20)
    assert has_news(Webhook.objects.get())


def test_a_large_round_is_split_and_goes_on_after_a_429(day, channel, receiver, laptop):
    friday = day(LONG_NAMES)
    friday.play()
    receiver.answers = [204, (429, {"Retry-After": "1.5"})]
    sent, refused = channel()
    assert (channel(), Webhook.objects.get().status) == ([], "working")
    laptop.wait(2)
    messages = [sent, *channel()]
    assert messages[1] == refused
    assert max(map(length, messages)) <= 2000
    tables = [line.split("`")[1] for text in messages for line in text.splitlines()[1:]]
    assert tables == [str(number) for number in range(1, 61)] * 2


def test_pairings_past_the_limit_are_counted(day, channel, monkeypatch, settings):
    monkeypatch.setattr(discord, "MOST_MESSAGES", 1)
    settings.PUBLIC_URL = "https://hall.example"
    round = day(LONG_NAMES).pair()
    [message] = channel()
    _, *tables, more, link = message.splitlines()
    assert more == f"… and {60 - len(tables)} more"
    assert link == f"https://hall.example{round.get_absolute_url()}"
    assert length(message) <= 2000


def test_what_people_typed_stays_text(day, channel):
    day(["@everyone", "**Ben**"], name="# Big <@1>").play()
    text = "\n".join(channel())
    assert "@" not in text
    assert r"\*\*Ben\*\*" in text
    assert text.startswith(r"**\# Big \<＠1\>**")


def test_stale_news_is_not_posted(day, channel, laptop):
    for hours, expected in [(2, ["Final places"]), (25, [])]:
        friday = day(2)
        friday.play()
        events.finish_event(friday.pk, by=friday.by)
        laptop.wait(hours * 3600)
        assert [text.split("__")[1] for text in channel()] == expected
        assert not has_news(Webhook.objects.get())


def test_a_round_that_was_taken_back_shows_no_preview(day, channel):
    friday = day(4)
    round = friday.pair()
    rounds.take_back_round(round.pk, by=friday.by)
    assert channel() == ["**Friday Night** · Round 1 is taken back."]
    rounds.publish_round(round.pk, by=friday.by)
    assert len(channel()) == 1


def test_only_the_changed_tables_are_posted_again(day, channel):
    friday = day(6)
    round = friday.pair("Ana Ben", "Cleo Dev", "Elif Finn")
    channel()
    ids = friday.entry("Ana").pk, friday.entry("Dev").pk
    manual_pairing.swap_entries(round.pk, *ids, by=friday.by)
    [message] = channel()
    assert "changed tables" in message
    assert friday.table("Ana").names in message
    assert "Elif" not in message


def test_an_import_posts_nothing(organiser, channel):
    sheet = b"round,player,opponent,wins,losses,draws\n1,Ana,Ben,2,0,0"
    assert import_event(sheet, get_game("mythrel"), by=organiser).event.finished
    assert channel() == []


def test_a_deleted_channel_is_paused(day, channel, receiver):
    receiver.answers = [404]
    day(2).pair()
    channel()
    assert Webhook.objects.get().status == "paused"


def test_an_address_at_discord_is_known_by_its_host():
    style_for = webhooks._style_for
    assert style_for("https://discord.com/api/webhooks/123/a-b_C?thread_id=4", "") == "discord"
    assert style_for("https://notdiscord.com/api/webhooks/123/abc", "") == "standard"
    with pytest.raises(webhooks.ValidationError, match="Copy Webhook URL"):
        style_for("https://discord.com/channels/1/2", "")
