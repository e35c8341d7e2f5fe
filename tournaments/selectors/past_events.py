"""Converts a stored event to the plain values that its files hold."""

from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any, cast

from django.db.models import Prefetch

from accounts.actors import Actor
from accounts.readers import may_read, read_field
from decks.judging import list_vocabulary
from decks.lists.lines import DeckList
from decks.lists.writing import write_text
from matches.agreement import agreeing_sides
from matches.models import Match, Result
from matches.scores import Score
from tournaments.access import is_judge
from tournaments.models import (
    DeckCheck,
    Entry,
    Event,
    Member,
    Pairing,
    Penalty,
    Registration,
    Round,
)
from tournaments.results import values
from tournaments.selectors.calls import open_calls
from tournaments.selectors.events import entries_with_decks
from tournaments.selectors.lists import labels_by_member, read_lists
from tournaments.selectors.rounds import published_rounds, tables_of
from tournaments.services.events import SETTINGS


def to_past_event(event: Event, *, by: Actor) -> values.PastEvent:
    """Convert what `by` may see of an event, without a preview or an unpublished cut's seeds."""
    return _Converter(event, by).event_value()


class _Converter:
    def __init__(self, event: Event, by: Actor) -> None:
        self.event, self.by, self.is_judge = event, by, is_judge(by, event)
        self.rounds = list(published_rounds(event))
        penalties = Penalty.objects.select_related("pairing__round", "given_by")
        checks = Prefetch("deck_checks", DeckCheck.objects.select_related("judge"))
        entries = entries_with_decks(event).prefetch_related(
            Prefetch("penalties", penalties), checks
        )
        self.entries = {entry.pk: entry for entry in entries}
        waiting = (entry for entry in entries if entry.status == Entry.Status.WAITING)
        in_order = sorted(waiting, key=lambda entry: entry.entered_at)
        self.queue = {entry.pk: place for place, entry in enumerate(in_order, 1)}
        self.calls = {c.pairing_id: c for c in open_calls(event) if may_read(by, c, "called_at")}
        self.labels = labels_by_member(event)
        readable = set(read_lists(event, by=by))
        #: Each player's decks. With none chosen an import plays the first, so that is no spare.
        self.decks = {
            member.player_id: sorted(
                (deck for deck in member.decks.all() if deck in readable),
                key=lambda deck: not deck.in_use,
            )
            for entry in entries
            for member in entry.members.all()
        }

    def event_value(self) -> values.PastEvent:
        event = self.event
        given = {name: getattr(event, name) for name in SETTINGS if name not in ("name", "game")}
        staff = event.staff.select_related("player")
        return values.PastEvent(
            entries=list(map(self._entry, self.entries.values())),
            rounds=list(map(self._round, self.rounds)),
            game=event.game,
            name=event.name,
            finished=event.finished,
            settings={name: _plain(value) for name, value in given.items()},
            staff=[values.PastStaffMember(s.player.name, cast(Any, s.duty)) for s in staff],
            announcement=event.announcement,
        )

    def _entry(self, entry: Entry) -> values.PastEntry:
        penalties = [each for each in entry.penalties.all() if may_read(self.by, each, "reason")]
        checks = [each for each in entry.deck_checks.all() if may_read(self.by, each, "note")]
        return values.PastEntry(
            list(map(self._player, entry.members.all())),
            status=cast(Any, entry.status),
            checked_in=entry.checked_in,
            paid_at=read_field(self.by, entry, "paid_at"),
            lot=entry.lot,
            seed=entry.seed if any(round.knockout for round in self.rounds) else None,
            starting_seed=entry.starting_seed,
            counted_meetings=entry.counted_meetings,
            out_after=entry.out_after,
            prize_given=read_field(self.by, entry, "prize_given") or None,
            awarded_byes=entry.awarded_byes,
            fixed_table=read_field(self.by, entry, "fixed_table"),
            queued=self.queue.get(entry.pk),
            penalties=list(map(_penalty, penalties)),
            deck_checks=list(map(_deck_check, checks)),
        )

    def _player(self, member: Member) -> values.PastPlayer:
        decks = list(map(self._deck, self.decks[member.player_id]))
        player, sides = member.player, member.sides if self.is_judge else []
        deleted, labels = player.erased_at is not None, self.labels.get(member.pk, [])
        return values.PastPlayer(player.name, sides, decks, deleted, labels)

    @cached_property
    def _vocabulary(self) -> Any:
        return list_vocabulary(self.event.definition)

    def _deck(self, deck: Registration) -> values.PastDeck:
        cards = write_text(DeckList(lines=deck.version.entries), self._vocabulary).strip()
        return values.PastDeck(deck.name, cards, deck.accepted, deck.chosen and self.is_judge)

    def _round(self, round: Round) -> values.PastRound:
        pairings = list(tables_of(round).prefetch_related("match__seats"))
        left = round.time_left if any(pairing.in_play for pairing in pairings) else None
        return values.PastRound(
            [self._table(pairing, round) for pairing in pairings],
            round.knockout,
            round.label,
            {slot: pk and self._name(pk) for slot, pk in round.walkovers.items()},
            seconds_left=None if left is None else int(left.total_seconds()),
            paused=round.paused_at is not None,
            former_tables=[
                values.PastSeating(t.table, [self._name(e) for e in t.entries if e in self.entries])
                for t in self.event.former_tables.filter(round=round.number)
            ],
            advance_top=round.advance_top,
            advance_points=round.advance_points,
        )

    def _table(self, pairing: Pairing, round: Round) -> values.PastTable:
        places, match = pairing.places.all(), pairing.match
        games, call = pairing.games, self.calls.get(pairing.pk)
        score = Score(tuple(games[:2]), games[2]) if games else pairing.score
        seats = zip(*(place.sides for place in places), strict=False)
        table = values.PastTable(
            entries=[self._name(place.entry_id) for place in places],
            wins=list(score.wins) if score else None,
            draws=score.draws if score else 0,
            forfeit=bool(score and score.forfeit),
            all_lose=bool(score and score.all_lose),
            number=pairing.table,
            sides=[side for row in seats for side in row],
            slot=pairing.slot,
            awarded=pairing.kind == Pairing.Kind.AWARDED,
            rest=pairing.kind == Pairing.Kind.REST,
            extra_minutes=pairing.extra_minutes,
            judge_called=call is not None,
            call_claimed_by=call.claimed_by.name if call and call.claimed_by else "",
        )
        if match:
            table.best_of = None if match.best_of == round.best_of else cast(Any, match.best_of)
            table.decks = self._decks_at(match)
        if match and not score:
            table.games, table.report = _finished_games(match), _report(match)
        return table

    def _decks_at(self, match: Match) -> list[int | None]:
        """Return which of their decks each seat has, or nothing if no player has a choice."""
        held = [
            ([deck.version_id for deck in self.decks.get(seat.player_id, ())], seat.deck_id)
            for seat in match.seats.all()
        ]
        if all(ids == ([seated] if seated else []) or not ids for ids, seated in held):
            return []
        return [ids.index(seated) if seated in ids else None for ids, seated in held]

    def _name(self, entry_id: int) -> str:
        return self.entries[entry_id].members.all()[0].player.name


