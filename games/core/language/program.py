"""The parts of a program that say what a card does: effects, static rules and abilities."""

from enum import StrEnum
from typing import Literal, TypeAlias

from games.core.language.phrases import (
    Amount,
    Condition,
    Location,
    Occurrence,
    ProgramNode,
    Ref,
    Selector,
    Stat,
    Who,
)

Effects: TypeAlias = "tuple[Effect, ...]"


class Duration(StrEnum):
    FOR_GOOD = "for good"
    THIS_TURN = "this turn"
    #: From now until your next turn starts.
    UNTIL_YOUR_TURN = "until your turn"
    #: During the next turn of the affected card's controller, or of the affected player, and not
    #: before. For a `Lasting` rule: during the turn after this one.
    THEIR_NEXT_TURN = "their next turn"
    #: For as long as the card that has the ability stays in play.
    WHILE_IN_PLAY = "while in play"


class Restriction(StrEnum):
    """Something that a card or a player must do, cannot do, or is protected from."""

    CANT_ATTACK = "cant_attack"
    CANT_ATTACK_PLAYERS = "cant_attack_players"
    CANT_BE_ATTACKED = "cant_be_attacked"
    #: In Mythrel, the card does not strike back.
    CANT_DEFEND = "cant_defend"
    #: The card's target cannot defend.
    CANT_BE_DEFENDED = "cant_be_defended"
    MUST_ATTACK = "must_attack"
    #: The card does not ready in its controller's upkeep.
    CANT_READY = "cant_ready"
    #: The card's activated abilities cannot be used, except attacks.
    CANT_ACTIVATE = "cant_activate"
    ENTERS_EXHAUSTED = "enters_exhausted"
    #: Cannot be targeted by any card, by an opponent's card, or by a spell or an effect card.
    #: Attacks are still allowed. These three apply to players too.
    NO_TARGET = "no_target"
    NO_ENEMY_TARGET = "no_enemy_target"
    NO_SPELL_TARGET = "no_spell_target"
    #: `Destroy` does nothing to the card. Damage still defeats it.
    CANT_BE_DESTROYED = "cant_be_destroyed"
    # The rest are for players.
    CANT_GAIN_LIFE = "cant_gain_life"
    CANT_DRAW = "cant_draw"
    CANT_PLAY = "cant_play"
    CANT_LOSE = "cant_lose"
    HAND_REVEALED = "hand_revealed"
    #: Damage to this player and to their cards cannot be prevented.
    NO_PREVENTION = "no_prevention"
    #: The player's cards trigger twice on their own death, or on their own arrival.
    DEATHS_TWICE = "deaths_twice"
    ARRIVALS_TWICE = "arrivals_twice"


class Add(ProgramNode, frozen=True):
    """Adds to a stat, or subtracts if `sign` is -1. COST is for cards in or going to a hand."""

    stat: Stat
    amount: Amount
    sign: Literal[1, -1] = 1


class Set(ProgramNode, frozen=True):
    stat: Stat
    amount: Amount


class GiveKeyword(ProgramNode, frozen=True):
    """Gives or takes a lower-case keyword. MYTH's "becomes a hybrid" is the keyword "hybrid"."""

    keyword: str
    lost: bool = False


class Restrict(ProgramNode, frozen=True):
    limit: Restriction


class GiveAbility(ProgramNode, frozen=True):
    """Gives an ability, in which THIS and YOU are the card that gets it and its controller."""

    ability: "Triggered"


Change: TypeAlias = Add | Set | GiveKeyword | Restrict | GiveAbility


class TokenSpec(ProgramNode, frozen=True):
    """A description of a creature or an entity that is not printed on any card."""

    #: In the singular, as printed. Blank if the text gives none; a transformed card keeps its own.
    name: str
    attack: int
    defense: int
    #: In lower case.
    keywords: tuple[str, ...] = ()
    #: The words of its name that are known species or classes, normalized.
    kinds: tuple[str, ...] = ()


class CardNamed(ProgramNode, frozen=True):
    """A card that the hall knows, by its exact name."""

    name: str


