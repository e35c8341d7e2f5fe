"""What a position remembers of cards' texts: lasting changes, and abilities that are under way.

These values are stored in events and snapshots. Each may gain a field with a default. A `card` is
a key of `State.cards`, and the numbers of steps, rules and choices are those that
`language.compiler` gives to the parts of that card's program.
"""

from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct


class _Stored(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class PieceRef(_Stored, frozen=True, array_like=True, tag="piece"):
    """A card during one stay in a zone. Once the card has moved on, this finds nothing."""

    id: int
    stay: int


class SeatRef(_Stored, frozen=True, array_like=True, tag="seat"):
    id: int


Reference: TypeAlias = PieceRef | SeatRef


class Until(StrEnum):
    TURN_ENDS = "turn ends"
    #: The turn of the expiry's seat.
    TURN_STARTS = "turn starts"
    #: It is not in force yet. It will be for the next turn: that of its seat, if it names one.
    NEXT_TURN_ENDS = "next turn ends"
    SOURCE_LEAVES = "source leaves"


class Expiry(_Stored, frozen=True):
    until: Until
    seat: int | None = None
    source: PieceRef | None = None


THIS_TURN = Expiry(Until.TURN_ENDS)


class LastingChange(_Stored, frozen=True):
    """One change to a card or a player.

    | kind | name | amount |
    |---|---|---|
    | add, set | a stat | how much |
    | keyword | the keyword | 1 if it is gained, 0 if it is lost |
    | limit | the limit | |
    | counter | its name | how many |
    | ability | the card that gave it | the number of the rule |
    | control | | the seat to which it goes back |
    | silence | | |
    | fired | the card of a trigger that works once a turn | the number of the rule |
    | taken | | the id of the piece that took it out of the game |
    """

    kind: Literal[
        "add", "set", "keyword", "limit", "counter", "ability", "control", "silence", "fired",
        "taken",
    ]  # fmt: skip
    name: str = ""
    amount: int = 0
    #: None is for good.
    expiry: Expiry | None = None


class LastSeen(_Stored, frozen=True, array_like=True):
    """A card as it was when it left play."""

    piece: int
    card: str
    controller: int
    owner: int
    attack: int
    defense: int
    died: bool


class Decision(_Stored, frozen=True, array_like=True):
    """What has been picked at one choice of a program. `part` counts a choice that is repeated."""

    choice: int
    part: int
    picks: tuple[Reference | str, ...]
    #: Nothing more is to be picked.
    closed: bool


class Again(_Stored, frozen=True, array_like=True):
    """A later round of a step that repeats: for this card or player, or with so many to go."""

    step: int
    each: Reference | None
    left: int


class Frame(Struct, omit_defaults=True, gc=False):
    """An ability as it resolves. Its fields are replaced and never altered, so copies are cheap."""

    seat: int
    card: str
    this: PieceRef
    #: The next step is the last.
    steps: tuple[int | Again, ...] = ()
    #: Who wielded `this` as the ability began.
    wielder: PieceRef | None = None
    targets: tuple[Decision, ...] = ()
    #: The answers so far for the next step, which starts over after each.
    answers: tuple[Decision, ...] = ()
    that: tuple[Reference, ...] = ()
    that_card: tuple[Reference, ...] = ()
    that_player: tuple[Reference, ...] = ()
    other_party: tuple[Reference, ...] = ()
    the_rest: tuple[Reference, ...] = ()
    that_much: int = 0
    did: bool = False
    last_seen: tuple[LastSeen, ...] = ()
    #: Its damage is that of an attack or a defence.
    combat: bool = False
    #: A judge forced its targets, which are therefore not judged again.
    forced: bool = False
    #: It only picks targets and pays costs, for an ability that resolves after responses.
    announcing: bool = False


class Question(_Stored, frozen=True):
    """What everyone may know of the decision that a game waits for."""

    seat: int
    #: The move that answers it.
    verb: str
    #: To follow "must", as in "choose an enemy creature for Spark".
    words: str
    #: The answer may be a card that the engine has not seen.
    takes_unseen: bool = False


class Paused(_Stored, frozen=True):
    """Resolution, stopped between two moves. No view holds more of it than its question."""

    #: These resolve in order, before deaths are checked.
    frames: tuple[Frame, ...] = ()
    triggers: tuple[Frame, ...] = ()
    #: How many triggers have run since the game last came to rest.
    fired: int = 0
    question: Question | None = None


class OngoingRule(_Stored, frozen=True):
    """A rule that an effect has set up, with what that effect remembered."""

    frame: Frame
    rule: int
    expiry: Expiry | None
    once: bool = False
