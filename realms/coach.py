"""Adds Hint to the table of a game against a bot, and the coach to a guided one."""

from typing import Any

from msgspec import to_builtins

from accounts.actors import Actor
from games.bots.lessons import walk_through
from games.core.lesson import BOT
from matches import engine
from matches.access import get_seat
from matches.hooks import Banner
from matches.models import Match, MatchGame
from realms.selectors.lessons import lesson_moment
from realms.services.hints import coachs_suggestion
from realms.table import has_bot


def coach_banner(actor: Actor, match: Match) -> Banner | None:
    if match.mode != Match.Mode.DEALT or not has_bot(match) or not get_seat(actor, match):
        return None
    game = match.current_game() if match.guided else None
    context = {"lesson": _lesson_data(match, game) if game else None}
    return Banner("realms/_coach.html", "css/coach.css", context, script="js/coach/main.js")


def _lesson_data(match: Match, game: MatchGame) -> dict[str, Any]:
    """Return what the coach says: any `remarks`, one at a time, and then the `text`."""
    if (moment := lesson_moment(match, game)) is None:
        strayed = "This game has left the lesson. Undo to get back to it, or play on with Hint."
        return {"text": "This lesson has ended early." if game.finished else strayed, "left": True}
    setup, moves = engine.load_setup(game), len(walk_through(match.definition).moments) - 1
    data: dict[str, Any] = {"number": moment.number, "moves": moves, "text": moment.text}
    if moment.move and moment.move.seat == BOT:
        data["text"] = f"{setup.seats[BOT]} is moving…"
    elif moment.move:
        data["move"] = vars(coachs_suggestion(match.definition, moment, setup, game.last_key))
        data["remarks"] = to_builtins(moment.remarks)
    return data
