"""What the overlay shows. It is the same for everybody, and all of it is public."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max, OuterRef, QuerySet, Subquery

from broadcast.models import Broadcast, Tally
from broadcast.selectors.totals import holders, total_name, totals_of
from hall.prepared import prepared
from matches.scores import describe_score
from matches.selectors import get_match
from tournaments.models import Entry, EntryVersion, Event, EventVersion, Pairing, PairingSide, Round
from tournaments.selectors.rounds import current_round
from tournaments.selectors.rows import rows_played_by
from tournaments.selectors.standings import own_standing


@dataclass(frozen=True)
class OverlaySide:
    entry: int
    name: str
    players: list[str]
    plays_as: str
    #: Its Swiss wins, losses and draws before this round. None in an event that is all knockout.
    record: tuple[int, ...] | None
    seed: int | None
    wins: int
    running_total: int | None
    #: One for each player, or one that partners share. Empty if nobody counts.
    totals: list[int]
    won: bool


@dataclass(frozen=True)
class Overlay:
    pairing: Pairing
    best_of: int
    game: int | None
    total: str
    counted_by: str
    sides: list[OverlaySide]
    mirrored: bool
    #: The confirmed result in words, or "".
    result: str

    @property
    def left_to_right(self) -> list[OverlaySide]:
        return self.sides[::-1] if self.mirrored and len(self.sides) == 2 else self.sides

    @property
    def games_to_win(self) -> range:
        return range(1, self.best_of // 2 + 2) if self.best_of > 1 else range(0)

    @property
    def paused(self) -> bool:
        return self.pairing.round.paused_at is not None

    @property
    def seconds_left(self) -> float | None:
        left = None if self.result else self.pairing.time_left
        return None if left is None else round(left.total_seconds(), 1)


def broadcast_of(event: Event) -> Broadcast | None:
    return Broadcast.objects.filter(event=event).first()


def overlay_version(event_id: int) -> str:
    """Return a version that no other table's result changes. It costs one query."""
    return "-".join(str(int(number or 0)) for number in _versions.first(event_id) or [0])


@prepared
def _versions(event_id: int) -> QuerySet[Pairing, Any]:
    published = Round.objects.filter(event=event_id).exclude(published_at=None)
    current = Subquery(published.order_by("-number").values("pk")[:1])
    seated = PairingSide.objects.filter(pairing=OuterRef(OuterRef("pk"))).values("entry")
    entries = EntryVersion.objects.filter(pk__in=seated).order_by().values("event")
    return Pairing.objects.filter(round=current, featured=True).values_list(
        "match",
        "match__version",
        Subquery(Tally.objects.filter(match=OuterRef("match")).values("version")),
        Subquery(EventVersion.objects.filter(event=event_id).values("for_everyone")),
        Subquery(entries.annotate(latest=Max("number")).values("latest")),
        Subquery(Broadcast.objects.filter(event=event_id).values("mirrored")),
    )


def overlay_of(event: Event) -> Overlay | None:
    """Return the feature match of the last published round. A preview's is for the staff."""
    round = current_round(event)
    pairing = round.pairings.filter(featured=True).first() if round else None
    if pairing is None or pairing.match_id is None:
        return None
    match = get_match(pairing.match_id)
    counted, score = totals_of(match), match.score
    totals = list(zip(holders(match), counted.totals, strict=False))
    sides = []
    for side, place in enumerate(pairing.places.select_related("entry")):
        sides.append(
            OverlaySide(
                entry=place.entry_id,
                name=match.side_names[side],
                players=[seat.player.name for seat in match.sides[side]],
                plays_as=place.plays_as,
                record=_record_going_in(event, pairing.round, place.entry),
                seed=place.entry.seed if pairing.round.knockout else None,
                wins=score.wins[side] if score and not match.running_total else counted.wins[side],
                running_total=counted.running[side] if counted.running else None,
                totals=[total for seats, total in totals if seats[0].side == side],
                won=score is not None and score.winner == side,
            )
        )
    return Overlay(
        pairing=pairing,
        best_of=match.best_of,
        game=counted.game,
        total=total_name(match),
        counted_by=counted.source,
        sides=sides,
        mirrored=Broadcast.objects.filter(event=event, mirrored=True).exists(),
        result=describe_score(score, match.side_names) if score else "",
    )


def _record_going_in(event: Event, round: Round, entry: Entry) -> tuple[int, ...] | None:
    if event.is_knockout:
        return None
    entry.event = event
    earlier = (table for table in rows_played_by(entry.pk) if table.round_number < round.number)
    return tuple(own_standing(entry, earlier).record)
