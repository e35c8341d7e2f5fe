"""What a MYTH card's text can do. These values are stored with the card."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

Scope: TypeAlias = Literal["this", "holder", "team", "other team", "play", "discard"]
#: What only a leader can do. `abilities` stands for any text that a character could have.
Power: TypeAlias = Literal["sacrifice", "double", "swap", "abilities"]

ATTACK: Final = "attack"
DEFENSE: Final = "defense"
HYBRID: Final = "hybrid"
LEADER: Final = "leader"

SCOPE_WORDS: dict[Scope, str] = {
    "holder": "in your holder",
    "team": "on your team",
    "other team": "on the other team",
    "play": "in play",
    "discard": "from your discard pile",
}
POWER_WORDS: dict[Power, str] = {
    "sacrifice": "Removes two cards, one from each team.",
    "double": "Doubles the defense of one card in play.",
    "swap": "Before a round's first card: attack cards count as defense, and the reverse.",
}


class Cards(Struct, frozen=True, omit_defaults=True):
    """The cards that a phrase speaks of. A blank field fits any card."""

    scope: Scope
    name: str = ""
    character_class: str = ""
    type: str = ""
    #: Leaves out the card that has the ability.
    others: bool = False

    def described(self, article: str) -> str:
        if self.scope == "this":
            return "this card"
        noun = f'card named "{self.name}"' if self.name else self.character_class or "card"
        words = [article, "other" if self.others else "", self.type, noun, SCOPE_WORDS[self.scope]]
        return " ".join(filter(None, words))


class Ability(Struct, frozen=True, omit_defaults=True):
    """Holds for as long as its card is in play."""

    cards: Cards
    bonus: int = 0
    makes_hybrid: bool = False
    #: It holds only while such a card is there.
    condition: Cards | None = None

    def __str__(self) -> str:
        change = "becomes a hybrid" if self.makes_hybrid else f"gets {self.bonus:+}"
        words = f"{self.cards.described('each')} {change}."
        if self.condition:
            return f"While there is {self.condition.described('any')}, {words}"
        return words[0].upper() + words[1:]
