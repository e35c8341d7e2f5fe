"""The live table, as one person may see it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from accounts.actors import Actor
from games.core.hidden import without_others_lists
from games.core.prompts import Prompt, build_prompt
from games.core.views import MoveOption, View, build_view, move_options, table_move_options
from hall import steady
from hall.prepared import prepared
from matches import engine, hooks
from matches.access import controlled_seats, get_seat, live_viewer
from matches.log import LogEntry, log_entries
from matches.models import Match, MatchGame, Move, Seat
from matches.motion import MoveCues, recent_cues
from matches.requests import EndedRequest, WaitingRequest, requests_for
from matches.selectors import paused_since
from matches.undoing import meant_by_undo

LOG_LENGTH = 12
NEWS_LENGTH = 70


@dataclass(frozen=True)
class LiveTable:
    game: MatchGame
    view: View[Any]
    #: The viewer's seat in this game's turn order.
    own_seat: int | None
    #: The seats for which the viewer may enter moves.
    seats_served: Sequence[int]
    #: Those of them whose players have no other device at the table.
    speaks_for: Sequence[int]
    #: The one that they are likely to enter a move for next.
    speaker: int
    offers: list[MoveOption]
    #: None unless the game is being played.
    prompt: Prompt | None
    log: list[LogEntry]
    #: What the board shows of the same moves, the oldest first.
    cues: list[MoveCues]
    #: The key of the move that the viewer's Undo means, if there is one.
    undoes: str
    requests: list[WaitingRequest]
    #: The viewer's own requests that have ended lately.
    answered: list[EndedRequest]
    seconds_left: int | None
    paused: bool

    @property
    def last_words(self) -> str:
        """The last move's sentences, or as many of its last ones as fit above the board."""
        sentences = next((entry.sentences for entry in self.log if entry.sentences), [""])
        tails = (" ".join(sentences[at:]) for at in range(len(sentences)))
        return next((tail for tail in tails if len(tail) <= NEWS_LENGTH), sentences[-1])


def get_table(actor: Actor, match: Match, game: MatchGame, *, stable: bool = False) -> LiveTable:
    """With `stable`, the offers name pieces by their `stable_ref`, as the page does."""
    referee, viewer = engine.load_referee(match, game), live_viewer(actor, match, game)
    state, rules = referee.state, referee.rules
    own, served = controlled_seats(actor, match, game)
    if match.mode == Match.Mode.TABLE:
        state = without_others_lists(state, own)
    playing = not game.finished and not match.score
    paused_at = paused_since(match) if playing else None
    offers: list[MoveOption] = []
    with_devices = {seat.position for seat in match.seats.all() if seat.is_here}
    speaks_for = [s for s in served if own in (None, s) or game.order[s] not in with_devices]
    speaker = own or 0
    if playing and served and match.mode == Match.Mode.TABLE:
        offers, likely = table_move_options(rules, state, {}, stable=stable)
        speaker = likely if likely in speaks_for else speaker
    elif playing and own is not None:
        offers = move_options(state, rules.legal_moves(state, own), stable=stable)
    moves = _latest_moves(game.pk)[::-1]
    steps = [engine.load_step(match, move) for move in moves]
    seat = get_seat(actor, match)
    requests, answered = requests_for(match, state, seat) if served else ([], [])
    return LiveTable(
        game=game,
        view=build_view(rules, state, viewer),
        own_seat=own,
        seats_served=served,
        speaks_for=speaks_for,
        speaker=speaker,
        offers=offers,
        prompt=build_prompt(rules, state, served, offers) if playing else None,
        log=list(log_entries(match, game, moves, steps, state.setup, viewer))[::-1],
        cues=recent_cues(moves, steps, state, viewer),
        undoes=_undoes(match, game, moves, seat) if served else "",
        requests=requests,
        answered=answered,
        seconds_left=_seconds_left(match, game, rules.seconds(state), paused_at)
        if playing
        else None,
        paused=paused_at is not None,
    )


@prepared
def _latest_moves(game_id: int) -> QuerySet[Move]:
    # Few moves show who entered them, so that is not worth a join.
    return Move.objects.filter(game=game_id).defer("created_at").order_by("-number")[:LOG_LENGTH]


def _undoes(match: Match, game: MatchGame, latest: Sequence[Move], seat: Seat | None) -> str:
    if game.awarded or (seat and match.score and match.mode == Match.Mode.DEALT):
        return ""
    meant = meant_by_undo(match, engine.still_standing(latest), seat)
    if meant is None and latest[0].number:
        meant = meant_by_undo(match, engine.standing_moves(game), seat)
    return meant.key if meant else ""


def _seconds_left(
    match: Match, game: MatchGame, allowed: int | None, paused_at: datetime | None
) -> int | None:
    """Return the time left. A physical table's clock only warns; a dealt game's is enforced."""
    if match.mode == Match.Mode.DEALT:
        left = next((left for left in hooks.time_left(match) if left is not None), None)
        return None if left is None else math.ceil(left.total_seconds())
    used = max((paused_at or steady.now()) - game.turn_started_at, timedelta())
    return None if allowed is None else math.ceil(allowed - used.total_seconds())
