"""Gathers what an event's final report prints."""

from dataclasses import dataclass

from accounts.actors import Actor
from tournaments.access import duty_of, is_judge
from tournaments.models import Event, Pairing, Penalty, Round, StaffMember
from tournaments.selectors.conduct import penalties_of
from tournaments.selectors.placings import no_champion_reason
from tournaments.selectors.prizes import PrizeRow, prize_rows
from tournaments.selectors.rounds import rounds_so_far
from tournaments.selectors.rows import TableRow, rows_of_tables


@dataclass(frozen=True)
class FinalReport:
    places: list[PrizeRow]
    no_champion: str
    swiss_rounds: int
    #: The rounds after which only some advanced.
    advances: list[Round]
    bracket: list[TableRow]
    staff: list[StaffMember]
    #: Only the staff's copy says which prizes were handed out, and only a judge's has penalties.
    for_staff: bool
    penalties: list[Penalty]


def final_report_of(event: Event, *, by: Actor) -> FinalReport:
    rounds, for_staff = rounds_so_far(event), duty_of(by, event) is not None
    knockout = Pairing.objects.filter(round__event=event, round__knockout=True)
    return FinalReport(
        places=prize_rows(event),
        no_champion=no_champion_reason(event) if event.finished else "",
        swiss_rounds=sum(not round.knockout for round in rounds),
        advances=[round for round in rounds if round.advance],
        bracket=rows_of_tables(knockout.exclude(match=None)),
        staff=list(event.staff.select_related("player")),
        for_staff=for_staff,
        penalties=list(penalties_of(event)) if is_judge(by, event) else [],
    )
