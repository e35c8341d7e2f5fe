"""What a MYTH card's text can do."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

Scope: TypeAlias = Literal["this", "holder", "team", "other team", "play", "discard"]
#: What only a leader can do. `abilities` stands for any text that a character could have.
Power: TypeAlias = Literal["sacrifice", "double", "swap", "abilities"]

LEADER: Final = "leader"


class CardGroup(Struct, frozen=True, omit_defaults=True):
    """The cards that a phrase means. A blank field matches any card."""

    scope: Scope
    name: str = ""
    character_class: str = ""
    type: str = ""
    #: Leaves out the card that has the ability.
    others: bool = False


class ScoreAbility(Struct, frozen=True, omit_defaults=True):
    """An ability that applies for as long as its card is in play."""

    cards: CardGroup
    bonus: int = 0
    makes_hybrid: bool = False
    #: The ability applies only while such a card is there.
    condition: CardGroup | None = None
