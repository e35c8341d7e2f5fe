"""The stored state of card effects: lasting changes, and abilities that are still resolving.

These values are stored in events and snapshots. Each may gain a field with a default. A `card` is a
key of `State.cards`. The numbers of steps, rules and choices are those that `language.compiler`
gives to the parts of that card's program.
"""

from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct


class _Stored(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class PieceRef(_Stored, frozen=True, array_like=True, tag="piece"):
    """A reference to a card that stops matching once the card changes zone."""

    id: int
    stay: int


class SeatRef(_Stored, frozen=True, array_like=True, tag="seat"):
    id: int


Reference: TypeAlias = PieceRef | SeatRef


class Until(StrEnum):
    TURN_ENDS = "turn ends"
    #: The start of the turn of the expiry's seat.
    TURN_STARTS = "turn starts"
    #: The change starts with the next turn (of its seat, if it names one) and ends with it.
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
    #: None means that the change is permanent.
    expiry: Expiry | None = None
    #: The names of the cards that made the change, for the board to show.
    sources: tuple[str, ...] = ()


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
    """The picks made so far for one choice of a program. `part` numbers a repeated choice."""

    choice: int
    part: int
    picks: tuple[Reference | str, ...]
    #: Nothing more is to be picked.
    closed: bool


class RepeatStep(_Stored, frozen=True, array_like=True):
    """A later round of a repeating step: for one card or player, or with `left` rounds to go."""

    step: int
    each: Reference | None
    left: int


class Frame(Struct, omit_defaults=True, gc=False):
    """An ability that is resolving. Its fields are replaced, never mutated, so copies are cheap."""

    seat: int
    card: str
    this: PieceRef
    #: The steps still to run, as a stack: the last runs next.
    steps: tuple[int | RepeatStep, ...] = ()
    #: The card that wielded `this` when the ability began.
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
    #: The ability's damage is combat damage.
    combat: bool = False
    #: A judge forced the targets, so they are not checked again.
    forced: bool = False
    #: The frame only picks targets and pays costs. The ability itself resolves after responses.
    announcing: bool = False


class Question(_Stored, frozen=True):
    """The public part of the decision that a game is waiting for."""

    seat: int
    #: The verb of the move that answers the question.
    verb: str
    #: The words that follow "must", as in "choose an enemy creature for Spark".
    words: str
    #: The answer may be a card that the engine has not seen.
    takes_unseen: bool = False


class Paused(_Stored, frozen=True):
    """The abilities that are paused between two moves. A view shows only the question."""

    #: These resolve in order, before deaths are checked.
    frames: tuple[Frame, ...] = ()
    triggers: tuple[Frame, ...] = ()
    #: How many triggers have run since the last time that nothing was left to resolve.
    fired: int = 0
    question: Question | None = None


class OngoingRule(_Stored, frozen=True):
    """A rule that an effect has set up, with the frame of that effect."""

    frame: Frame
    rule: int
    expiry: Expiry | None
    once: bool = False
