"""Requests as people see them: grouped, and in plain words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet

from files.names import normalize_name
from games.core.errors import MoveRefusal
from games.core.events import EVERYONE, SHARED
from games.core.history import StepKind
from games.core.notation import MoveLine, read_line, split_outside_quotes, unquote
from games.core.referee import undo_count
from games.core.references import find_pieces, find_seat
from games.core.setup import UNLISTED
from games.core.state import State
from hall import steady
from hall.prepared import prepared
from matches.models import Match, MoveRequest, Seat

#: An asker is told of this many requests that have ended, and for this long.
MAX_TOLD, TOLD_FOR = 40, timedelta(minutes=30)
#: The line of a relative adjustment, as the referee writes it.
_RELATIVE = re.compile(r'(?P<start>(?:"(?:[^"]|"")*"|[^:]*): adjust (?P<value>.+)) ([+-][0-9]+)')


@dataclass(frozen=True)
class RequestGroup:
    """One request, or a player's several taps on one value. It is answered and made as one."""

    #: The oldest comes first.
    rows: list[MoveRequest]

    @property
    def last(self) -> MoveRequest:
        return self.rows[-1]

    @property
    def keys(self) -> list[str]:
        return [row.key for row in self.rows]

    @property
    def amount(self) -> int | None:
        """What the taps add up to, if they are relative adjustments."""
        taps = [_RELATIVE.fullmatch(row.line) for row in self.rows]
        return sum(int(tap[3]) for tap in taps if tap) if all(taps) else None

    @property
    def line(self) -> str:
        tap = _RELATIVE.fullmatch(self.last.line)
        return f"{tap['start']} {self.amount:+}" if tap else self.last.line

    @property
    def reason(self) -> str:
        return "; ".join(dict.fromkeys(row.reason for row in self.rows if row.reason))[:300]

    @property
    def awaits(self) -> list[int]:
        return sorted({side for row in self.rows for side in row.awaits})

    def describe(self, state: State[Any]) -> str:
        """Return what is asked for, in words that can follow "Ana asks for"."""
        return _describe(state, read_line(self.line, state.setup.seats))


def group_requests(rows: Iterable[MoveRequest]) -> list[RequestGroup]:
    groups: dict[object, list[MoveRequest]] = {}
    for row in rows:
        tap = _RELATIVE.fullmatch(row.line)
        groups.setdefault((row.seat_id, tap["value"]) if tap else row.key, []).append(row)
    return [RequestGroup(each) for each in groups.values()]


@dataclass(frozen=True)
class WaitingRequest:
    keys: list[str]
    line: str
    words: str
    reason: str
    #: The sides that have yet to agree, by number and by name.
    awaits: list[int]
    awaited: list[str]
    is_own: bool
    may_answer: bool


@dataclass(frozen=True)
class EndedRequest:
    key: str
    outcome: str
    words: str


def requests_for(
    match: Match, state: State[Any], viewer: Seat | None
) -> tuple[list[WaitingRequest], list[EndedRequest]]:
    """Return what waits, and the viewer's own that have ended. `viewer` is None for an official."""
    rows = _requests_to_show(match.pk, viewer.pk if viewer else 0, steady.now() - TOLD_FOR)
    askers = {seat.pk: seat for seat in match.seats.all()}
    waiting = [
        WaitingRequest(
            keys=group.keys,
            line=group.line,
            words=f"{askers[group.last.seat_id]} asks for {group.describe(state)}.",
            reason=group.reason,
            awaits=group.awaits,
            awaited=[match.side_names[side] for side in group.awaits],
            is_own=askers[group.last.seat_id] == viewer,
            may_answer=viewer is None or viewer.side in group.awaits,
        )
        for group in group_requests(row for row in rows if not row.outcome)
    ]
    ended = sorted((row.ended_at, row.pk, row) for row in rows if row.ended_at)[-MAX_TOLD:]
    return waiting, [EndedRequest(row.key, row.outcome, row.words) for *_, row in ended]


@prepared
def _requests_to_show(match_id: int, seat_id: int, since: datetime) -> QuerySet[MoveRequest]:
    lately = Q(seat=seat_id, ended_at__gt=since, key=F("ended_with"))
    return MoveRequest.objects.filter(Q(outcome="") | lately, game__match=match_id)


@prepared
def waiting_requests(game_id: int) -> QuerySet[MoveRequest]:
    return MoveRequest.objects.filter(game=game_id).waiting()


def _describe(state: State[Any], line: MoveLine) -> str:
    speaker = state.seats[line.seat].name
    match line.verb:
        case StepKind.ADJUST:
            key, _, amount = normalize_name(line.target).partition(" ")
            is_relative = amount.startswith(("+", "-"))
            change = f"{key} {'' if is_relative else 'set to '}{amount.lstrip('=')}"
            change, holder = (
                change.replace(" -", " −").removesuffix(" +0"),
                _name(state, line.subject),
            )
            is_seat = find_seat(state, line.subject)
            return f"{holder}'s {change}" if is_seat else f"{change} on {holder}"
        case StepKind.UNDO:
            count = undo_count(line)
            return f"an undo of the last {f'{count} moves' if count > 1 else 'move'}"
        case StepKind.MOVE:
            *words, source = split_outside_quotes(line.subject, r"\sfrom\s")
            card = " from ".join(words)
            card = "an unseen card" if card == UNLISTED else _name(state, card)
            return f"a move of {card} from {_name(state, source)} to {_name(state, line.target)}"
        case StepKind.FORCE:
            line = line.without_verb()
            what = f"{line.verb} {_name(state, line.subject)}".strip()
            aim = f", aimed at {_name(state, line.target)}" if line.target else ""
            return f"a forced move by {speaker} ({what}{aim})"
    both = normalize_name(line.subject) == "both"
    return f"a ruling that {'both players are' if both else f'{speaker} is'} out of cards"


def _name(state: State[Any], text: str) -> str:
    """Put references into words. Only a stable one is looked up, and that among public cards."""
    if len(parts := split_outside_quotes(text, ",")) > 1:
        return ", ".join(_name(state, part) for part in parts)
    owner, *rest = split_outside_quotes(text, "/", limit=1)
    if rest and (seat := find_seat(state, owner)):
        return f"{seat.name}'s {unquote(rest[0])}"
    if not re.search(r"@[0-9]+$", text):
        return unquote(text)
    try:
        public = (piece for piece in state.pieces.values() if piece.audience == EVERYONE)
        piece = find_pieces(state, text, public)[0]
    except MoveRefusal:
        return unquote(re.sub(r"@[0-9]+", "", text))
    namesakes = [p for p in piece.zone.pieces if p.audience == EVERYONE and p.name == piece.name]
    which = f" ({namesakes.index(piece) + 1})" if len(namesakes) > 1 else ""
    whose = "" if piece.zone.seat == SHARED else f"{state.seats[piece.zone.seat].name}'s "
    return f"{whose}{piece.name}{which}"
