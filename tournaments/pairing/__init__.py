"""Who meets whom, on which side and in which order: pure functions over plain values.

docs/pairing.md has the rules and the method.
"""

from tournaments.pairing.round_robin import round_robin
from tournaments.pairing.seating import arrange, seat_table
from tournaments.pairing.swiss import default_rounds, field_problem, pair_swiss
from tournaments.pairing.values import Entrant, Member, Pairing, Table, TableRules

__all__ = [
    "Entrant",
    "Member",
    "Pairing",
    "Table",
    "TableRules",
    "arrange",
    "default_rounds",
    "field_problem",
    "pair_swiss",
    "round_robin",
    "seat_table",
]
