"""The routes on which a limited token acts as its login. On every other its holder is a stranger.

So a new route is closed to it until it is listed here. Never list one that makes or shows a way
in, such as a token, a pass, a link, an invitation, a role, a webhook or a counter's code: that
would outlast the token, or reach further. A `*` stands for any value in the address.
"""

import re
from collections.abc import Mapping

from django.http import HttpRequest
from rest_framework.permissions import SAFE_METHODS

from accounts.models import Token
from hall.hooks import Hook

#: Returns the id of the event that the match with this id is played in.
event_of_match: Hook[[int], int | None] = Hook()


def _routes(under: Mapping[str, str]) -> frozenset[str]:
    """Join each prefix to its endings. A dot is the prefix alone."""
    ends = ((prefix, end) for prefix, text in under.items() for end in text.split())
    return frozenset(prefix if end == "." else f"{prefix}/{end}" for prefix, end in ends)


#: A token that is held to an event acts on these, if they are that event's.
_OF_AN_EVENT = _routes(
    {
        "events/*": """
            . advance announcement bracket calls clashes deck-checks deck-lists entries
            entries/check-in-everyone entries/join entries/known event.ics export.* fees finish log
            metagame misfits overlay penalties places.csv placings prizes reopen rounds seeds
            share/* share/discord standings stream tables
        """,
        "events/*/entries/*": """
            . admit check-in decks decks/* decks/*/accept decks/*/choose drop paid penalties
            penalties/* prize sides
        """,
        "events/*/rounds/*": """
            . clock/adjust clock/pause clock/start pair-again pair-the-rest publish review seat
            slips swap take-back
        """,
        "events/*/tables/*": """
            . bye call call/claim confirm counter counter/games deck-check dispute extension feature
            result
        """,
        "matches/*": """
            . confirm dispute games games/* games/*/comments games/*/comments/* games/*/record
            games/*/reopen moves proposal rating result show-cards sideboard sit table
        """,
    }
)
_OF_THE_HALL = _routes(
    {
        "cards": ". * */rulings import preview template.*",
        "deck-notices": ". *",
        "decks": """
            . * */changes */compare */copy */draft */export */hand */odds */record */versions
            */versions/*/restore check
        """,
        "events": ". */again */entries/*/conduct */regulars import",
        "formats": ". */*",
        "infractions": ". *",
        "lab/runs": ". * */cancel */report quota",
        "matches": ". check upload",
        "metagame": "archetypes/* archetypes/*/merge archetypes/*/move lists/*/copy",
        "online": """
            boosters boosters/grants collection collection/*/give collection/*/open cosmetics
            cosmetics/*/buy ledger lessons locker matches/*/hint matches/*/leave practice presets
            realms realms/*/*
        """,
        "players/*": "matches opponents",
        "printings": "* */image",
        "rulings": "*",
        "series": ". * */events */events/* */final",
        "sets": ". * */cards */export.* */proxies.pdf */release */report samples",
        "shop": ". logo",
    }
)
#: A limited token may read these, and never writes there.
_READ = _routes({"account": ".", "audit": ".", "players": ". *", "tokens": "."})

_VALUE = re.compile(r"<[^>]+>")


def admits_token(token: Token, request: HttpRequest) -> bool:
    """Return whether the request is within the token's limits."""
    if not token.is_limited:
        return True
    route, reads = request.resolver_match, request.method in SAFE_METHODS
    if route is None or (token.read_only and not reads):
        return False
    name = _VALUE.sub("*", route.route).removeprefix("api/v1/").rstrip("/")
    if token.event_id is None:
        return name in _OF_AN_EVENT or name in _OF_THE_HALL or (reads and name in _READ)
    if name not in _OF_AN_EVENT:
        return False
    if name.startswith("matches/"):
        return token.event_id in event_of_match(route.kwargs["pk"])
    return bool(route.kwargs["event_id"] == token.event_id)
