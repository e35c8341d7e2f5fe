"""Fields to pair, and the best pairing by brute force, written from the rules alone."""

from collections import Counter
from itertools import combinations, product

from games.registry import get_game
from tournaments.pairing import Entrant, EntrantMember, TableRules, pair_swiss


def rules_of(key, size=2, **more):
    game = get_game(key)
    return TableRules(size, sides=game.sides, sides_problem=game.sides_problem, **more)


PLAIN = TableRules()
FACTIONS = rules_of("battlegrounds")
PANTHEONS = rules_of("myth", by_preference=True)
LEGION, COALITION, FACTIONLESS = FACTIONS.sides
BOTH = (LEGION, COALITION)


def field(points, met=(), byes=(), sides=None):
    """Entrants 0, 1, 2... with these points. `met` holds pairs, and `byes` those who had one."""
    return [
        Entrant(
            id=n,
            points=own,
            met=tuple(sum(pair) - n for pair in met if n in pair),
            byes=list(byes).count(n),
            members=(EntrantMember(tuple(sides[n]) if sides else ()),),
        )
        for n, own in enumerate(points)
    ]


def tables_of(pairing):
    return {tuple(sorted(table.entries)) for table in pairing.tables}


def random_field(chance, size, choices=None):
    points = sorted((chance.choice([0, 1, 3, 4, 6, 9]) for _ in range(size)), reverse=True)
    pairs = list(combinations(range(size), 2))
    met = chance.choices(pairs, k=chance.randrange(len(pairs) + 1))
    byes = chance.choices(range(size), k=chance.randrange(size + 2))
    return field(points, met, byes, choices and chance.choices(choices, k=size))


def play_event(entrants, rules, rounds, chance):
    """Each round's field and pairing, with results by lot."""
    for number in range(rounds):
        entrants = sorted(entrants, key=lambda entrant: -entrant.points)
        pairing = pair_swiss(entrants, rules, number)
        yield entrants, pairing
        by_id = {entrant.id: entrant for entrant in entrants}
        for bye in pairing.byes:
            by_id[bye] = by_id[bye]._replace(points=by_id[bye].points + 3, byes=by_id[bye].byes + 1)
        for table in pairing.tables:
            winner = chance.choice(table.entries) if chance.random() < 0.9 else None
            for seat, entry in enumerate(table.entries):
                old = by_id[entry]
                sides = [side for owner, _, side in seats_of(table) if owner == entry]
                by_id[entry] = old._replace(
                    points=old.points + {entry: 3, None: 1}.get(winner, 0),
                    met=old.met + tuple(other for other in table.entries if other != entry),
                    first_balance=old.first_balance + (-1 if seat else 1),
                    members=tuple(
                        member._replace(played=(*member.played, side))
                        for member, side in zip(old.members, sides, strict=True)
                    ),
                )
        entrants = list(by_id.values())


def faults(entrants, groups):
    """In order of importance: byes, repeats, how high the byes go, the squared differences."""
    by_id = {entrant.id: entrant for entrant in entrants}
    assert Counter(entry for group in groups for entry in group) == Counter(list(by_id))
    from_last = {entrant.id: n for n, entrant in enumerate(reversed(entrants))}
    byes = [by_id[group[0]] for group in groups if len(group) == 1]
    pairs = [(by_id[a], by_id[b]) for group in groups for a, b in combinations(group, 2)]
    return (
        len(byes),
        sum(bye.byes for bye in byes) + sum(a.met.count(b.id) for a, b in pairs),
        sum(bye.byes * len(entrants) + from_last[bye.id] for bye in byes),
        sum((a.points - b.points) ** 2 for a, b in pairs),
    )


def faults_of(entrants, pairing):
    return faults(entrants, [*tables_of(pairing), *((bye,) for bye in pairing.byes)])


def splits(ids, sizes):
    """Every way to split these into groups whose sizes are among `sizes`."""
    if not ids:
        yield []
        return
    for size in sizes:
        for others in combinations(ids[1:], size - 1):
            for rest in splits([n for n in ids[1:] if n not in others], sizes):
                yield [(ids[0], *others), *rest]


def least_faults(entrants, rules):
    def can_sit(table):
        choices = [entrant.members[0].sides or rules.sides or ("",) for entrant in table]
        return any(not rules.sides_problem(s, range(len(table))) for s in product(*choices))

    legal = {tuple(e.id for e in t) for t in combinations(entrants, rules.size) if can_sit(t)}
    return min(
        faults(entrants, groups)
        for groups in splits([entrant.id for entrant in entrants], (1, rules.size))
        if all(len(group) == 1 or group in legal for group in groups)
    )


def assert_legal(entrants, rules, pairing):
    by_id = {entrant.id: entrant for entrant in entrants}
    for table in pairing.tables:
        assert table.problem is None
        assert not rules.sides_problem(table.sides, [entry for entry, _, _ in seats_of(table)])
        for entry, member, side in seats_of(table):
            assert side in (by_id[entry].members[member].sides or rules.sides or ("",))


def seats_of(table):
    """Return the entry, the index of its member, and the side, for each seat in turn order."""
    count = len(table.entries)
    return [(table.entries[n % count], n // count, side) for n, side in enumerate(table.sides)]
