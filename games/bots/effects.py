"""Says what a move has changed, from two views of one seat. It reads any game by its `Looks`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

from files.names import join_names
from games.core.advice import counted
from games.core.game import AnyGame
from games.core.looks import Look
from games.core.moves import Answer, GameMove
from games.core.pieces import Piece
from games.core.views import PieceView, View

Pieces: TypeAlias = dict[int, PieceView[Any]]


class Effects:
    def __init__(self, game: AnyGame, move: GameMove, before: View[Any], after: View[Any]) -> None:
        self._game, self._move, self._before, self._after = game, move, before, after
        self._was, self._now = _seen_pieces(before), _seen_pieces(after)
        zones = game.rules.play_zones
        self._stood = {id: piece for id, piece in self._was.items() if piece.zone in zones}
        self._stands = {id: piece for id, piece in self._now.items() if piece.zone in zones}

    def clauses(self) -> list[str]:
        """Return the changes, with those that matter most first."""
        if (outcome := self._after.outcome) and self._move.seat in outcome.winners:
            return ["it wins the game"]
        return [
            *self._departures(ours=False),
            *self._scores(ours=False),
            *self._arrivals(),
            *self._changes(),
            *self._hands(),
            *self._scores(ours=True),
            *self._departures(ours=True),
            *self._survivor(),
        ]

    def _is_ours(self, seat: int) -> bool:
        seats = self._before.seats
        return seat >= 0 and seats[seat].team == seats[self._move.seat].team

    def _name(self, piece: PieceView[Any]) -> str:
        return f"{'your ' if self._is_ours(piece.seat) else ''}{_card_name(piece)}"

    def _look(self, view: View[Any], piece: PieceView[Any]) -> Look:
        return self._game.looks.piece(view, piece, piece.card, self._game.schema.face(piece.card))

    def _departures(self, ours: bool) -> Iterator[str]:
        gone = {id: p for id, p in self._stood.items() if id not in self._stands}
        gone = {id: piece for id, piece in gone.items() if self._is_ours(piece.seat) == ours}
        to_hand = {id for id in gone if id in self._now and self._now[id].zone == "hand"}
        if lost := [_card_name(piece) for id, piece in gone.items() if id not in to_hand]:
            yield f"{'you lose' if ours else 'it defeats'} {_listed(lost)}"
        if to_hand:
            names = _listed([_card_name(gone[id]) for id in sorted(to_hand)])
            yield f"it sends {names} back to {'your' if ours else 'their'} hand"

    def _scores(self, ours: bool) -> Iterator[str]:
        """Of all totals but the first, only gains are told, since the rest is a card's price."""
        main = self._game.rules.totals[0]
        for old, new in zip(self._before.seats, self._after.seats, strict=True):
            if old.id != self._move.seat if ours else self._is_ours(old.id):
                continue
            for key, was in old.totals.items():
                now, what = new.totals[key], key.replace("_", " ")
                if now < was and key == main:
                    who = "you go" if ours else f"it takes {old.name}"
                    yield f"{who} from {was} {what} to {now}"
                elif now > was and ours:
                    yield f"it gains you {now - was} {what}"

    def _arrivals(self) -> Iterator[str]:
        ours = {id: piece for id, piece in self._stands.items() if self._is_ours(piece.seat)}
        for id, piece in ours.items():
            if id in self._stood and not self._is_ours(self._stood[id].seat):
                yield f"it takes control of {_card_name(piece)}"
        # A card that the seat could not see is only a guess, so it gets no name.
        new = {id: piece for id, piece in ours.items() if id not in self._stood}
        for piece in (piece for id, piece in new.items() if id in self._was):
            numbers = self._look(self._after, piece).numbers
            stats = [f"{n.value} {n.name}" for n in numbers if n.name and "bottom" in n.corner]
            yield f"it gives you {' and '.join(stats) or _card_name(piece)} on the board"
        tokens = Counter(
            piece.card.name for piece in new.values() if piece.card and piece.card.token
        )
        for name, count in tokens.items():
            yield f"it creates {name}{f' {count} times' * (count > 1)}"
        if others := sum(id not in self._was for id in new) - tokens.total():
            yield f"it brings in {counted(others, 'more card')}"

    def _changes(self) -> Iterator[str]:
        """Pieces that change alike are told together."""
        changed: dict[str, list[str]] = {}
        for id, piece in self._stood.items():
            if id in self._stands and self._stands[id].seat == piece.seat:
                for words in self._changes_of(piece, self._stands[id]):
                    changed.setdefault(words, []).append(self._name(piece))
        for words, names in changed.items():
            yield words.replace("\0", _listed(names))

    def _changes_of(self, old: PieceView[Any], new: PieceView[Any]) -> Iterator[str]:
        """Yield clauses that have a null character in place of the piece's name."""
        if _card_name(old) != _card_name(new):
            yield f"it turns \0 into {_card_name(new)}"
            return
        was, now = self._look(self._before, old), self._look(self._after, new)
        numbers = {number.corner: number.value for number in was.numbers}
        whole = (number for number in now.numbers if isinstance(number.value, int))
        moved = [(n, int(n.value) - int(numbers.get(n.corner, 0))) for n in whole]
        if up := [f"{n.value} {n.name}" for n, by in moved if by > 0]:
            yield f"it raises \0 to {' and '.join(up)}"
        if (damage := new.values.get("damage", 0) - old.values.get("damage", 0)) > 0:
            yield from [f"it deals {damage} damage to \0"] * (old.id != self._fighter)
        elif down := [f"{n.value} {n.name}" for n, by in moved if by < 0]:
            yield f"it lowers \0 to {' and '.join(down)}"
        if self._before.values["turn"] != self._after.values["turn"]:
            return  # The states that a new turn changes are none of the move's doing.
        had, has = (
            {mark.label for mark in look.marks if mark.icon and mark.meaning and not mark.badge}
            for look in (was, now)
        )
        is_ours = self._is_ours(old.seat)
        for label in () if is_ours and now.spent and not was.spent else sorted(has - had):
            is_state = label.endswith(("ed", "en"))
            yield f"it leaves \0 {label.lower()}" if is_state else f"it gives \0 {label}"
        if is_ours and was.spent and not now.spent:
            yield "it makes \0 ready to act"
        yield from (f"it takes {label} from \0" for label in sorted(had - has) if not is_ours)

    def _hands(self) -> Iterator[str]:
        seat = self._move.seat
        held = [id for id, p in self._now.items() if p.zone == "hand" and p.seat == seat]
        if drawn := sum(id not in self._was for id in held):
            yield f"it gets you {counted(drawn, 'new card')}"
        seen = (self._was[id] for id in held if id in self._was and id not in self._stood)
        if fetched := [_card_name(piece) for piece in seen if piece.zone != "hand"]:
            yield f"it puts {_listed(fetched)} in your hand"
        for old, new in zip(self._before.seats, self._after.seats, strict=True):
            if "hand" in old.zones and not self._is_ours(old.id):
                fewer = len(old.zones["hand"].pieces) - len(new.zones["hand"].pieces)
                yield from [f"it costs {old.name} {counted(fewer, 'card')}"] * (fewer > 0)
        if isinstance(self._move, Answer) and self._move.verb == "discard":
            yield "you can spare that card as well as any"

    @property
    def _fighter(self) -> int | None:
        """Return the id of the piece that the move sends against another."""
        verb, subjects, target = self._move.phrase()
        fights = verb == "defend" or (verb == "attack" and isinstance(target, Piece))
        return subjects[0].id if fights and isinstance(subjects[0], Piece) else None

    def _survivor(self) -> Iterator[str]:
        if (id := self._fighter) is not None and id in self._stands:
            yield f"{self._name(self._stands[id])} survives"


def is_loss(clause: str) -> bool:
    return clause.startswith(("you lose ", "you go from ")) or " damage to your " in clause


def _seen_pieces(view: View[Any]) -> Pieces:
    zones = [*view.zones.values(), *(zone for seat in view.seats for zone in seat.zones.values())]
    return {piece.id: piece for zone in zones for piece in zone.pieces if piece.id is not None}


def _card_name(piece: PieceView[Any]) -> str:
    return piece.card.name if piece.card else ""


def _listed(names: list[str]) -> str:
    return join_names(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"
