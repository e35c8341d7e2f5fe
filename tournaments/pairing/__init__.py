"""Decides opponents, sides and turn order, with no database. docs/pairing.md has the method."""

from tournaments.pairing.round_robin import round_robin
from tournaments.pairing.seating import seat_round, seat_table
from tournaments.pairing.swiss import default_rounds, pair_swiss, uneven_sides_warning
from tournaments.pairing.values import Entrant, EntrantMember, PairedRound, PairedTable, TableRules

__all__ = [
    "Entrant", "EntrantMember", "PairedRound", "PairedTable", "TableRules", "default_rounds",
    "pair_swiss", "round_robin", "seat_round", "seat_table", "uneven_sides_warning",
]  # fmt: skip
