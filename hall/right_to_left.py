"""Keeps right-to-left text from turning round the words and scores beside it.

Users' text reaches a page in many ways, often inside a sentence. So it is isolated in one place,
when the page is complete.
"""

import json
import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

#: Unicode's blocks for right-to-left scripts, and its right-to-left mark.
_LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff"
#: These force a direction on whatever follows them.
_CONTROLS = "\u202a-\u202e\u2066-\u2069"
_ISOLATE, _END = "\u2067", "\u2069"

_ASCII = bytes(range(128))
_NEEDS_ISOLATING = re.compile(f"[{_LETTERS}{_CONTROLS}]")
_CONTROL = re.compile(f"[{_CONTROLS}]")
#: What may stand between the words of one name or sentence: punctuation, or a bare number. A score
#: may not, nor a number with a comma or brackets, which belongs to one name in a list.
_BETWEEN = r"""(?:[ .,!?'"()\-\u0300-\u036f\u200c\u200d]|&#x27;|&quot;){0,9}| [0-9]{1,9} """
_RUN = re.compile(f"[{_LETTERS}](?:(?:{_BETWEEN})[{_LETTERS}])*")
_PIECE = re.compile(
    r"""(?P<kept><(?P<name>script|textarea)\b.*?</(?P=name)>|<option>[^<]*)"""
    r"""|(?P<tag><(?:[^>"]|"[^"]*")*>)|[^<]+""",
    re.DOTALL,
)
#: The attributes that are shown to people. Others, such as a field's value, are sent back.
_SHOWN_ATTRIBUTE = re.compile(r'\s(?:title|data-confirm|data-says|data-queue)="[^"]*"')


def isolate(text: str) -> str:
    return _RUN.sub(f"{_ISOLATE}\\g<0>{_END}", _CONTROL.sub("", text))


def isolate_in_html(html: str) -> str:
    def piece(found: re.Match[str]) -> str:
        if found["tag"]:
            return _SHOWN_ATTRIBUTE.sub(lambda attribute: isolate(attribute[0]), found[0])
        return found[0] if found["kept"] else isolate(found[0])

    return _PIECE.sub(piece, html)


def isolate_in_pages(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for pages, and for the `detail` that their scripts are sent."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.streaming or "Content-Disposition" in response:
            return response
        kind = response.get("Content-Type", "")
        if kind.startswith("text/html"):
            if _NEEDS_ISOLATING.search(response.content.translate(None, _ASCII).decode()):
                response.content = isolate_in_html(response.text)
        elif kind == "application/json" and not request.path.startswith("/api/"):
            _isolate_in_json(response)
        return response

    return respond


def _isolate_in_json(response: HttpResponse) -> None:
    sent = json.loads(response.content) if response.content.startswith(b"{") else {}
    if _NEEDS_ISOLATING.search(sent.get("detail") or ""):
        response.content = json.dumps(sent | {"detail": isolate(sent["detail"])})
