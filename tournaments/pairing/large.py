"""Tables of two for a field too large to match whole.

Most of each score group is paired off directly. Only the small groups, and a few stand-ins for
each large one, go to the matching, where a stand-in counts as having met nobody. That problem is
no harder than the real one, so its best pairing is the best there is, if two things hold:

- every large group has a table of stand-ins to spare, so that more of them would not help;
- a stand-in who was seated with a former opponent can change places with one of their group.

Where either fails, more of that group goes to the matching. In a game with sides the stand-ins
may be of the wrong sides, so there the result is close to the best but not sure to be it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, groupby, product
from random import Random

from tournaments.pairing.field import EntrantField, Group
from tournaments.pairing.matching import Candidate, best_matching

#: The largest field that is always matched whole, which also finds the fairest sides.
FULL_MATCHING_LIMIT = 128
#: The largest that is matched whole when its sides defeat the short cut.
FALLBACK_MATCHING_LIMIT = 512
#: One table of stand-ins for those who cross to other groups, and one to spare.
FIRST_RELEASE = 2


@dataclass
class ScoreGroup:
    points: int
    #: Paired off directly, the least flexible entrants first.
    tables: list[Group]
    #: Left to the matching. While the group has tables, these are its stand-ins.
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
    """Whether it costs no more than pairing neighbours in the standings would."""
    seated = sorted(place for table in tables if len(table) == 2 for place in table)
    neighbours = zip(seated[::2], seated[1::2], strict=True)
    return field.cost(tables).squares == field.cost(neighbours).squares


def _pair_by_score_groups(field: EntrantField, rng: Random) -> list[Group] | None:
    """None if the sides are so uneven that it takes the whole field to choose the byes."""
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
    """Sorts a score group by what each entrant is due, and joins the kinds that suit each other."""
    rng.shuffle(places)
    kinds: dict[object, list[int]] = defaultdict(list)
    for place in places:
        entrant = field.entrants[place]
        kinds[entrant.first_balance, field.sides.wishes(entrant.members)].append(place)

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
    """Takes tables without a rematch out of the two lists, which may be one list."""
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
    """No table reaches across a large group: two tables that meet in it would cost less."""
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
    """Swaps stand-ins out of rematches. Gives the groups of the first for which that fails."""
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
    """Deals the field into like parts and matches each; then those left with a bye or a rematch.

    This is close to the best pairing, in seconds where the best would take many minutes.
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
