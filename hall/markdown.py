"""Renders the Markdown that people type in notes. Nothing in it can run, or load from anywhere."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.utils.html import escape, format_html, urlize
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

MARKDOWN_HELP = "Markdown works: **bold**, lists, and [links](https://example.org)."

#: Left out are raw HTML, tables (which need inline style), and what plain text would set off by
#: accident: an indented line, a row of dashes under a line, an entity, a reference.
_RULES = (
    *("autolink", "backticks", "emphasis", "escape", "image", "link", "newline", "strikethrough"),
    *("blockquote", "fence", "heading", "list"),
)
_SAFE_ADDRESS = re.compile(r"https?://|mailto:|/(?!/)", re.IGNORECASE)
#: A note lies under its page's own headings.
_HEADING = "h3"


class _NoteRenderer(RendererHTML):
    """markdown-it calls each method for the tokens of its name. `env` counts the open links."""

    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        env["links"] += 1
        return format_html('<a href="{}" rel="nofollow">', tokens[idx].attrs["href"])

    def link_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        env["links"] -= 1
        return "</a>"

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        words = tokens[idx].content
        return escape(words) if env["links"] else urlize(words, nofollow=True, autoescape=True)

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """A picture becomes a link to it."""
        address = tokens[idx].attrs["src"]
        words = tokens[idx].content or address
        link = '<a href="{}" rel="nofollow">{}</a>'
        return escape(words) if env["links"] else format_html(link, address, words)

    def list_item_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """Keep the numbers as typed: prizes for "1.", "2." and "5." are not for the first three."""
        number = tokens[idx].info
        return format_html('<li value="{}">', number) if number else "<li>"

    def heading_open(self, *_: Any) -> str:
        return f"<{_HEADING}>"

    def heading_close(self, *_: Any) -> str:
        return f"</{_HEADING}>"


class _NoteParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_ADDRESS.match(url))


_PARSER = _NoteParser("zero", {"breaks": True}, renderer_cls=_NoteRenderer).enable(_RULES)


@lru_cache(maxsize=128)
def render_markdown(text: str) -> SafeString:
    """Return a note as HTML. It is cached, because a live page draws its note again and again."""
    return SafeString(_PARSER.render(text, {"links": 0}))
