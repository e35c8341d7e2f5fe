"""What an ability will remember at each point as it resolves, so far as its text can tell."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.core.language.phrases import Location, Occurrence, Ref, Who

#: What "that much" is an amount of.
Measure = Literal["", "trigger", "both", "damage", "life", "cards", "creatures"]

_SLOTS = {Ref.THAT: "that", Ref.THAT_CARD: "that_card", Ref.THAT_PLAYER: "player"}


class Thing(Struct, frozen=True, eq=False):
    """What some cards or players may turn out to be. Each mention is a thing of its own."""

    types: frozenset[str]
    #: Where they are by now.
    place: Location = Location.PLAY
    several: bool = False
    whose: Who = Ref.PLAYERS
    origin: Literal["trigger", "picked", "made", "implied"] = "picked"
    #: For "that player": how the program speaks of them.
    who: Who = Ref.THAT_PLAYER


class Memory(Struct, frozen=True):
    that: Thing | None = None
    that_card: Thing | None = None
    player: Thing | None = None
    other_party: Thing | None = None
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
    #: What was set under the last "if" or "may", and the memory from before that.
    conditional: frozenset[Ref] = frozenset()
    before_branch: "Memory | None" = None
    before_sentence: "Memory | None" = None
    #: An earlier sentence is manual, and may be what a pronoun speaks of.
    after_manual: bool = False

    def holding(self, ref: Ref, thing: Thing | None) -> "Memory":
        changed = {_SLOTS[ref]: thing}
        if self.player and getattr(self.player.who, "of", None) is ref:
            changed["player"] = None  # "Its controller" went with the card that is replaced.
        return replace(self, **changed, conditional=self.conditional - {ref})

    def changed_since(self, earlier: "Memory") -> frozenset[Ref]:
        """Moving or narrowing a thing changes it too."""
        return frozenset(
            ref for ref, slot in _SLOTS.items() if getattr(self, slot) is not getattr(earlier, slot)
        )

    def forgetting(self, refs: frozenset[Ref]) -> "Memory":
        if not refs:
            return self
        return replace(self, **dict.fromkeys(_SLOTS[ref] for ref in refs), focus=())
