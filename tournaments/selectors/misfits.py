"""Finds what no longer fits in an event after a result was corrected or withdrawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from accounts import audit
from files.names import join_names
from hall import steady
from matches.models import Match
from tournaments.brackets import Bracket
from tournaments.models import Entry, Event, Pairing, Round, Structure
from tournaments.selectors.advancing import plan_advance
from tournaments.selectors.bracket import bracket_of, walkover_against
from tournaments.selectors.events import entries_of, log_lines, quote_lines
from tournaments.selectors.rounds import (
    current_round,
    last_round,
    open_tables,
    published_rounds,
    round_progress,
    with_details,
)
from tournaments.selectors.standings import playing_filter, standings_of

Kind = Literal["result", "cut", "bracket", "advance", "preview", "finish"]


@dataclass(frozen=True)
class Misfit:
    kind: Kind
    text: str
    #: The label of the repair, and what to ask before making it.
    repair: str
    question: str = ""
    #: For a missing result, the table where it is entered.
    table: Pairing | None = None


def misfits_of(event: Event) -> list[Misfit]:
    """Return the missing results that something rests on, or else the first thing to repair."""
    last, bracket = last_round(event), bracket_of(event)
    if last is None:
        return []
    out: Iterable[Pairing] = ()
    if event.finished:
        out = with_details(open_tables(event))
    elif round_progress(last).earlier:
        out = with_details(open_tables(event).exclude(round=last))
    after = "The final places rest" if event.finished else f"{last} rests"
    outdated = outdated_tables(event, bracket) if bracket else []
    missing = [
        Misfit(
            "result",
            f"{table.round}, {str(table).lower()} ({table.names}) has no result. {after} on it.",
            "Enter it",
            table=table,
        )
        for table in out
        if table not in outdated
    ]
    if missing:
        return missing
    found = bracket and (_cut_misfit(event, bracket) or _bracket_misfit(event, bracket, outdated))
    found = found or _advance_misfit(event, last) or _preview_misfit(last) or _finish_misfit(event)
    return [found] if found else []


def outdated_tables(event: Event, bracket: Bracket) -> list[Pairing]:
    """Return the bracket's tables that a correction has left with the wrong players."""
    tables = Pairing.objects.filter(round__event=event, round__knockout=True).exclude(match=None)
    due = {match.key: set(match.entries) for match in bracket.matches}
    return [t for t in with_details(tables) if due.get(t.slot) != {entry.pk for entry in t.entries}]


def wrongly_gone(event: Event, bracket: Bracket, outdated: Sequence[Pairing]) -> list[Entry]:
    """Return those who dropped once they were out, and whom a correction has put back in.

    Whoever drops after being let in again, or after the right table was paired, meant it.
    """
    repaired = _rightly_paired_slots(event, outdated)
    paired_at = {t.slot: t.round.published_at for t in outdated if t.slot not in repaired}
    unplayed = (m for m in bracket.matches if m.key in paired_at and m.state == "walkover")
    due = {pk: paired_at[m.key] for m in unplayed if len(m.entries) == 2 for pk in m.entries}
    return [
        entry
        for entry in entries_of(event).filter(pk__in=due, status=Entry.Status.DROPPED)
        if not ((since := due[entry.pk]) and steady.to_wall(entry.entered_at) > since)
        and not any(m.player.banned or m.player.erased_at for m in entry.members.all())
        and not walkover_against(entry, bracket)
    ]


def _rightly_paired_slots(event: Event, outdated: Sequence[Pairing]) -> set[str]:
    right = Pairing.objects.filter(round__event=event).exclude(pk__in=[t.pk for t in outdated])
    return set(right.values_list("slot", flat=True))


