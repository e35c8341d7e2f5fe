"""A card's compiled program, in the form that MYTH's scoring needs."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.board import Board, Piece, State
from games.core.language.compiler import Compiler
from games.core.language.context import execution_for
from games.core.language.traversal import walk

#: The parts of a phrase that look at one card and no further.
_SIMPLE = (p.Ref, p.OfKind, p.OfType, p.HasName, p.Compared, p.Except, p.NotFilter, p.AnyFilter)
#: The seats that each `Ref` means, by the seat that uses it. Partners sit two apart.
_SEATS: dict[p.Ref, tuple[tuple[int, ...], ...]] = {
    p.Ref.YOU: ((0,), (1,), (2,), (3,)),
    p.Ref.TEAM: ((0, 2), (1, 3)) * 2,
    p.Ref.OPPONENTS: ((1, 3), (0, 2)) * 2,
    p.Ref.PLAYERS: ((0, 1, 2, 3),) * 4,
}


class CardTest:
    """Finds the cards that match a phrase on another card.

    Scoring does this more than anything else, so each tested card caches the answers that cannot
    change.
    """

    def __init__(self, who: p.Who) -> None:
        self.who = who
        self._is_this = who is p.Ref.THIS
        self._seats = _SEATS[p.Ref.PLAYERS]
        if isinstance(who, p.Selector) and isinstance(who.whose, p.Ref) and who.whose in _SEATS:
            self._seats, who = _SEATS[who.whose], replace(who, whose=p.Ref.PLAYERS)
        self._fits = Compiler().fits(who)
        #: The answer depends only on the card, its kind and its side.
        self.is_simple = self._is_this or (
            isinstance(who, p.Selector)
            and who.whose is p.Ref.PLAYERS
            and all(part is who or isinstance(part, _SIMPLE) for part in walk(who))
        )

    def among(
        self, board: Board, state: State, source: Piece, kinds: Mapping[Piece, int]
    ) -> list[Piece]:
        """Return the pieces that match. `kinds` has the kind of each, or 0 for as printed."""
        if self._is_this:
            return [source] if source in kinds else []
        seats, found = self._seats[source.zone.seat], []
        for piece in kinds:
            if piece.zone.seat in seats:
                key = self, kinds[piece], source is piece
                try:
                    answer = piece.card.answers[key]
                except KeyError:
                    answer = self._fits(execution_for(board, state, source), piece)
                    if self.is_simple:
                        piece.card.answers[key] = answer
                if answer:
                    found.append(piece)
        return found


class ScoreAura:
    def __init__(self, node: g.Aura) -> None:
        compiler = Compiler()
        self.reaches = CardTest(node.who)
        self.holds = None if node.condition is None else compiler.condition(node.condition)
        self.makes_hybrid = any(isinstance(change, g.GiveKeyword) for change in node.changes)
        adds = [change for change in node.changes if isinstance(change, g.Add)]
        #: What the aura adds to a score: a printed number, and each counted amount with its sign.
        self.bonus = sum(add.sign * add.amount for add in adds if isinstance(add.amount, int))
        self.counted = [
            (add.sign, compiler.amount(add.amount))
            for add in adds
            if not isinstance(add.amount, int)
        ]
        counts = [n for n in walk((node.condition, node.changes)) if isinstance(n, p.Selector)]
        #: The cards whose arrival may change what the aura does to others.
        self.watched = [CardTest(selector) for selector in counts]
        #: The usual condition is only that such a card is in play, which is faster to test.
        self.needs: CardTest | None = None
        match node.condition:
            case p.Compare(p.Count(p.Selector(place=p.Location.PLAY)), ">=", 1):
                self.needs = self.watched[0]
        #: Any card's arrival may change what the aura does.
        self.watches_all = any(
            selector.place is not p.Location.PLAY for selector in counts
        ) or not all(test.is_simple for test in (self.reaches, *self.watched))
