from tournaments.models.conduct import JudgeCall, Penalty
from tournaments.models.entries import Entry, Member, Registration
from tournaments.models.events import Change, Event, Staff, Structure
from tournaments.models.rounds import Pairing, Place, Round

__all__ = [
    "Change",
    "Entry",
    "Event",
    "JudgeCall",
    "Member",
    "Pairing",
    "Penalty",
    "Place",
    "Registration",
    "Round",
    "Staff",
    "Structure",
]
