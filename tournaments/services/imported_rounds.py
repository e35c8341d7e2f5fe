"""Stores the rounds of an imported event, whose file has passed `check_results`."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache

from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from files.names import normalize_name
from hall import steady
from hall.bulk import insert_rows
from matches.models import Result
from matches.services.games import add_finished_game
from matches.services.past_results import PastResult, store_past_results
from matches.services.results import store_result
from matches.services.seating import NewMatch, lock_match
from tournaments.access import is_judge
from tournaments.models import FormerTable, JudgeCall, Round
from tournaments.pairing import PairedTable
from tournaments.results.values import PastRound, PastTable
from tournaments.selectors.roster import Roster
from tournaments.services import seats
from tournaments.services.changes import lock_event, log_change
from tournaments.services.imported_details import Decks, Entries
from tournaments.services.rounds import mark_published
from tournaments.services.seats import Kind, NewPairing


class RoundRecorder:
    """Adds rounds to an event that this transaction has created, in a few statements each."""

    def __init__(self, event_id: int, entries: Entries, decks: Decks, *, by: Actor) -> None:
        self._event, self._decks, self._by = lock_event(event_id), decks, by
        self._ids = {key: entry.pk for key, entry in entries.items()}
        self._roster = Roster(self._ids.values())
        self._key_of = cache(normalize_name)

    def record(self, past: PastRound) -> None:
        """Add the next round, published and with its results."""
        round = self._create_round(past)
        self._record_tables(round, [table for table in past.tables if len(table.entries) > 1])
        alone = [table for table in past.tables if len(table.entries) == 1]
        seats.store_pairings(round, [_bye_or_loss(t, *self._entry_ids(t)) for t in alone])
        former = [
            (each.number, [self._ids[k] for k in map(self._key_of, each.entries) if k in self._ids])
            for each in past.former_tables
        ]
        where = {"event_id": round.event_id, "round": round.number}
        insert_rows(FormerTable, ["table", "entries"], former, **where)
        text = f"Added round {round.number} with its results."
        log_change(self._event, "publish", text, by=self._by)

    def _create_round(self, past: PastRound) -> Round:
        now, left = steady.now(), past.seconds_left
        round = self._event.rounds.create(
            number=self._event.rounds.count() + 1,
            knockout=past.knockout,
            label=past.label,
            walkovers={
                slot: self._ids[self._key_of(name)] if name else None
                for slot, name in past.walkovers.items()
            },
            advance_top=past.advance_top,
            advance_points=past.advance_points,
            ends_at=None if left is None else now + timedelta(seconds=left),
            paused_at=now if past.paused else None,
        )
        mark_published(round)
        return round

    def _entry_ids(self, table: PastTable) -> tuple[int, ...]:
        return tuple(self._ids[self._key_of(name)] for name in table.entries)

    def _record_tables(self, round: Round, tables: Sequence[PastTable]) -> None:
        seated = [PairedTable(self._entry_ids(table), tuple(table.sides)) for table in tables]
        numbers = [table.number for table in tables if table.number]
        pairings = seats.number_tables(round, seated, [table.slot for table in tables], numbers)
        matches = [self._new_match(round, *pair) for pair in zip(pairings, tables, strict=True)]
        rows = list(zip(tables, pairings, seats.store_matches(round, matches), strict=True))
        ids = seats.store_pairings(
            round,
            [p._replace(match_id=pk, extra_minutes=t.extra_minutes or 0) for t, p, pk in rows],
        )
        JudgeCall.objects.bulk_create(
            JudgeCall(pairing_id=pk, claimed_by=self._judge_called(table.call_claimed_by))
            for pk, table in zip(ids, tables, strict=True)
            if table.judge_called
        )
        # This is history, not a ruling, so it stands even if whoever imports it played here.
        results = [
            PastResult(pk, table.score, [self._roster.names[entry] for entry, _ in pairing.places])
            for table, pairing, pk in rows
            if table.score
        ]
        store_past_results(self._event.game, self._event.ladder, results, by=self._by)
        for table, _, match_id in rows:
            if not table.score:
                _record_progress(match_id, table)

    def _judge_called(self, name: str) -> Player | None:
        """Return nobody, so that the call waits, unless they judge the event in this hall too."""
        player = Player.objects.filter(key=self._key_of(name)).first()
        return player if player and is_judge(Actor.of(player), self._event) else None

    def _new_match(self, round: Round, pairing: NewPairing, table: PastTable) -> NewMatch:
        best_of = max(table.best_of or round.best_of, table.shortest_best_of)
        if (score := table.score) and (problem := score.problem(len(table.entries), best_of)):
            raise ValidationError(problem)
        seated = self._roster.seats(pairing.places)
        if table.decks:
            played = (
                None if place is None else self._decks.get((seat.player_id, place))
                for seat, place in zip(seated, table.decks, strict=True)
            )
            seated = [
                seat._replace(deck_id=deck.pk if deck else None)
                for seat, deck in zip(seated, played, strict=True)
            ]
        return seats.new_match(round, pairing.table, best_of, seated)


def _record_progress(match_id: int, table: PastTable) -> None:
    """Store how far a match that is still out has come."""
    for game in table.games:
        add_finished_game(match_id, game.leaders, game.points, game.conceded)
    if report := table.report:
        store_result(
            lock_match(match_id),
            report.score,
            Result.Status.DISPUTED if report.disputed else Result.Status.REPORTED,
            by=SYSTEM,
            on_time=report.on_time,
            agreed=set(report.agreed),
        )


def _bye_or_loss(table: PastTable, entry_id: int) -> NewPairing:
    if table.score is None:
        return seats.without_table(entry_id, Kind.REST)
    if table.score.winner == 0:  # A bye is always 2–0, whatever the file says.
        return seats.without_table(entry_id, Kind.AWARDED if table.awarded else Kind.BYE)
    loss = seats.without_table(entry_id, Kind.LOSS)
    return loss._replace(games=[*table.score.wins, table.draws])
