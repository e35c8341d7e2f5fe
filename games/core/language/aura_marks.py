"""Tells which auras reach each card in play, for the board."""

from collections import defaultdict

from games.core.language import program as g
from games.core.language.board import BoardActions, State
from games.core.language.index import index_of
from games.core.language.stats import affected_by, in_play, stats_before_auras
from games.core.marks import Mark, keyword_mark, limit_mark, signed


def aura_marks(board: BoardActions, state: State, defense: str) -> dict[int, list[Mark]]:
    """Return a mark for each thing that an aura does to a card, by the piece's id."""
    index = index_of(board, state)
    marks: dict[int, list[Mark]] = defaultdict(list)
    worked = stats_before_auras(board, in_play(state)) if index.auras else {}
    for source, aura in index.auras:
        run = source.run
        run.worked = worked
        if reached := affected_by(run, aura, worked):
            why = f"From {run.card.name}{', while it is in play' if source.piece else ''}."
            given = [keyword_mark(gift.keyword, not gift.lost, why) for gift in aura.keywords]
            given += [limit_mark(limit, why) for limit in aura.limits]
            for change, amount in aura.numbers:
                stat, by = defense if change.stat == "defense" else change.stat, amount(run)
                if not isinstance(change, g.Add):
                    given.append(Mark("", f"{stat.capitalize()} set to {by}", why))
                elif by:
                    given.append(Mark("", f"{signed(change.sign * by)} {stat}", why))
            for piece in reached:
                marks[piece.id] += given
        run.worked = None
    return marks
