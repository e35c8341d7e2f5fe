"""Pairs tables of two when the field is too large for one matching.

Most of each score group is paired directly. Only the small groups, and a few stand-ins from each
large one, go to the matching, where a stand-in counts as having met nobody. That relaxed problem is
no harder than the real one, so its best pairing is optimal if every large group has a spare table
of stand-ins, and every stand-in who gets a rematch can swap with someone in their group.

If either fails, more of that group goes to the matching. In a game with sides the stand-ins may
have the wrong sides, so the result is close to optimal but not guaranteed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, groupby, product
from random import Random

from tournaments.pairing.field import EntrantField, Group
from tournaments.pairing.matching import Candidate, best_matching

#: The largest field that always gets a full matching, which also finds the fairest sides.
FULL_MATCHING_LIMIT = 128
#: The largest field that gets a full matching when pairing by score groups falls short.
FALLBACK_MATCHING_LIMIT = 512
#: One table of stand-ins for those who cross to other groups, and one to spare.
FIRST_RELEASE = 2


@dataclass
class ScoreGroup:
    points: int
    #: The tables that were paired directly, the least flexible entrants first.
    tables: list[Group]
    #: The entrants left for the matching. While the group has tables, they are its stand-ins.
    loose: list[int]

    def release(self, tables: int) -> None:
        for _ in range(min(tables, len(self.tables))):
            self.loose += self.tables.pop()


def best_tables(field: EntrantField, rng: Random) -> list[Group]:
    tables = _pair_by_score_groups(field, rng) if len(field.places) > FULL_MATCHING_LIMIT else None
    if len(field.places) > FALLBACK_MATCHING_LIMIT:
        return tables or _match_in_parts(field, rng)
    if tables and (not field.rules.sides or _is_closest_possible(field, tables)):
        return tables
    return best_matching(field, field.places, rng)


def _is_closest_possible(field: EntrantField, tables: Sequence[Group]) -> bool:
    """Return whether the point gaps are as small as pairing neighbours in the standings gives."""
    seated = sorted(place for table in tables if len(table) == 2 for place in table)
    neighbours = zip(seated[::2], seated[1::2], strict=True)
    return field.cost(tables).squares == field.cost(neighbours).squares


def _pair_by_score_groups(field: EntrantField, rng: Random) -> list[Group] | None:
    """Pair by score groups. Return None if it takes the whole field to avoid byes or rematches."""
    due: list[Group] = [(min(field.places, key=field.bye_height),)] if len(field.places) % 2 else []
    playing = [place for place in field.places if (place,) not in due]
    groups = [
        _pair_directly(field, points, list(places), rng)
        for points, places in groupby(playing, field.points.__getitem__)
    ]
    for group in groups:
        group.release(FIRST_RELEASE)
    while True:
        loose = [place for group in groups for place in group.loose]
        if field.rules.sides and len(loose) > FALLBACK_MATCHING_LIMIT:
            return None
        matched = best_matching(field, loose, rng, _candidates(field, groups))
        large = {group.points: group for group in groups if group.tables}
        if short := _groups_without_spare(field, matched, large):
            for group in short:
                group.release(len(group.loose))
        elif any(len(table) == 1 for table in matched):
            return None
        elif stuck := _swap_out_rematches(field, matched, large):
            for group in stuck:
                group.release(len(group.tables))
        elif field.cost(matched).repeats:
            return None
        else:
            return [*matched, *(table for group in groups for table in group.tables), *due]


def _pair_directly(field: EntrantField, points: int, places: list[int], rng: Random) -> ScoreGroup:
    """Sort a score group by the side and start that each is due, and pair those that fit."""
    rng.shuffle(places)
    kinds: dict[object, list[int]] = defaultdict(list)
    for place in places:
        entrant = field.entrants[place]
        kinds[entrant.first_balance, field.sides.preference_key(entrant.members)].append(place)

    def join_priority(one: int, other: int) -> tuple[int, int, int] | None:
        if (unfairness := field.unfairness(one, other)) is None:
            return None
        a, b = field.entrants[one], field.entrants[other]
        choices = sum(len(field.sides.open_to(member)) for member in a.members + b.members)
        return choices, unfairness, -abs(a.first_balance - b.first_balance)

    joins = [
        (rank, ones, others)
        for ones, others in combinations_with_replacement(kinds.values(), 2)
        if (rank := join_priority(ones[0], others[0]))
    ]
    joins.sort(key=lambda join: join[0])
    tables = [table for _, ones, others in joins for table in _join(field, ones, others)]
    return ScoreGroup(points, tables, [place for kind in kinds.values() for place in kind])


def _join(field: EntrantField, ones: list[int], others: list[int]) -> Iterator[Group]:
    """Remove pairs who have not met from the two lists, which may be the same, and yield them."""
    passed_over = []
    while ones and others:
        one = ones.pop()
        for at in reversed(range(len(others))):
            if not field.meetings(one, others[at]):
                yield one, others.pop(at)
                break
        else:
            passed_over.append(one)
    ones += passed_over


def _candidates(field: EntrantField, groups: Sequence[ScoreGroup]) -> Iterator[Candidate]:
    """Yield the possible tables. None spans a large group, since two that meet in it cost less."""
    for at, upper in enumerate(groups):
        for lower in groups[at:]:
            stand_ins = upper.tables or lower.tables
            within = lower is upper
            pairs = combinations(upper.loose, 2) if within else product(upper.loose, lower.loose)
            for one, other in pairs:
                yield one, other, 0 if stand_ins else field.meetings(one, other)
            if lower.tables and not within:
                break


def _groups_without_spare(
    field: EntrantField, matched: Sequence[Group], large: dict[int, ScoreGroup]
) -> list[ScoreGroup]:
    scores = [[field.points[place] for place in table] for table in matched]
    return [group for points, group in large.items() if [points, points] not in scores]


def _swap_out_rematches(
    field: EntrantField, matched: list[Group], large: dict[int, ScoreGroup]
) -> list[ScoreGroup]:
    """Swap stand-ins out of rematches. If one cannot be swapped, return that table's groups."""
    for at, table in enumerate(matched):
        if not field.meetings(*table):
            continue
        groups = [large[points] for p in table if (points := field.points[p]) in large]
        if swapped := _swap(field, table, groups):
            matched[at] = swapped
        elif groups:
            return groups
    return []


