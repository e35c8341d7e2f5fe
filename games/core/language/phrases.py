"""The parts of a program that name cards and players, count them and test them.

Programs are never stored. A card keeps its program as English, which is read again when needed.
"""

from enum import StrEnum
from typing import Final, Literal, TypeAlias

from msgspec import Struct

#: Among a selector's card types, this stands for players.
PLAYER: Final = "player"
#: The count for "any number of", which is more than any pile holds.
ANY_NUMBER: Final = 99


class ProgramNode(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    pass


class Ref(StrEnum):
    """Cards or players that need no choosing.

    An ability remembers three things as it resolves, and each holds until it is set again. An
    effect's own subject or object sets them, and so does a trigger (see `Occurrence`). A selector
    inside an amount or a condition sets nothing, and nor does a `Ref`.
    """

    #: The card that has the ability, wherever this ability has moved it.
    THIS = "this"
    #: The card that wields this one.
    WIELDER = "wielder"
    YOU = "you"
    #: Each opponent.
    OPPONENTS = "opponents"
    #: You and your partner.
    TEAM = "team"
    #: Every player but you, as in "you don't control".
    NOT_YOU = "not you"
    PLAYERS = "players"
    #: The player whose turn it is.
    ACTIVE = "active"
    #: "It", "them" or "that creature". Set by a selector of cards in play, even one that may take
    #: players too, and by whatever an effect puts into play.
    THAT = "that"
    #: "That card". Set by a selector of any other place, and by whatever an effect draws,
    #: discards or makes in a hand or a deck. It follows the cards as this ability moves them.
    THAT_CARD = "that card"
    #: "That player". Set by a selector of players alone, also where it is another selector's
    #: `whose`, and by `ForEach`. A target on the ladder sets it to the target's controller.
    THAT_PLAYER = "that player"
    #: The players other than that player.
    OTHER_PLAYERS = "other players"
    #: Of the cards that were last looked at, revealed or drawn, those not moved or chosen since.
    THE_REST = "the rest"
    #: The second party of the trigger: see `Occurrence`.
    OTHER_PARTY = "other party"
    #: In an amount of `Damage`, `Heal`, `Modify`, `Gain`, `Lose`, `SetTotal` or `Draw`: whichever
    #: card or player the effect is being done to.
    EACH = "each"
    #: In the amount of `Damage`: the card that deals it.
    DEALER = "dealer"
    #: The cards that this card has taken out of the game, and that are still out.
    TAKEN = "taken"


class Location(StrEnum):
    PLAY = "play"
    HAND = "hand"
    DECK = "deck"
    GRAVEYARD = "graveyard"
    #: Out of the game, in a game that has such a pile.
    EXILE = "exile"
    #: "From among them": the cards of `Ref.THE_REST`.
    LOOKED_AT = "looked at"
    #: The cards that have died in this game, or in this turn, by who controlled them. They can
    #: only be counted and copied.
    DIED = "died"
    DIED_THIS_TURN = "died this turn"
    #: Every automatic card of the hall. One can only be picked at random and copied.
    COLLECTION = "collection"


class PickMode(StrEnum):
    #: Chosen by the ability's controller, and checked again on resolving. Only in public zones.
    TARGET = "target"
    #: Chosen as the effect happens, by the selector's `chooser`.
    CHOSEN = "chosen"
    ALL = "all"
    RANDOM = "random"
    #: From the top of a deck, for each of `whose`. Such a selector has no types or filters.
    TOP = "top"
    #: By the selector's `ranked_by`. Chance breaks a tie.
    HIGHEST = "highest"
    LOWEST = "lowest"


class Stat(StrEnum):
    ATTACK = "attack"
    #: Battlegrounds calls this health. In Mythrel it is the defense left after damage.
    DEFENSE = "defense"
    #: Reading this stat gives the printed cost.
    COST = "cost"
    #: A MYTH card's only stat.
    SCORE = "score"
    #: The damage on a card.
    DAMAGE = "damage"


Comparison: TypeAlias = Literal["<", "<=", "=", ">=", ">"]


class OfKind(ProgramNode, frozen=True):
    """The card is of this species, class, faction or pantheon (normalized, in the singular)."""

    kind: str


class HasKeyword(ProgramNode, frozen=True):
    """The card has this keyword, which is in lower case."""

    keyword: str


class InState(ProgramNode, frozen=True):
    """The card is in a state such as "damaged", "frozen" or "exhausted". Any game has "token".

    A player is "damaged" while below the starting life.
    """

    state: str


class OfType(ProgramNode, frozen=True):
    """The card has this type. In MYTH a hybrid has both other types. For use in nested filters."""

    type: str


class HasName(ProgramNode, frozen=True):
    """The card has this name, ignoring case and accents."""

    name: str


class Compared(ProgramNode, frozen=True):
    stat: Stat
    comparison: Comparison
    amount: "Amount"


class Except(ProgramNode, frozen=True):
    """Leaves some out. "Other" is `Except(Ref.THIS)`, or `Except(Ref.THAT)` after a target.

    A selector here may be `HIGHEST` or `LOWEST`, as in "all but each player's strongest".
    """

    who: "Who"


class WieldedBy(ProgramNode, frozen=True):
    who: Ref


class HasCounter(ProgramNode, frozen=True):
    name: str


class NotFilter(ProgramNode, frozen=True):
    filter: "Filter"


class AnyFilter(ProgramNode, frozen=True):
    filters: "tuple[Filter, ...]"


Filter: TypeAlias = (
    OfKind
    | HasKeyword
    | InState
    | OfType
    | HasName
    | Compared
    | Except
    | WieldedBy
    | HasCounter
    | NotFilter
    | AnyFilter
)


class Selector(ProgramNode, frozen=True):
    """Cards or players, described by how they are picked and where, whose and what they are."""

    pick: PickMode
    #: Card types, and perhaps PLAYER. Empty means cards of any type, and no player.
    types: tuple[str, ...] = ()
    #: Their controller, or whose hand, deck or graveyard they are in. For players, the group to
    #: pick from.
    whose: "Who" = Ref.PLAYERS
    #: All must hold. A player can pass `Except` and "damaged", but no filter that is only for
    #: cards.
    filters: tuple[Filter, ...] = ()
    place: Location = Location.PLAY
    #: How many to pick, for any pick but ALL. If there are fewer, all are picked.
    count: "Amount" = 1
    #: Fewer may be chosen, or none. "Any number" is up to 99.
    up_to: bool = False
    #: The count applies to each player of `whose` separately.
    per_player: bool = False
    #: Who makes a CHOSEN pick: YOU, THAT_PLAYER, or EACH for the player whose cards they are.
    chooser: Ref = Ref.YOU
    ranked_by: Stat | None = None
    #: Battlegrounds' ladder of legal targets decides which of these may be picked.
    ladder: bool = False


class Controller(ProgramNode, frozen=True):
    """The players who control these cards, or who did when the cards left play."""

    of: "Who"


class Owner(ProgramNode, frozen=True):
    of: "Who"


class Both(ProgramNode, frozen=True):
    """Several phrases, as in "a creature and your opponent". `Ref.THAT` is then their cards."""

    parts: "tuple[Who, ...]"


Who: TypeAlias = Ref | Selector | Controller | Owner | Both


class Occurrence(StrEnum):
    """What a trigger waits for. Each has a subject, and some a second party and an amount.

    As the ability begins, a subject that is or was in play is `THAT`, and so is a player who is
    damaged, healed or attacked. Any other card is `THAT_CARD`. The subject's controller, or the
    subject if it is a player, is `THAT_PLAYER`. The amount is `ThatMuch`.
    """

    ENTERS = "enters"
    LEAVES = "leaves"
    #: The card is defeated, destroyed, eliminated or sacrificed.
    DIES = "dies"
    #: By damage alone.
    DEFEATED = "defeated"
    #: The second party is the entity or creature that its damage defeated.
    DEFEATS = "defeats"
    SACRIFICED = "sacrificed"
    #: The second party is the attack's target.
    ATTACKS = "attacks"
    #: The second party is the attacker, here and in the next.
    ATTACKED = "attacked"
    DEFENDS = "defends"
    #: The second party is the card that dealt the damage. Has an amount.
    DAMAGED = "damaged"
    #: The second party is the card or player that took the damage. Has an amount.
    DEALS_DAMAGE = "deals damage"
    #: A card loses damage, or a player has life restored. With an amount.
    HEALED = "healed"
    #: The subject is a player, whose life or stamina rose or fell for any cause. With an amount.
    GAINS_LIFE = "gains life"
    LOSES_LIFE = "loses life"
    #: The subject is the card, and `whose` picks the player. A drawn card is hidden, so a trigger
    #: cannot ask what it is.
    DRAWN = "drawn"
    DISCARDED = "discarded"
    PLAYED = "played"
    #: A card is put into a graveyard from anywhere.
    BURIED = "buried"
    #: The second party is the card whose text aims at it.
    TARGETED = "targeted"
    EXHAUSTED = "exhausted"
    READIED = "readied"
    #: The subject is the player whose turn it is. In Battlegrounds a turn starts in its upkeep.
    TURN_STARTS = "turn starts"
    BATTLE_STARTS = "battle starts"
    TURN_ENDS = "turn ends"


class Count(ProgramNode, frozen=True):
    """The number of these cards or players. A selector here has the pick ALL."""

    of: Who


class StatValue(ProgramNode, frozen=True):
    """A stat of these cards. A card that has left play has the stat that it last had."""

    of: Who
    stat: Stat
    over_several: Literal["sum", "max", "min"] = "sum"


class Total(ProgramNode, frozen=True):
    """The sum of one total of these players, such as "life", "stamina" or "max_mana"."""

    of: Who
    resource: str


class Counters(ProgramNode, frozen=True):
    of: Who
    name: str


class ThatMuch(ProgramNode, frozen=True):
    """What the trigger gave, or else how much the last effect did.

    `Damage`, `Heal`, `Gain` and `Lose` set it to their sum over all whom they reached. `Draw`,
    `Discard`, `Sacrifice`, `Destroy` and `MoveCards` set it to their number of cards.
    """


class TimesThisTurn(ProgramNode, frozen=True):
    """How often something has happened in this turn: PLAYED, ATTACKS, DAMAGED or GAINS_LIFE.

    PLAYED counts cards of `subject`, a selector of the pick ALL, and never the card that asks.
    For the others `subject` is players: whose cards attacked, who were damaged, or who gained.
    """

    of: Occurrence
    subject: Who


class Arithmetic(ProgramNode, frozen=True):
    """A calculation whose result is never below 0. "/" rounds down, and "/up" rounds up."""

    operator: Literal["+", "-", "*", "/", "/up", "min", "max"]
    left: "Amount"
    right: "Amount"


class Between(ProgramNode, frozen=True):
    """A random number, both ends included."""

    least: int
    most: int


class FreeRoom(ProgramNode, frozen=True):
    """The number of creatures that your side still has room for."""


class RoundNumber(ProgramNode, frozen=True):
    """MYTH's round, from 1 to 4."""


Amount: TypeAlias = (
    int
    | Count
    | StatValue
    | Total
    | Counters
    | ThatMuch
    | TimesThisTurn
    | Arithmetic
    | Between
    | FreeRoom
    | RoundNumber
)


class Compare(ProgramNode, frozen=True):
    """A comparison of two amounts. "If you have a Beast" is a `Count` of 1 or more."""

    left: Amount
    comparison: Comparison
    right: Amount


class Is(ProgramNode, frozen=True):
    """True if `who` is not empty and each matches the types, `whose` and filters of `like`."""

    who: Who
    like: Selector


class Dead(ProgramNode, frozen=True):
    """True if one of them has died or is about to, as in "if that kills it"."""

    who: Who


class Did(ProgramNode, frozen=True):
    """True if the last `May` was accepted or the last other effect did something: "if you do"."""


class Chance(ProgramNode, frozen=True):
    percent: int


class TurnOf(ProgramNode, frozen=True):
    who: Who


class Unless(ProgramNode, frozen=True):
    condition: "Condition"


class And(ProgramNode, frozen=True):
    conditions: "tuple[Condition, ...]"


class Or(ProgramNode, frozen=True):
    conditions: "tuple[Condition, ...]"


Condition: TypeAlias = Compare | Is | Dead | Did | Chance | TurnOf | Unless | And | Or
