"""What docs/pairing.md says of places, written simply, and with none of the hall's code."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from tournaments.models import Pairing


class Table(NamedTuple):
    round: int
    knockout: bool
    kind: str
    entries: list
    #: Its confirmed score, or None.
    score: object


class Line(NamedTuple):
    """One entry's round."""

    opponents: list
    points: int
    game_points: int
    games: int


def published_tables(event):
    rows = Pairing.objects.filter(round__event=event, round__published_at__isnull=False)
    rows = rows.select_related("round", "match__result").prefetch_related("places")
    return [
        Table(
            p.round.number, p.round.knockout, p.kind, [s.entry_id for s in p.places.all()], p.score
        )
        for p in rows.order_by("round__number")
    ]


def meetings(tables):
    return Counter(frozenset(table.entries) for table in tables if not table.knockout)


def left_part_way(tables, left):
    """Each who left a round robin unevenly, with the fewest times that they met an opponent."""
    met, last = meetings(tables), {e: table.round for table in tables for e in table.entries}
    found = {}
    for entry in sorted((e for e in left if e in last), key=lambda e: (last[e], e)):
        times = [met[frozenset((entry, e))] for e in last if e != entry and e not in found]
        if times and min(times) < max(*times, 1):
            found[entry] = min(times)
    return found


def lines_of(event, entry, tables, part_way):
    lines, met = [], Counter()
    for table in (t for t in tables if entry in t.entries and not t.knockout):
        others, score = [e for e in table.entries if e != entry], table.score
        if table.kind in ("bye", "awarded"):
            lines.append(Line([], event.win_points, 6, 2))
        elif table.kind == "loss":
            lines.append(Line([], event.loss_points, 0, 2))
        elif score:
            met.update(others)
            if others[0] in part_way and met[others[0]] > part_way[others[0]]:
                continue
            own, best = score.wins[table.entries.index(entry)], max(score.wins)
            if own < best or score.all_lose or (score.forfeit and best == 0):
                points, as_game = event.loss_points, 0
            elif score.wins.count(best) > 1:
                points, as_game = event.draw_points, 1
            else:
                points, as_game = event.win_points, 3
            games = (3 * own + score.draws, sum(score.wins) + score.draws)
            lines.append(Line(others, points, *((as_game, 1) if others[1:] else games)))
    return lines


def standings(event, entries, tables, part_way):
    """The entries' ids with their points, best first."""
    now, out = by_results(event, entries, tables, part_way), {e.pk: e.out_after for e in entries}
    order = [pk for pk, _ in now if not out[pk]]
    for round in sorted(set(out.values()) - {None}, reverse=True):
        then = by_results(event, entries, [t for t in tables if t.round <= round], part_way)
        order += [pk for pk, _ in then if out[pk] == round]
    return [(pk, dict(now)[pk]) for pk in order]


def by_results(event, entries, tables, part_way):
    lines, floor = {e.pk: lines_of(event, e.pk, tables, part_way) for e in entries}, event.floor
    lots = {entry.pk: (-entry.lot, -entry.pk) for entry in entries}

    def share(earned, possible):
        return max(Fraction(earned, possible or 1), Fraction(floor))

    def points(entry):
        return sum(line.points for line in lines[entry])

    def mw(entry):
        return share(points(entry), event.win_points * len(lines[entry]))

    def gw(entry):
        own = lines[entry]
        return share(sum(line.game_points for line in own), 3 * sum(line.games for line in own))

    def of_opponents(figure, entry):
        figures = [figure(other) for line in lines[entry] for other in line.opponents]
        return sum(figures) / len(figures) if figures else Fraction(floor)

    def against(entry, other):
        return [line.points for line in lines[entry] if other in line.opponents]

    def rank(tied, criteria):
        if len(tied) < 2:
            return tied
        if criteria[0] == "h2h":
            even = len({len(against(a, b)) for a in tied for b in tied if a != b}) == 1
            value = {a: even * sum(sum(against(a, b)) for b in tied) for a in tied}
        else:
            value = {entry: figures[criteria[0]](entry) for entry in tied}
        levels = sorted(set(value.values()), reverse=True)
        rest = criteria if criteria[0] == "h2h" and levels[1:] else criteria[1:]
        return [e for level in levels for e in rank([e for e in tied if value[e] == level], rest)]

    figures = {
        "stayed": lambda entry: part_way.get(entry) != 0,
        "points": points,
        "omw": lambda entry: of_opponents(mw, entry),
        "gw": gw,
        "ogw": lambda entry: of_opponents(gw, entry),
        "lot": lots.get,
    }
    criteria = ["stayed", "points", *event.tiebreakers.replace(",", " ").split(), "lot"]
    return [(entry, points(entry)) for entry in rank(list(lines), criteria)]


def knocked_out(tables, lives):
    """Each (winner, loser) of a bracket's match that took the loser's last life."""
    losses = Counter()
    for table in tables:
        if table.knockout and table.score and table.score.winner is not None:
            winner = table.entries[table.score.winner]
            [loser] = set(table.entries) - {winner}
            losses[loser] += 1
            if losses[loser] == lives:
                yield winner, loser


def can_share_a_table(game, teams):
    """Whether some choice of sides is legal. A team lists each player's sides, or none for any."""
    players = [sides or game.sides for row in zip(*teams, strict=True) for sides in row]
    seats = [seat % len(teams) for seat in range(len(players))]
    return any(not game.sides_problem(lineup, seats) for lineup in product(*players))


def has_opponents(event, own, others):
    sizes = {1, event.table_size - 1}
    tables = (table for size in sizes for table in combinations(others, size))
    return any(can_share_a_table(event.definition, [own, *table]) for table in tables)
