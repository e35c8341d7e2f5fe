"""Tracks what "it", "that card" and "that much" will mean at each point of an ability."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.core.language.phrases import Location, Occurrence, Ref, Who

#: What "that much" is an amount of.
Measure = Literal["", "trigger", "both", "damage", "life", "cards", "creatures"]

_SLOTS = {Ref.THAT: "that", Ref.THAT_CARD: "that_card", Ref.THAT_PLAYER: "player"}


class Referent(Struct, frozen=True, eq=False):
    """What is known of the cards or players that a phrase means. Each mention has its own."""

    types: frozenset[str]
    #: Where the cards are at this point of the ability.
    place: Location = Location.PLAY
    several: bool = False
    whose: Who = Ref.PLAYERS
    origin: Literal["trigger", "picked", "made", "implied"] = "picked"
    #: For "that player": how the program refers to the player.
    who: Who = Ref.THAT_PLAYER


class Antecedents(Struct, frozen=True):
    that: Referent | None = None
    that_card: Referent | None = None
    player: Referent | None = None
    other_party: Referent | None = None
    occurrence: Occurrence | None = None
    #: Where the card itself is, once the ability or its trigger has moved it.
    own_place: Location = Location.PLAY
    #: The references that "it" could mean.
    focus: tuple[Ref, ...] = ()
    #: Where the cards are that were last looked at, revealed or drawn.
    looked: Location | None = None
    amount: Measure = ""
    #: The last damage was dealt by a card that its sentence named.
    dealt: bool = False
    #: Your deck has been searched, which shuffles it.
    searched: bool = False
    #: The references set under the last "if" or "may", and the antecedents from before that.
    conditional: frozenset[Ref] = frozenset()
    before_branch: "Antecedents | None" = None
    before_sentence: "Antecedents | None" = None
    #: An earlier sentence is manual, so a pronoun may refer to something in it.
    after_manual: bool = False

    def holding(self, ref: Ref, thing: Referent | None) -> "Antecedents":
        changed = {_SLOTS[ref]: thing}
        if self.player and getattr(self.player.who, "of", None) is ref:
            changed["player"] = None  # "Its controller" referred to the card that is replaced.
        return replace(self, **changed, conditional=self.conditional - {ref})

    def changed_since(self, earlier: "Antecedents") -> frozenset[Ref]:
        """Return the references that have been replaced, moved or narrowed since `earlier`."""
        return frozenset(
            ref for ref, slot in _SLOTS.items() if getattr(self, slot) is not getattr(earlier, slot)
        )

    def forgetting(self, refs: frozenset[Ref]) -> "Antecedents":
        if not refs:
            return self
        return replace(self, **dict.fromkeys(_SLOTS[ref] for ref in refs), focus=())
