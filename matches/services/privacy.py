"""Exports a player's matches, and removes their name when they delete their account."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from accounts.models import Player
from accounts.renaming import replace_name
from games.core import log, storage
from games.core.events import GameEnded, GameEvent
from games.core.messages import Message
from games.core.notation import quote, split_outside_quotes
from matches import engine
from matches.models import Comment, Match, MatchGame, Move, Proposal


def export_matches(player: Player) -> dict[str, object]:
    """Return the player's matches. Replays are linked, because a record holds hidden cards."""
    seats = player.seats.select_related("match__result", "deck__deck").order_by("match_id")
    comments = Comment.objects.filter(author=player)
    return {
        "matches": [
            {
                "title": str(seat.match),
                "game": seat.match.game,
                "sides": seat.match.side_names,
                "side": seat.side,
                "deck": seat.deck and str(seat.deck),
                "score": seat.match.score and str(seat.match.score),
                "finished_at": seat.match.finished_at,
                "replays": [game.get_absolute_url() for game in seat.match.games.all()],
            }
            for seat in seats.prefetch_related("match__seats", "match__games")
        ],
        "uploaded_replays": [
            {"title": match.title, "replay": match.get_absolute_url()}
            for match in Match.objects.filter(uploaded=True, created_by=player).order_by("pk")
        ],
        "comments": list(comments.values("text", "created_at")),
    }


def erase_from_matches(player: Player, old_name: str) -> None:
    """Replace the player's name in their matches. No move changes otherwise."""
    Comment.objects.filter(author=player).delete()
    Match.objects.filter(uploaded=True, created_by=player).delete()
    for seat in player.seats.order_by("match_id"):
        match = Match.objects.select_for_update().get(pk=seat.match_id)
        rename = partial(replace_name, old=old_name, new=player.name, spare=match.side_names)
        for result in match.results.filter(reason__contains=old_name):
            result.reason = rename(result.reason)[:300]
            result.save(update_fields=["reason"])
        for comment in Comment.objects.filter(move__game__match=match, text__contains=old_name):
            comment.text = rename(comment.text)[:1000]
            comment.save(update_fields=["text"])
        for game in match.games.all():
            _rename_seat(match, game, game.order.index(seat.position), player.name)
        match.title = rename(match.title)[:200]
        match.touch("title")


def _rename_seat(match: Match, game: MatchGame, seat: int, new: str) -> None:
    definition, setup = match.definition, engine.load_setup(game)
    saved, old = storage.decode_snapshot(definition, game.snapshot), setup.seats[seat]
    cards = [card.name for card in saved.cards]
    others = [name for name in setup.seats if name != old]
    rename = partial(replace_name, old=old, new=new, spare=[*cards, *others])

    moves = list(game.moves.all())
    for move in moves:
        events = storage.decode_events(definition, move.events)
        move.events = storage.encode([_rename_in_event(event, rename) for event in events])
        move.line = move.line and _rename_in_line(move.line, old, new, is_a_card=old in cards)
        move.reason = rename(move.reason)[:300]
    Move.objects.bulk_update(moves, ["events", "line", "reason"], batch_size=200)
    Proposal.objects.filter(game=game).delete()

    seats = tuple(new if name == old else name for name in setup.seats)
    game.setup = storage.encode(replace(setup, seats=seats))
    if saved.outcome:
        game.snapshot = storage.encode(
            replace(saved, outcome=_rename_in_event(saved.outcome, rename))
        )
    game.ending = rename(game.ending)[:500]
    game.save(update_fields=["setup", "snapshot", "ending"])


def _rename_in_event(event: GameEvent[Any], rename: Callable[[str], str]) -> GameEvent[Any]:
    """Replace the name in an event's free text. Other messages name a seat by its number."""
    if isinstance(event, GameEnded):
        return replace(event, why=tuple(_rename_in_event(message, rename) for message in event.why))
    if isinstance(event, Message) and event.kind == log.TEXT:
        return replace(event, details=(rename(str(event.details[0])),))
    return event


def _rename_in_line(line: str, old: str, new: str, *, is_a_card: bool) -> str:
    """Replace the name as the speaker, a whole subject or target, or the owner in `Ben/Card`."""
    speaker, move = split_outside_quotes(line, ":", limit=1)
    before = r"(^(?:force )?\w+ |-> |, | from )"
    after = "(?=/)" if is_a_card else r"(?=$|/|,| ->)"
    move = re.sub(before + re.escape(quote(old)) + after, lambda m: m[1] + quote(new), move)
    return f"{quote(new) if speaker == quote(old) else speaker}: {move}"