class CopyOf(ProgramNode, frozen=True):
    """A copy of each card. A copy of a card in play has the original's lasting changes too."""

    who: Who


Blueprint: TypeAlias = TokenSpec | CardNamed | CopyOf


class Choose(ProgramNode, frozen=True):
    """Only picks, so that later effects can refer to what was picked."""

    who: Who


class Damage(ProgramNode, frozen=True):
    to: Who
    amount: Amount
    #: Battlegrounds' lightning, fire, chaos or nature.
    kind: str = ""
    #: Each of these cards deals the damage.
    dealer: Who = Ref.THIS
    #: Split damage goes a point at a time to one of `to`, which is then a selector with the pick
    #: ALL. Chosen points reach at most `most_targets`, unless that is 0.
    split: Literal["", "random", "chosen"] = ""
    most_targets: int = 0


class Fight(ProgramNode, frozen=True):
    """Two cards deal damage equal to their attack to each other."""

    first: Who
    second: Who


class Heal(ProgramNode, frozen=True):
    """Takes damage off a card, or gives a player life back, up to the starting life."""

    who: Who
    #: None means all of the damage.
    amount: Amount | None


class Gain(ProgramNode, frozen=True):
    """Adds to one of a player's totals.

    Mythrel has "life"; "mana", for this turn; "max_mana", which is empty until it refills; and
    "lasting_mana", which is both.
    """

    who: Who
    resource: str
    amount: Amount


class Lose(ProgramNode, frozen=True):
    who: Who
    resource: str
    amount: Amount


class SetTotal(ProgramNode, frozen=True):
    who: Who
    resource: str
    amount: Amount


class Pay(ProgramNode, frozen=True):
    """Pays all of the amounts or, if the player cannot, none of them."""

    who: Who
    amounts: tuple[tuple[str, int], ...]


class Draw(ProgramNode, frozen=True):
    who: Who
    amount: Amount


class Discard(ProgramNode, frozen=True):
    """Discards cards from hands. "Each player discards" is `per_player`, with the chooser EACH."""

    cards: Who


class Sacrifice(ProgramNode, frozen=True):
    """Sacrifices cards in play, picked as for `Discard`. "Sacrifice a creature" is CHOSEN."""

    cards: Who


class Destroy(ProgramNode, frozen=True):
    cards: Who


class MoveCards(ProgramNode, frozen=True):
    """Returns, mills, annihilates, or finds by a search. A deck that was searched is shuffled."""

    cards: Who
    to: Literal[Location.PLAY, Location.HAND, Location.DECK, Location.GRAVEYARD, Location.EXILE]
    #: Whose side, hand or deck it goes to. None is each card's owner's.
    whose: Who | None = None
    #: For a deck. The ability's controller orders several, unless the order is random.
    position: Literal["shuffled", "top", "bottom"] = "shuffled"
    random_order: bool = False
    #: The cards are shown to everyone as they move.
    revealed: bool = False
    exhausted: bool = False


class Look(ProgramNode, frozen=True):
    """Shows these cards to you or, if they are `revealed`, to everyone."""

    cards: Who
    revealed: bool = False


class RevealUntil(ProgramNode, frozen=True):
    """Reveals your top cards until one fits, which is THAT_CARD. The others are THE_REST."""

    like: Selector


class Scry(ProgramNode, frozen=True):
    """Lets you look at your top cards, put any on the bottom, and reorder the rest."""

    amount: Amount


class ShuffleDeck(ProgramNode, frozen=True):
    """Shuffles these players' decks."""

    who: Who


class Modify(ProgramNode, frozen=True):
    """Changes the cards or players that `who` means now. A player takes only `Restrict`.

    Every amount is computed before any change is made, so two `Set`s can swap two stats.
    """

    who: Who
    changes: tuple[Change, ...]
    duration: Duration = Duration.FOR_GOOD


class Exchange(ProgramNode, frozen=True):
    """Swaps one stat between two cards."""

    first: Who
    second: Who
    stat: Stat


class PutCounters(ProgramNode, frozen=True):
    """Adds counters. A name such as "+1/+1" changes the card's stats; others are only counted."""

    who: Who
    name: str
    amount: Amount = 1