def _cut_misfit(event: Event, bracket: Bracket) -> Misfit | None:
    if event.is_knockout:
        return None
    eligible = set(event.entries.filter(playing_filter(event)).values_list("pk", flat=True))
    eligible |= set(bracket.seeds)
    due = [row.entry for row in standings_of(event) if row.entry in eligible][: len(bracket.seeds)]
    if tuple(due) == bracket.seeds:
        return None
    entries = entries_of(event).in_bulk([*due, *bracket.seeds])
    if newcomers := [entries[pk] for pk in due if pk not in bracket.seeds]:
        displaced = join_names(entries[pk] for pk in bracket.seeds if pk not in due)
        change = f"{join_names(newcomers)} would be in it, and not {displaced}"
    else:
        moved = enumerate(zip(due, bracket.seeds, strict=False), 1)
        change = join_names(f"{entries[a]} would be seed {n}" for n, (a, b) in moved if a != b)
    rounds = join_names(published_rounds(event).filter(knockout=True)).lower()
    return Misfit(
        "cut",
        f"The cut no longer fits the standings: {change}. It stands unless you draw it again.",
        "Draw the cut again",
        f"Draw the cut again? The results and recorded games of {rounds} are deleted.",
    )


def _bracket_misfit(event: Event, bracket: Bracket, outdated: Sequence[Pairing]) -> Misfit | None:
    matches = {match.key: match for match in bracket.matches}
    gone = wrongly_gone(event, bracket, outdated)
    unpaired = {match.key for match in bracket.ready} - _rightly_paired_slots(event, outdated)
    unpaired |= {m.key for m in bracket.matches if any(entry.pk in m.entries for entry in gone)}
    wrong = [table for table in outdated if table.in_play or table.slot in unpaired]
    if not wrong:
        return None
    entries, said = entries_of(event).in_bulk(bracket.seeds), []
    for table in wrong:
        due = (
            [entries[pk].name for pk in matches[table.slot].entries]
            if table.slot in matches
            else []
        )
        instead = f" It should be {' v '.join(due)}." if len(due) == 2 else ""
        said.append(f"{table.round}: {table.names} no longer counts, after a correction.{instead}")
    if gone:
        said.append(f"This lets {join_names(gone)} back in. If they have left, enter a no-show.")
    playing = join_names(table.names for table in wrong if table.in_play)
    question = f"Call off {playing}, with any recorded games?" if playing else ""
    return Misfit("bracket", " ".join(said), "Pair the right players", question)


def _advance_misfit(event: Event, last: Round) -> Misfit | None:
    round = last if last.published else current_round(event)
    if round is None or round.advance is None or event.finished:
        return None
    made = log_lines(event).filter(action="advance").order_by("pk").last()
    if open_tables(event).exists() or not _corrections(event, made.pk if made else 0):
        return None
    plan = plan_advance(round, round.advance)
    gain = join_names(row.entry for row in plan.advancing if not row.entry.active)
    lose = join_names(row.entry for row in plan.staying_behind if row.entry.active)
    changes = [f"{gain} would advance"] * bool(gain) + [f"{lose} would not advance"] * bool(lose)
    if not changes:
        return None
    return Misfit(
        "advance",
        f"After a correction, {', and '.join(changes)}.",
        f"Advance {round.advance} again",
        "" if last.published else "Advance them, and pair the round again?",
    )


def _preview_misfit(round: Round) -> Misfit | None:
    """A bracket's preview is checked by `review_round`, and a round robin's needs no results."""
    event = round.event
    by_points = event.structure == Structure.SWISS and not round.knockout
    if round.published or not by_points or round.paired_after is None:
        return None
    if not (corrections := _corrections(event, round.paired_after)):
        return None
    return Misfit(
        "preview",
        f"{round} was paired before this correction: {corrections}",
        "Pair it on the new standings",
        "Pair the round again? Any changes that were made by hand are lost.",
    )


def _finish_misfit(event: Event) -> Misfit | None:
    finished = event.finished and log_lines(event).filter(action="finish").order_by("pk").last()
    if not (finished and (corrections := _corrections(event, finished.pk))):
        return None
    text = f"The final places may have changed since the event was finished: {corrections}"
    return Misfit("finish", text, "Reopen to check them")


def _corrections(event: Event, after: int) -> str:
    """Quote the changes of result after this line of the log, except at tables that are gone."""
    lines = log_lines(event).filter(pk__gt=after, action="result")
    if not (changed := set(lines.values_list("subject", flat=True))):
        return ""
    matches = Match.objects.filter(pairing__round__event=event).values_list("pk", flat=True)
    standing = {
        audit.subject_key(event, event.pk),
        *(audit.subject_key(Match, pk) for pk in matches),
    }
    return quote_lines(lines.filter(subject__in=changed & standing))
