"""Renders the pages of docs/ as HTML, so that the hall serves its own manual."""

import re
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

DOCS: Path = settings.BASE_DIR / "docs"

#: The pages of each section, with a line about each.
SECTIONS = {
    "Playing": {
        "matches": "Record a game at the table, report a score, watch a replay.",
        "decks": "Build, check, share and print a deck.",
        "metagame": "What is played and what wins: archetypes, matchups, winning lists.",
        "online": "Play people and bots with no cards in hand.",
        "ratings": "How a result moves a rating.",
        "counter": "Score MYTH with the counter, on a desk or on screen.",
    },
    "Organising": {
        "events": "Run an event, from the first name to the podium.",
        "judging": "Calls, penalties, deck checks, the scorekeeper and announcements.",
        "large-events": "Day two, side events, prizes and the final report.",
        "series": "Repeat an event weekly, keep a league's table, seed a final.",
        "pairing": "Who meets whom, and how ties are broken.",
        "streaming": "A feature match, an overlay for OBS, and a link for casters.",
        "shop": "Your name and colours, the calendar, and results to post.",
        "accounts": "Guests, logins and roles.",
        "privacy": "Who sees reasons, deck lists and the rest.",
    },
    "Designing cards": {
        "cards": "Import and edit sets, formats and rulings.",
        "card-text": "Word a card so that the table applies it.",
        "lab": "Have bots test a deck or a set.",
    },
    "Looking after the hall": {
        "deploying": "Install it, back it up, put it on a server.",
        "commands": "What can be done from a terminal.",
        "api": "What can be done from a script.",
        "webhooks": "Post pairings in Discord, and tell a bot what happens.",
    },
}
PAGES = {name for section in SECTIONS.values() for name in section}
_FILES = {f"{name}.md": name for name in PAGES}

_PICTURE = re.compile(r"^<!-- board: ([a-z-]+) -->$", re.MULTILINE)
_DOC_LINK = re.compile(r"(?:\.\./)?(?P<games>games/)?(?P<name>[a-z-]+)\.md(?P<anchor>#.*)?")


def page_title(name: str) -> str:
    return _source(name).partition("\n")[0].removeprefix("# ")


def render_page(name: str) -> SafeString:
    """Return a page as HTML. `name` is its path under docs/, without ".md"."""
    return _render(_source(name))


def render_rules(key: str) -> tuple[SafeString, list[tuple[SafeString, str]]]:
    """Return what comes before the first section of a game's page, and the rest in parts.

    Each part comes with the key of the picture that follows it, or "".
    """
    opening, heading, rest = _source(f"games/{key}").partition("\n## ")
    parts = [*_PICTURE.split(heading + rest), ""]
    return _render(opening), list(zip(map(_render, parts[::2]), parts[1::2], strict=True))


def _render(source: str) -> SafeString:
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(source)
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(inline.content))
        if inline.children:
            inline.children = _rewrite_links(inline.children)
    return SafeString(markdown.renderer.render(tokens, markdown.options, {}))


def _source(name: str) -> str:
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def _rewrite_links(tokens: list[Token]) -> list[Token]:
    """Point links at the hall's own pages. A link to any other file becomes plain text."""
    kept: list[Token] = []
    address = None
    for token in tokens:
        if kept and kept[-1].type == "link_open" and token.content in _FILES:
            token.content = page_title(_FILES[token.content])
        if token.type == "link_open":
            address = _url_for(str(token.attrs["href"]))
            token.attrSet("href", address or "")
        if address or token.type not in ("link_open", "link_close"):
            kept.append(token)
    return kept


def _url_for(href: str) -> str | None:
    if href.startswith(("#", "https://")):
        return href
    link = _DOC_LINK.fullmatch(href)
    if not link or not (link["games"] or link["name"] in PAGES):
        return None
    route = "game" if link["games"] else "manual-page"
    return reverse(route, args=[link["name"]]) + (link["anchor"] or "")