class RemoveCounters(ProgramNode, frozen=True):
    who: Who
    name: str
    amount: Amount = 1


class Silence(ProgramNode, frozen=True):
    """Removes a card's text, its keywords, its lasting changes, and any poison or frost."""

    cards: Who


class Create(ProgramNode, frozen=True):
    """Creates `count` cards for each player of `whose`. A token can only be created in play."""

    what: Blueprint
    count: Amount = 1
    to: Literal[Location.PLAY, Location.HAND, Location.DECK] = Location.PLAY
    whose: Who = Ref.YOU
    exhausted: bool = False


class Transform(ProgramNode, frozen=True):
    """Turns cards into a fresh copy of something else, until they leave play."""

    cards: Who
    into: Blueprint


class TakeControl(ProgramNode, frozen=True):
    cards: Who
    by: Who = Ref.YOU
    #: FOR_GOOD, THIS_TURN or WHILE_IN_PLAY.
    duration: Duration = Duration.FOR_GOOD


class Shield(ProgramNode, frozen=True):
    """Prevents the next `amount` damage to each of them in this turn."""

    who: Who
    amount: Amount


class Win(ProgramNode, frozen=True):
    """The ability's controller wins the game."""


class LoseGame(ProgramNode, frozen=True):
    who: Who


class GameVerb(ProgramNode, frozen=True):
    """One of a game's own verbs, which that game carries out.

    Mythrel: "freeze" and "poison". Battlegrounds: "exhaust", "ready" and "revive"; "cancel attack"
    and "cancel response", whose `who` is YOU. MYTH, for leaders alone and with `who` YOU:
    "sacrifice", "double" and "swap".
    """

    verb: str
    who: Who = Ref.YOU


class If(ProgramNode, frozen=True):
    """A conditional. For "instead", a `Choose` comes first and both branches refer to its pick."""

    condition: Condition
    then: Effects
    otherwise: Effects = ()


class May(ProgramNode, frozen=True):
    """One player decides, and is not asked if the first effect plainly cannot be done.

    "X unless that player pays" is a `May` to pay, and then X under `Unless(Did())`.
    """

    effects: Effects
    who: Who = Ref.YOU


class ChooseMode(ProgramNode, frozen=True):
    """Does one mode, or `count` different ones. With `at_random`, chance picks them."""

    modes: "tuple[Effects, ...]"
    count: int = 1
    at_random: bool = False


class ForEach(ProgramNode, frozen=True):
    """Runs once for each, as THAT, THAT_CARD or THAT_PLAYER. No TARGET is picked inside."""

    who: Who
    effects: Effects


class Repeat(ProgramNode, frozen=True):
    """Repeats `times` times or, if that is None, until a card is dying or nothing happens."""

    effects: Effects
    times: Amount | None


class Lasting(ProgramNode, frozen=True):
    """Sets up a rule that needs no card in play. It remembers THIS, THAT and the like as they are.

    With `once` it ends when it has worked, as in "the next spell" or "at the next end of turn".
    It picks no TARGET of its own outside a trigger's effects: a `Choose` before it does.
    """

    rule: "CostRule | Prevention | Triggered"
    duration: Duration
    once: bool = False


Effect: TypeAlias = (
    Choose
    | Damage
    | Fight
    | Heal
    | Gain
    | Lose
    | SetTotal
    | Pay
    | Draw
    | Discard
    | Sacrifice
    | Destroy
    | MoveCards
    | Look
    | RevealUntil
    | Scry
    | ShuffleDeck
    | Modify
    | Exchange
    | PutCounters
    | RemoveCounters
    | Silence
    | Create
    | Transform
    | TakeControl
    | Shield
    | Win
    | LoseGame
    | GameVerb
    | If
    | May
    | ChooseMode
    | ForEach
    | Repeat
    | Lasting
)


class Keywords(ProgramNode, frozen=True):
    """The card's own keywords, in lower case."""

    keywords: tuple[str, ...]


