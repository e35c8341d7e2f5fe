"""Pairings, results and final places as messages in a Discord channel."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby

import msgspec
from django.conf import settings
from urllib3.util import parse_url

from feed.models import Change, Webhook
from feed.selectors import NamedChange
from feed.sending.messages import Position, Request, Step
from files.discord import MAX_LENGTH, length
from hall import steady
from matches.scores import describe_score
from shop.brand import current_brand
from tournaments.models import Event, Round
from tournaments.selectors.rows import TableRow, table_rows
from tournaments.sharing.discord_text import discord_text, typed
from tournaments.sharing.results import shared_results

Kind = Change.Kind
#: Older news is not posted. Final places keep for longer, as until the laptop is online at home.
NEWS_KEEPS, PLACES_KEEP = timedelta(hours=1), timedelta(hours=24)
#: A round's pairings take at most this many messages, which hold about 400 tables.
MOST_MESSAGES = 10
_SUPPRESS_EMBEDS = 1 << 2


def steps(webhook: Webhook, changes: Sequence[NamedChange]) -> Iterator[Step]:
    position = Position(webhook.cursor, webhook.part)
    for is_result, run in groupby(changes, lambda change: change.kind in Change.RESULTS):
        if is_result:
            for text, last in _results(list(run)):
                yield (_request(webhook, text) if text else None), (position := Position(last))
            continue
        for change in run:
            texts = _news(change) if _is_fresh(change) else []
            for part, text in list(enumerate(texts, 1))[position.part :]:
                yield _request(webhook, text), position._replace(part=part)
            yield None, (position := Position(change.id))


def test_request(webhook: Webhook, asked_at: datetime) -> Request:
    shop = typed(current_brand().title)
    return _request(webhook, f"**{shop}** will post pairings and results here.")


def _request(webhook: Webhook, text: str) -> Request:
    parts = parse_url(webhook.url)
    # Without `wait`, Discord answers before it has saved the message, and tells of no failure.
    url = parts._replace(query="&".join(filter(None, [parts.query, "wait=true"]))).url
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return Request(url, msgspec.json.encode(body), {})


def _is_fresh(change: NamedChange) -> bool:
    keeps = PLACES_KEEP if change.kind == Kind.EVENT_FINISHED else NEWS_KEEPS
    return change.event_name is not None and steady.now() - change.at < keeps


def _results(changes: Sequence[NamedChange]) -> Iterator[tuple[str, int]]:
    """Yield each message, with the id of the last change that it covers."""
    text, heading, last = "", "", 0
    rounds = Round.objects.filter(event__in={change.event for change in changes}).exclude(label="")
    labels: dict[tuple[int, int | None], str] = {(r.event_id, r.number): r.label for r in rounds}
    for change in changes:
        if _is_fresh(change):
            round = labels.get((change.event, change.round), f"Round {change.round}")
            own, line = _heading(change, f"{typed(round)} results"), _result_line(change)
            more = f"\n{line}" if own == heading else f"\n\n{own}\n{line}"
            if length(text + more) > MAX_LENGTH:
                yield text, last
                text, more = "", f"{own}\n{line}"
            text, heading = (text + more).lstrip(), own
        last = change.id
    yield text, last


def _result_line(change: NamedChange) -> str:
    names = [typed(entry.name or "?") for entry in change.entries]
    score = describe_score(change.result, names) if change.result else "Result withdrawn"
    remark = " (corrected)" if change.kind == Kind.RESULT_CORRECTED else ""
    return _cut(f"`{change.table}` {' v '.join(names)}: **{score}**{remark}")


def _news(change: NamedChange) -> list[str]:
    of_event = Change.objects.filter(event_id=change.event)
    later = of_event.filter(pk__gt=change.id, round=change.round)
    if change.kind == Kind.EVENT_FINISHED:
        event = Event.objects.filter(pk=change.event, status=Event.Status.FINISHED).first()
        before = of_event.filter(pk__lt=change.id).values_list("kind", flat=True).last()
        is_old = before == Kind.EVENT_IMPORTED or later.filter(kind=change.kind).exists()
        return [discord_text(shared_results(event))] if event and not is_old else []
    if change.kind == Kind.ROUND_TAKEN_BACK:
        return [_heading(change, f"Round {change.round} is taken back.")]
    published = Round.objects.filter(event=change.event).exclude(published_at=None)
    if (round := published.filter(number=change.round or 0).first()) is None:
        return []
    tables = table_rows(round)
    # This is asked last: a round that is taken back meanwhile may have a preview's tables.
    if later.filter(kind=Kind.ROUND_TAKEN_BACK).exists():
        return []
    if moved := {entry.id for entry in change.entries}:
        tables = [table for table in tables if moved & {entry.pk for entry in table.entries}]
    title = f"{typed(str(round))} {'has changed tables' if moved else 'pairings'}"
    link = settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{round.get_absolute_url()}"
    return _messages(_heading(change, title), list(map(_table_line, tables)), link)


def _table_line(table: TableRow) -> str:
    names = " v ".join(typed(entry.name) for entry in table.entries)
    return _cut(f"`{table.table}` {names}" if table.table else f"{table}: {names}")


def _heading(change: NamedChange, title: str) -> str:
    return f"**{typed(change.event_name or '')}** · {title}"


def _cut(line: str) -> str:
    """Leave room for a heading beside the longest names, whose every mark is escaped."""
    return line if length(line) <= MAX_LENGTH // 2 else f"{line[: MAX_LENGTH // 4]}…"


def _messages(heading: str, lines: Sequence[str], link: str) -> list[str]:
    """Spread the lines over messages, each under the heading."""
    if not lines:
        return []
    room, texts, left = MAX_LENGTH - length(f"\n… and 9,999 more\n{link}"), [heading], 0
    for count, line in enumerate(lines):
        if length(texts[-1]) + 1 + length(line) > room:
            if len(texts) == MOST_MESSAGES:
                left = len(lines) - count
                break
            texts.append(heading)
        texts[-1] += f"\n{line}"
    texts[-1] = "\n".join(filter(None, [texts[-1], f"… and {left:,} more" if left else "", link]))
    return texts
