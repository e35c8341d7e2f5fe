"""A card's compiled program, in the form that MYTH's scoring asks for."""

from typing import Any

from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.board import Board, Piece, State
from games.core.language.compiler import Compiler
from games.core.language.run import run_for
from games.core.language.walking import walk

#: The parts of a phrase that look at one card and no further.
_SIMPLE = (p.Ref, p.OfKind, p.OfType, p.Named, p.Compared, p.Except, p.Not, p.AnyOf)


class CardTest:
    """Whether a phrase on one card speaks of another.

    Scoring asks this more than anything else, so the card that is asked about keeps the answers
    that cannot change.
    """

    def __init__(self, who: p.Who) -> None:
        self.who = who
        self._fits = Compiler().fits(who)
        #: The answer goes only by the card, its kind, and where the two cards lie.
        self.is_simple = all(part is who or isinstance(part, _SIMPLE) for part in walk(who))

    def passes(self, board: Board, state: State, source: Piece, piece: Piece, kind: int) -> bool:
        """`kind` is what the `board` takes the piece for, or 0 if that is as printed."""
        key = self, source.zone.seat, piece.zone.seat, source is piece, kind
        answers: dict[Any, bool] = piece.card.answers
        answer = answers.get(key)
        if answer is None:
            answer = self._fits(run_for(board, state, source), piece)
            if self.is_simple:
                answers[key] = answer
        return answer


class Aura:
    def __init__(self, node: g.Aura) -> None:
        compiler = Compiler()
        self.reaches = CardTest(node.who)
        self.holds = None if node.condition is None else compiler.condition(node.condition)
        self.makes_hybrid = any(isinstance(change, g.GiveKeyword) for change in node.changes)
        adds = [change for change in node.changes if isinstance(change, g.Add)]
        #: What it adds to a score: a printed number, and each counted amount with its sign.
        self.bonus = sum(add.sign * add.amount for add in adds if isinstance(add.amount, int))
        self.counted = [
            (add.sign, compiler.amount(add.amount))
            for add in adds
            if not isinstance(add.amount, int)
        ]
        counts = [n for n in walk((node.condition, node.changes)) if isinstance(n, p.Selector)]
        #: The cards whose arrival may change what it does to others.
        self.watched = [CardTest(selector) for selector in counts]
        #: Any card's may.
        self.watches_all = any(
            selector.place is not p.Place.PLAY for selector in counts
        ) or not all(test.is_simple for test in (self.reaches, *self.watched))