class OnPlay(ProgramNode, frozen=True):
    """What a spell, equipment or an effect card does, and what a MYTH card does as it is placed.

    A card has one at most. "On summon" is a `Triggered` ability.
    """

    effects: Effects


class Trigger(ProgramNode, frozen=True):
    """An event to wait for. Its selectors have the pick ALL, and their place is ignored."""

    on: Occurrence
    subject: Who
    other_party: Who | None = None
    #: For DAMAGED and DEALS_DAMAGE: only the damage of an attack or a defence.
    in_combat: bool = False


class Triggered(ProgramNode, frozen=True):
    """A trigger's ability. It works in play, and as its card leaves, is played or discarded."""

    #: Any one of these fires the ability.
    triggers: tuple[Trigger, ...]
    effects: Effects
    #: "The first time each turn".
    once_a_turn: bool = False


class Aura(ProgramNode, frozen=True):
    """Holds while the card is in play and the condition is true. It gives no ability.

    Nobody is asked anything for an aura, a `CostRule`, a `Prevention` or a condition on playing or
    using. So they pick nothing and leave nothing to chance, and they may count a hand but never
    ask what it or a deck holds.
    """

    who: Who
    changes: tuple[Change, ...]
    condition: Condition | None = None


class CostRule(ProgramNode, frozen=True):
    """Changes what cards cost to play: mana in Mythrel, and gold or honor in Battlegrounds."""

    #: THIS, which works from the hand; or a selector of the pick ALL, whose place is not looked at.
    cards: Who
    change: Add | Set
    condition: Condition | None = None
    #: Only the first such card that its player plays in a turn.
    first_each_turn: bool = False
    #: The rule never lowers a cost below this.
    least: int = 0
    #: In Battlegrounds, the one resource that it changes. Blank is gold, or honor for an effect.
    resource: str = ""


class Prevention(ProgramNode, frozen=True):
    """Prevents damage to `to` by `by`. None for either means anything."""

    to: Who | None = None
    by: Who | None = None
    #: True means only combat damage, and False only other damage.
    combat: bool | None = None
    #: How much of each hit is prevented. None means all.
    amount: int | None = None
    condition: Condition | None = None


class AbilityCost(ProgramNode, frozen=True):
    #: Each resource, with its amount.
    amounts: tuple[tuple[str, int], ...] = ()
    #: Exhaust the card itself, or its wielder.
    exhaust: bool = False
    #: Sacrifice the card itself.
    sacrifice: bool = False
    #: Any of `Sacrifice`, `Discard`, `MoveCards`, `RemoveCounters` and the verb "exhaust", each of
    #: which must be possible in full. They set THAT or THAT_CARD, as effects do.
    effects: Effects = ()


class Timing(ProgramNode, frozen=True):
    #: The game's phases. Empty is any.
    phases: tuple[str, ...] = ()
    #: PLAYERS, YOU or OPPONENTS.
    turn_of: Ref = Ref.PLAYERS


class Activated(ProgramNode, frozen=True):
    """An ability with a cost. On an entity or an armament, one that damages others is an attack."""

    cost: AbilityCost
    effects: Effects
    timing: Timing = Timing()
    once_a_turn: bool = False
    condition: Condition | None = None


class PlayRule(ProgramNode, frozen=True):
    """When a card may be played, and at what extra cost. A card has one at most."""

    #: An effect card's only times, or the further times at which another card may be deployed.
    timing: Timing | None = None
    condition: Condition | None = None
    #: The same kinds of effect as in an `AbilityCost`.
    extra_cost: Effects = ()


class Upkeep(ProgramNode, frozen=True):
    """A cost to pay in each of the controller's upkeeps, or the card is eliminated. One at most."""

    amounts: tuple[tuple[str, int], ...]


class NoHandLimit(ProgramNode, frozen=True):
    """Does nothing, since these games have no hand limit anyway."""


Ability: TypeAlias = (
    Keywords
    | OnPlay
    | Triggered
    | Aura
    | CostRule
    | Prevention
    | Activated
    | PlayRule
    | Upkeep
    | NoHandLimit
)

#: In printed order.
Program: TypeAlias = tuple[Ability, ...]