def _swap(field: EntrantField, table: Group, groups: Sequence[ScoreGroup]) -> Group | None:
    def suits(one: int, other: int) -> bool:
        return not field.meetings(one, other) and field.regret((one, other)) is not None

    for group, (leaver, stayer) in product(groups, (table, table[::-1])):
        if field.points[leaver] != group.points:
            continue
        for at, direct in reversed(list(enumerate(group.tables))):
            for joiner, left in (direct, direct[::-1]):
                if suits(stayer, joiner) and suits(leaver, left):
                    group.tables[at] = leaver, left
                    group.loose[group.loose.index(leaver)] = joiner
                    return stayer, joiner
    return None


def _match_in_parts(field: EntrantField, rng: Random) -> list[Group]:
    """Split the field into similar parts, match each, and then match the byes and rematches.

    The result is close to optimal, and takes seconds where a full matching takes many minutes.
    """
    order = sorted(field.places, key=lambda p: [sorted(m.sides) for m in field.entrants[p].members])
    parts = -(-2 * len(order) // FALLBACK_MATCHING_LIMIT)
    tables: list[Group] = []
    left: list[int] = []
    for part in range(parts):
        for table in best_matching(field, order[part::parts], rng):
            if len(table) == 1 or field.meetings(*table):
                left += table
            else:
                tables.append(table)
    return tables + best_matching(field, left, rng)
