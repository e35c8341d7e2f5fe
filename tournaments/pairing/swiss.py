from collections import Counter
from collections.abc import Sequence
from random import Random

from tournaments.pairing.field import EntrantField
from tournaments.pairing.large import best_tables
from tournaments.pairing.pods import best_pods
from tournaments.pairing.seating import seat_round
from tournaments.pairing.values import Entrant, PairedRound, TableRules


def default_rounds(entries: int) -> int:
    """Return log2 of the entries, rounded up: enough rounds to leave one entry unbeaten."""
    return max(entries - 1, 1).bit_length()


def pair_swiss(entrants: Sequence[Entrant], rules: TableRules, seed: int | str) -> PairedRound:
    """Pair a Swiss round, top table first. The same entrants and seed give the same pairing.

    Pass the entrants in standings order, without those who dropped or have an awarded bye. Every
    table is legal, so uneven sides can cause several byes.
    """
    field, rng = EntrantField(entrants, rules), Random(f"tables {seed}")
    groups = best_pods(field, rng) if rules.size > 2 else best_tables(field, rng)
    ordered = sorted(map(sorted, groups))
    return seat_round(([field.entrants[p] for p in group] for group in ordered), rules, seed)


def uneven_sides_warning(entrants: Sequence[Entrant], rules: TableRules) -> str | None:
    """Return a warning if the entrants' sides force more byes than their number does."""
    fresh = [Entrant(entrant.id, members=entrant.members) for entrant in entrants]
    byes = len(pair_swiss(fresh, rules, 0).byes)
    without_sides = TableRules(rules.size, rules.pods)
    if byes <= len(pair_swiss([Entrant(e.id) for e in entrants], without_sides, 0).byes):
        return None
    choices = Counter(
        " or ".join(sorted(member.sides)) or "any side"
        for entrant in entrants
        for member in entrant.members
    )
    counts = ", ".join(f"{count} can play {sides}" for sides, count in choices.most_common())
    return (
        f"The sides are uneven: {counts}. In every round, {byes} of the {len(entrants)} entries "
        "would get a bye, as no legal table is left. Ask some players to bring another side."
    )
