import re

from games.registry import all_games
from hall.manual import PAGES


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


def test_only_the_manuals_pages_are_served(db, client):
    assert client.get("/manual/architecture/").status_code == 404
