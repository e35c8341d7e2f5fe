from tournaments.models.entries import DeckLabel, Entry, Member, MergedEntry, Registration
from tournaments.models.events import Event, LogSubject, StaffMember, Structure
from tournaments.models.judging import DeckCheck, Infraction, JudgeCall, Penalty
from tournaments.models.places import Place
from tournaments.models.rounds import FormerTable, Pairing, PairingSide, Round
from tournaments.models.versions import EntryVersion, EventVersion

__all__ = [
    "DeckCheck", "DeckLabel", "Entry", "EntryVersion", "Event", "EventVersion", "FormerTable",
    "Infraction", "JudgeCall", "LogSubject", "Member", "MergedEntry", "Pairing",
    "PairingSide", "Penalty", "Place", "Registration", "Round", "StaffMember", "Structure",
]  # fmt: skip
