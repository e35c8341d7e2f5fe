"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.actors import Actor
from accounts.readers import declare, nobody
from tournaments.access import is_member, is_member_or_judge, is_member_or_staff, reads_hidden_lists
from tournaments.models import (
    DeckCheck,
    DeckLabel,
    Entry,
    Event,
    FormerTable,
    Infraction,
    JudgeCall,
    LogSubject,
    Member,
    Pairing,
    PairingSide,
    Penalty,
    Registration,
    Round,
)
from tournaments.selectors.conduct import reads_as_history
from tournaments.selectors.lists import may_read_list


def entry_and_judges(actor: Actor, row: Member | Penalty) -> bool:
    return is_member_or_judge(actor, row.entry)


def entry_and_its_judges_anywhere(actor: Actor, penalty: Penalty) -> bool:
    return entry_and_judges(actor, penalty) or reads_as_history(actor, penalty)


def entry_and_list_readers(actor: Actor, check: DeckCheck) -> bool:
    return is_member(actor, check.entry) or reads_hidden_lists(actor, check.entry.event)


def table_and_staff(actor: Actor, call: JudgeCall) -> bool:
    return any(is_member_or_staff(actor, entry) for entry in call.pairing.entries)


declare(
    Event,
    *("name", "about", "prizes", "options", "tiebreakers", "format", "currency", "announcement"),
    seed=nobody,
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
declare(Member, sides=entry_and_judges)
declare(Registration, name=may_read_list, version=may_read_list, side=may_read_list)
declare(DeckLabel, "name")
declare(Round, "label", "walkovers")
declare(Pairing, "games", "slot")
declare(FormerTable, "entries")
declare(PairingSide, "sides")
declare(Penalty, reason=entry_and_judges, infraction_name=entry_and_its_judges_anywhere)
declare(Infraction, "name")
declare(DeckCheck, note=entry_and_list_readers)
declare(JudgeCall, called_at=table_and_staff)
