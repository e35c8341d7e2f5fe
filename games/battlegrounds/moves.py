"""Battlegrounds' moves, and how each is written in notation."""

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.position import Piece, Target, armaments_of
from games.battlegrounds.terms import EFFECT
from games.battlegrounds.typeline import TWO_HANDED, WEAPON
from games.core.moves import GameMove, MovePart, MovePhrase, SimpleMove, UntappedText
from games.core.notation import quote

PASS, NEXT, END, PAY_ALL = "pass", "next", "end", "pay all"
#: Declarations, which are accepted without being listed among the legal moves.
CONCEDE, DECKOUT, PASS_TURN = "concede", "deckout", "pass turn"
#: At a physical table: the turn ends, and nobody wants to respond.
END_NOW = "end now"


class EndNow(SimpleMove, frozen=True):
    def phrase(self) -> MovePhrase:
        return MovePhrase(END, (UntappedText("now"),))


class Play(GameMove, frozen=True):
    """Playing a card from the hand. An armament's target is its wielder."""

    card: BattleCard
    target: Target | None = None
    responds: bool = False

    def phrase(self) -> MovePhrase:
        card = self.card
        if not self.responds:
            return MovePhrase("play" if card.type == EFFECT else "deploy", (card,), self.target)
        where = (UntappedText("from hand"),) if card.usable else ()
        return MovePhrase("respond", (card, *where), self.target)


class UseAbility(GameMove, frozen=True):
    holder: Piece
    number: int
    target: Target | None = None
    responds: bool = False

    def phrase(self) -> MovePhrase:
        which = _ability_number(self.holder.card.usable, self.number)
        if self.responds and self.holder.card.timing and not which:
            # Without the number, the line could also mean a copy in the hand.
            which = (UntappedText(f"ability {self.number + 1}"),)
        return MovePhrase("respond" if self.responds else "use", (self.holder, *which), self.target)


class Attack(GameMove, frozen=True):
    entity: Piece
    #: The card that has the attack: the entity itself, or one of its armaments.
    holder: Piece
    number: int
    target: Target | None = None

    def phrase(self) -> MovePhrase:
        attacker = _battle_terms(self.entity, self.holder, self.number)
        return MovePhrase("attack", attacker, self.target)


class Defend(GameMove, frozen=True):
    entity: Piece
    holder: Piece
    number: int

    def phrase(self) -> MovePhrase:
        return MovePhrase("defend", _battle_terms(self.entity, self.holder, self.number))


class Revive(GameMove, frozen=True):
    entity: Piece
    holder: Piece
    number: int

    def phrase(self) -> MovePhrase:
        helper: tuple[MovePart, ...] = (
            () if self.holder is self.entity else (UntappedText("with"), self.holder)
        )
        which = _ability_number(self.holder.card.revivals, self.number)
        return MovePhrase("revive", (self.entity, *helper, *which))


class Equip(GameMove, frozen=True):
    armament: Piece
    #: None puts the armament down.
    target: Target | None

    def phrase(self) -> MovePhrase:
        return MovePhrase("equip" if self.target else "unequip", (self.armament,), self.target)


class PayUpkeep(GameMove, frozen=True):
    piece: Piece

    def phrase(self) -> MovePhrase:
        return MovePhrase("pay", (self.piece,))


def _battle_terms(entity: Piece, holder: Piece, number: int) -> tuple[MovePart, ...]:
    """Return the parts that name an attack. The weapon is the default, so it needs no tap."""
    which = _ability_number(holder.card.attacks, number)
    if holder is entity:
        armed = any(armament.card.attacks for armament in armaments_of(entity))
        return entity, *["unarmed"] * armed, *which
    if holder.card.slot in (WEAPON, TWO_HANDED):
        return entity, UntappedText(f"with {quote(holder.card.name)}"), *which
    return entity, UntappedText("with"), holder, *which


def _ability_number(alike: tuple[int, ...], number: int) -> tuple[str, ...]:
    return (f"ability {number + 1}",) if len(alike) > 1 else ()
