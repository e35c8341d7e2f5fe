import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from decks.services.decks import create_deck, update_deck
from files import discord
from tests.cards.making import picture
from tests.fixtures.people import api_for, client_for
from tournaments.models import Event
from tournaments.services import conduct, decks, events
from tournaments.sharing.lettering import write

AWKWARD = ["@everyone", "<@&123>", "**Bo** ||x||", "discord.gg/abc", "[a](https://b.c)", "# :fire:"]


def finished(day, players=4, **settings):
    event = day(players, planned_rounds=2, **settings)
    event.play(2)
    events.finish_event(event.pk, by=event.by)
    return event


def message(event):
    return api_for().get(f"/api/v1/events/{event.pk}/share/discord/").data["content"]


def preview(client, path):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', client.get(path).text))


def drawn(text, room=380):
    image = Image.new("RGB", (400, 60))
    write(image, (5, 40), text, 30, "white", room=room)
    return image


@given(st.lists(st.sampled_from([*AWKWARD, *"\\`_~>-\n\u202e", "1. ", "<t:1>"])).map("".join))
def test_every_mark_that_discord_reads_is_escaped_and_shows_as_typed(typed):
    escaped = discord.escape(typed)
    assert not re.search(r"[^\w\s&＠\u200b]|[_\n]", re.sub(r"\\[^0-9A-Za-z\s]", "", escaped))
    assert not re.search(r"@|[^\u200b]\\/", escaped)
    shown = re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "").replace("＠", "@")
    assert shown == " ".join(typed.replace("\u202e", "").split())


@given(st.lists(st.text("a🏆", min_size=1, max_size=300), max_size=30))
def test_a_message_holds_as_many_whole_lines_as_fit(lines):
    text = discord.fit_message("Head", lines, lambda shown: f"{shown} shown")
    _, *kept, foot = text.split("\n")
    assert (kept, foot) == (lines[: len(kept)], f"{len(kept)} shown")
    assert len(text.encode("utf-16-le")) <= 4000
    assert kept == lines or discord.length(f"{text}\n{lines[len(kept)]}") >= 2000


def test_the_message_gives_the_places_and_links_only_to_a_public_hall(day, brand, settings):
    brand(name="@here")
    event = day(["Ana", "*Ben*"], name="__Cup__", planned_rounds=1)
    event.play()
    events.finish_event(event.pk, by=event.by)
    title, about, *rest = message(event).split("\n")
    assert (title, about[:26]) == (r"**\_\_Cup\_\_**", "＠here · Mythrel · Swiss · ")
    assert rest == [
        *("", "__Final places__", "**1.** Ana 🏆 · 3 pts · 1–0–0"),
        r"**2.** \*Ben\* · 0 pts · 0–1–0",
    ]
    settings.PUBLIC_URL = "https://hall.example"
    assert message(event).endswith(f"\nhttps://hall.example/events/{event.pk}/")


def test_a_large_event_is_cut_short_and_says_so(day, client):
    event = day([f"Player {'*' * 20}{chr(65 + n // 26)}{chr(65 + n % 26)}" for n in range(66)])
    event.pair()
    text = message(event)
    assert 1900 < discord.length(text) <= 2000
    assert text.endswith(f"… and {66 - text.count(' pts ')} more")
    sizes = [
        Image.open(io.BytesIO(client.get(f"/events/{event.pk}/share/{name}.png").content)).size
        for name in ("preview", "standings")
    ]
    assert sizes == [(1200, 630), (1200, 350 + 32 * 70)]


@pytest.mark.parametrize("settings_", [{}, {"structure": "single"}, {"cut_size": 2}])
def test_every_form_can_be_had_at_every_stage(day, client, settings_):
    event, seen = day(2, planned_rounds=None if "structure" in settings_ else 1, **settings_), []
    for step in (lambda: None, event.pair, event.report_open_tables):
        step()
        seen.append("Ana" in message(event))
        for name in ("", "standings.png", "event.html"):
            assert client.get(f"/events/{event.pk}/share/{name}").status_code == 200
    assert seen == [False, True, True]


@pytest.mark.parametrize(
    "name", ["Zoë", "Дмитрий", "山田", "김민준", "محمد", "שרה", "प्रिया", "สมชาย"]
)
def test_any_script_is_drawn_in_letters_of_its_own(name):
    letters = {drawn(letter).tobytes() for letter in name}
    assert len(letters) == len(set(name))
    assert drawn("\U000f0000").tobytes() not in letters


def test_right_to_left_text_is_drawn_from_the_right():
    last = drawn("ה")
    box = (0, 0, last.getbbox()[2] - 1, 60)
    assert not ImageChops.difference(drawn("שר ה").crop(box), last.crop(box)).getbbox()


def test_arabic_letters_are_joined():
    assert drawn("محمد").tobytes() != drawn("\u200c".join("محمد")).tobytes()


def test_a_long_name_keeps_to_its_room():
    assert 150 < drawn("Bartholomew " * 9, room=200).getbbox()[2] <= 206


def test_the_file_is_the_same_for_staff_and_holds_lists_only_once_they_are_open(
    day, samples, brand, client
):
    sample = samples("mythrel").samples.decks[0]
    brand(name="The Keep", colour="teal", logo=picture())
    event = day(4, about="![map](https://a.example/map.png)")
    ana = event.actor("Ana")
    decks.register_list(event.entry("Ana").pk, ana.player_id, sample.text, name="Zqdeck", by=ana)
    conduct.penalise(event.entry("Ben").pk, "warning", "Zqreason", by=event.by)
    event.play()
    event.preview()

    def saved(by):
        response = by.get(f"/events/{event.pk}/share/event.html")
        assert response["Content-Disposition"] == 'attachment; filename="friday-night.html"'
        return response.text.partition("<footer>")[0]

    page = saved(client_for(event.by))
    assert page == saved(client)
    assert [word for word in ("Zq", "Round 2", "Round 1", "The Keep") if word in page] == [
        *("Round 1", "The Keep")
    ]
    assert not re.search(r'<script|url\(|@import|src="(?!data:)|<link[^>]*href="(?!data:)', page)
    Event.objects.update(lists_open=True)
    assert "Ana: Zqdeck" in saved(client)


def test_a_links_preview_shows_an_event_and_only_a_public_deck(day, samples, ana, client):
    event = finished(day, name='The "Cup"')
    shown = preview(client, f"/events/{event.pk}/standings/")
    assert (shown["title"], shown["description"][-8:]) == ("The &quot;Cup&quot;", "Finished")
    assert client.get(shown["image"])["Content-Type"] == "image/png"
    deck, titles = create_deck(samples("mythrel"), "Mine", "1 Ember Whelp", by=ana).deck, []
    for visibility in ("private", "link", "public"):
        deck.refresh_from_db()
        update_deck(deck.pk, deck.revision, visibility=visibility, by=ana)
        titles.append(preview(client_for(ana), f"/decks/{deck.pk}/")["title"])
    assert titles == ["A deck", "A deck", "Mine"]
