from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decks.services.decks import create_deck, update_deck
from hall.markdown import render_markdown
from tests.fixtures.people import api_for, client_for

TAGS = {"p", "br", "a", "em", "strong", "s", "code", "pre", "ul", "ol", "li", "h3", "blockquote"}
MAP = "https://a.example/x_y_z"
PIECES = [
    *"[]()<>!*_`\"'\\#\n :&",
    *("](", "![", "```", "1. ", "- ", "> ", "x", "https://a.example/", "www.a.example", "a@b.org"),
    *("javascript:", "JaVa\tScript:", "data:text/html,", "&#106;", "<script>", "<img src=x>", "//"),
]


def link(address, words):
    return f'<a href="{address}" rel="nofollow">{words}</a>'


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("£5 to enter\r\nDoors at six", "£5 to enter<br>\nDoors at six"),
        ("Prizes\n-----", "Prizes<br>\n-----"),
        ("    R&D &amp; <b>3 < 4</b>", "R&amp;D &amp;amp; &lt;b&gt;3 &lt; 4&lt;/b&gt;"),
        ("#1 seed gets 2 * 3 packs, snake_case_name", "#1 seed gets 2 * 3 packs, snake_case_name"),
        ("[1]: bring sleeves", "[1]: bring sleeves"),
        (f"**Free** [map]({MAP})", f"<strong>Free</strong> {link(MAP, 'map')}"),
        (f"See {MAP}.", f"See {link(MAP, MAP)}."),
        ("[https://a.example](/decks/)", link("/decks/", "https://a.example")),
        ("![map](https://a.example/m.png)", link("https://a.example/m.png", "map")),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
    ],
)  # fmt: skip
def test_a_note_shows_as(typed, shown):
    assert render_markdown(typed) == f"<p>{shown}</p>\n"


def test_a_list_keeps_the_numbers_that_were_typed():
    assert '<li value="5">a promo</li>' in render_markdown("1. a box\n2. six packs\n5. a promo")


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_nothing_typed_can_run_or_load(typed):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attributes):
            values = dict(attributes)
            assert tag in TAGS
            assert values.keys() <= {"href", "rel", "value", "start", "class"}
            assert values.get("href", "/").lower().startswith(("http:", "https:", "mailto:", "/"))

    Checker().feed(render_markdown(typed))


def test_a_fence_cannot_borrow_the_halls_styles():
    assert (
        render_markdown("```x offline\n1 Imp\n```")
        == '<pre><code class="language-x">1 Imp\n</code></pre>\n'
    )


def test_events_and_decks_show_it_on_their_pages_and_in_the_api(day, samples, ana):
    event, html = day(about="**Free**"), "<p><strong>Free</strong></p>\n"
    deck = create_deck(samples("mythrel"), "Mine", "1 Ember Whelp", by=ana).deck
    deck.refresh_from_db()
    update_deck(deck.pk, deck.revision, description="**Free**", by=ana)
    for path, field in ((f"/events/{event.pk}/", "about"), (f"/decks/{deck.pk}/", "description")):
        assert html in client_for(ana).get(path).text
        assert api_for(ana).get(f"/api/v1{path}").data[f"{field}_html"] == html
