"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.actors import Actor
from accounts.readers import declare, nobody
from tournaments.access import is_member_or_staff
from tournaments.models import (
    DeckLabel,
    Entry,
    Event,
    FormerTable,
    JudgeCall,
    LogSubject,
    Member,
    Pairing,
    PairingSide,
    Penalty,
    Registration,
    Round,
)
from tournaments.selectors.lists import may_read_list


def entry_and_staff(actor: Actor, row: Member | Penalty) -> bool:
    return is_member_or_staff(actor, row.entry)


def table_and_staff(actor: Actor, call: JudgeCall) -> bool:
    return any(is_member_or_staff(actor, entry) for entry in call.pairing.entries)


declare(
    Event, "name", "about", "prizes", "options", "tiebreakers", "format", "currency", seed=nobody
)
declare(LogSubject, "subject")
# A fixed table tells of a disability.
declare(
    Entry,
    "awarded_byes",
    fixed_table=is_member_or_staff,
    paid_at=is_member_or_staff,
    prize_given=is_member_or_staff,
)
declare(Member, sides=entry_and_staff)
declare(Registration, name=may_read_list, version=may_read_list, side=may_read_list)
declare(DeckLabel, "name")
declare(Round, "label", "walkovers")
declare(Pairing, "games", "slot")
declare(FormerTable, "entries")
declare(PairingSide, "sides")
declare(Penalty, reason=entry_and_staff)
declare(JudgeCall, called_at=table_and_staff)
