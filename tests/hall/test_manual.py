import re

import pytest

from games.bots.lessons import walk_through
from games.registry import all_games
from hall.manual import DOCS, PAGES


def test_the_manuals_links_all_lead_to_a_page_and_a_heading(db, client):
    paths = re.findall(r'href="(/(?:manual|games)/[^"]+)"', client.get("/manual/").text)
    assert len(paths) == len(PAGES) + len(all_games())
    pages = {path: client.get(path).text.partition("<article")[2] for path in paths}
    pages["/manual/"] = ""
    for here, page in pages.items():
        for path, anchor in re.findall(r'<a href="(?!https:)([^"#]*)#?([^"]*)"', page):
            assert (path or here) in pages, here
            assert not anchor or f'id="{anchor}"' in pages[path or here], here


def test_a_link_to_a_file_reads_as_its_title(db, client):
    assert '<a href="/manual/ratings/">Ratings</a>' in client.get("/manual/events/").text


@pytest.mark.parametrize("game", [g for g in all_games() if g.lesson], ids=lambda game: game.key)
def test_a_rules_page_opens_on_how_to_play_with_boards_and_ends_on_notation(db, client, game):
    page = client.get(f"/games/{game.key}/").text.partition("<article")[2]
    headings = re.findall(r"<h2[^>]*>(.*?)</h2>", page)
    assert (headings[0], headings[-1] in ("Moves", "Notation")) == ("How to play", True)
    assert page.index(f"/online/{game.key}/learn/") < page.index("How to play")
    marked = re.findall(r"<!-- board: (.*) -->", (DOCS / f"games/{game.key}.md").read_text("utf-8"))
    assert sorted(marked) == sorted(walk_through(game).pictures)
    assert page.partition("The rules in full")[0].count('class="board ') == len(marked) > 2
    assert "board:" not in page


def test_only_the_manuals_pages_are_served(db, client):
    assert client.get("/manual/architecture/").status_code == 404