def _plain(setting: Any) -> Any:
    if isinstance(setting, datetime):
        return setting.isoformat()
    return str(setting) if isinstance(setting, Decimal) else setting


def _penalty(penalty: Penalty) -> values.PastPenalty:
    return values.PastPenalty(
        cast(Any, penalty.kind),
        penalty.given_at,
        penalty.infraction_name,
        penalty.reason,
        penalty.given_by.name if penalty.given_by else "",
        penalty.pairing.round.number if penalty.pairing else None,
        penalty.given_in,
    )


def _deck_check(check: DeckCheck) -> values.PastDeckCheck:
    judge = check.judge.name if check.judge else ""
    outcome = cast(Any, check.outcome)
    return values.PastDeckCheck(
        check.round, check.table, check.begun_at, judge, outcome, check.note
    )


def _finished_games(match: Match) -> list[values.PastGame]:
    return [
        values.PastGame(game.leaders, game.points if match.running_total else [], game.conceded)
        for game in match.games.counted().defer("setup", "snapshot")
        if game.leaders is not None
    ]


def _report(match: Match) -> values.PastReport | None:
    if (result := match.result) is None:
        return None
    return values.PastReport(
        result.wins,
        result.draws,
        result.all_lose,
        disputed=result.status == Result.Status.DISPUTED,
        on_time=result.on_time,
        agreed=sorted(agreeing_sides(match)),
    )
