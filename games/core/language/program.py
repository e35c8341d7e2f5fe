"""What a card's text can say: its effects, its standing rules and its abilities."""

from enum import StrEnum
from typing import Literal, TypeAlias

from games.core.language.phrases import (
    Amount,
    Condition,
    Location,
    Node,
    Occurrence,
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


class Limit(StrEnum):
    """What a card or a player must do, cannot do, or is spared."""

    CANT_ATTACK = "cant_attack"
    CANT_ATTACK_PLAYERS = "cant_attack_players"
    CANT_BE_ATTACKED = "cant_be_attacked"
    #: In Mythrel it does not strike back.
    CANT_DEFEND = "cant_defend"
    #: What it attacks cannot defend.
    CANT_BE_DEFENDED = "cant_be_defended"
    MUST_ATTACK = "must_attack"
    #: It does not ready in its controller's upkeep.
    CANT_READY = "cant_ready"
    #: Its abilities that have a cost cannot be used, attacks apart.
    CANT_ACTIVATE = "cant_activate"
    ENTERS_EXHAUSTED = "enters_exhausted"
    #: No card's text may target it; no opponent's may; no spell or effect card may. Attacks may.
    #: These three hold for players too.
    NO_TARGET = "no_target"
    NO_ENEMY_TARGET = "no_enemy_target"
    NO_SPELL_TARGET = "no_spell_target"
    #: `Destroy` does nothing to it. Damage still defeats it.
    CANT_BE_DESTROYED = "cant_be_destroyed"
    # The rest are for players.
    CANT_GAIN_LIFE = "cant_gain_life"
    CANT_DRAW = "cant_draw"
    CANT_PLAY = "cant_play"
    CANT_LOSE = "cant_lose"
    HAND_REVEALED = "hand_revealed"
    #: Damage to this player and to their cards cannot be prevented.
    NO_PREVENTION = "no_prevention"
    #: Each of their cards' abilities that its own death, or its own arrival, triggers works twice.
    DEATHS_TWICE = "deaths_twice"
    ARRIVALS_TWICE = "arrivals_twice"


class Add(Node, frozen=True):
    """With `sign` -1 it takes away. COST is for cards in a hand, or on their way to one."""

    stat: Stat
    amount: Amount
    sign: Literal[1, -1] = 1


class Set(Node, frozen=True):
    stat: Stat
    amount: Amount


class GiveKeyword(Node, frozen=True):
    """In lower case. MYTH's "becomes a hybrid" is the keyword "hybrid"."""

    keyword: str
    lost: bool = False


class Restrict(Node, frozen=True):
    limit: Limit


class GiveAbility(Node, frozen=True):
    """In the ability, THIS and YOU are the card that gets it and that card's controller."""

    ability: "Triggered"


Change: TypeAlias = Add | Set | GiveKeyword | Restrict | GiveAbility


class Token(Node, frozen=True):
    """A creature or entity that is on no card."""

    #: In the singular, as printed. Blank if the text gives none; a transformed card keeps its own.
    name: str
    attack: int
    defense: int
    #: In lower case.
    keywords: tuple[str, ...] = ()
    #: Folded. Those words of its name that are known species or classes.
    kinds: tuple[str, ...] = ()


class CardNamed(Node, frozen=True):
    """A card that the hall knows, by its exact name."""

    name: str


class CopyOf(Node, frozen=True):
    """A copy of each. It has the printed card, and in play the original's lasting changes too."""

    who: Who


Blueprint: TypeAlias = Token | CardNamed | CopyOf


class Choose(Node, frozen=True):
    """Does nothing but pick, so that later effects can speak of what was picked."""

    who: Who


class Damage(Node, frozen=True):
    to: Who
    amount: Amount
    #: Battlegrounds' lightning, fire, chaos or nature.
    kind: str = ""
    #: Each of them deals it.
    dealer: Who = Ref.THIS
    #: A point at a time, each to one of `to`, which is then a selector of the pick ALL. Chosen
    #: points reach at most `most_targets`, unless that is 0.
    split: Literal["", "random", "chosen"] = ""
    most_targets: int = 0


class Fight(Node, frozen=True):
    """Each deals its attack to the other."""

    first: Who
    second: Who


class Heal(Node, frozen=True):
    """Takes damage off a card, or gives a player life back, up to the starting life."""

    who: Who
    #: None is all of it.
    amount: Amount | None


class Gain(Node, frozen=True):
    """The resource is a total of the game's.

    Mythrel has "life"; "mana", for this turn; "max_mana", empty until it refills; and
    "lasting_mana", which is both.
    """

    who: Who
    resource: str
    amount: Amount


class Lose(Node, frozen=True):
    who: Who
    resource: str
    amount: Amount


class SetTotal(Node, frozen=True):
    who: Who
    resource: str
    amount: Amount


class Pay(Node, frozen=True):
    """All of it or, if the player cannot, none."""

    who: Who
    amounts: tuple[tuple[str, int], ...]


class Draw(Node, frozen=True):
    who: Who
    amount: Amount


class Discard(Node, frozen=True):
    """`cards` are in hands. "Each player discards" is `per_player`, with the chooser EACH."""

    cards: Who


class Sacrifice(Node, frozen=True):
    """`cards` are in play, and picked as for `Discard`. "Sacrifice a creature" is CHOSEN."""

    cards: Who


class Destroy(Node, frozen=True):
    cards: Who


class MoveCards(Node, frozen=True):
    """Returns, mills, annihilates, or finds by a search. A deck that was searched is shuffled."""

    cards: Who
    to: Literal[Location.PLAY, Location.HAND, Location.DECK, Location.GRAVEYARD, Location.EXILE]
    #: Whose side, hand or deck it goes to. None is each card's owner's.
    whose: Who | None = None
    #: For a deck. The ability's controller orders several, unless the order is random.
    position: Literal["shuffled", "top", "bottom"] = "shuffled"
    random_order: bool = False
    #: Everyone sees it on its way.
    revealed: bool = False
    exhausted: bool = False


class Look(Node, frozen=True):
    """You see these cards or, if they are `revealed`, everyone does."""

    cards: Who
    revealed: bool = False


class RevealUntil(Node, frozen=True):
    """Reveals from the top of your deck until a card fits. It is THAT_CARD; the others THE_REST."""

    like: Selector


class Scry(Node, frozen=True):
    """You look at your top cards, and put any on the bottom and the rest back in any order."""

    amount: Amount


class Shuffle(Node, frozen=True):
    """These players' decks."""

    who: Who


class Modify(Node, frozen=True):
    """Every amount is worked out before any change is made, so two `Set`s can swap two numbers.

    It reaches what `who` is now. A player takes only `Restrict`, and any other change passes by.
    """

    who: Who
    changes: tuple[Change, ...]
    duration: Duration = Duration.FOR_GOOD


class Exchange(Node, frozen=True):
    """Two cards swap one of their numbers."""

    first: Who
    second: Who
    stat: Stat


class PutCounters(Node, frozen=True):
    """A name such as "+1/+1" changes the card's numbers. Any other is only counted."""

    who: Who
    name: str
    amount: Amount = 1


class RemoveCounters(Node, frozen=True):
    who: Who
    name: str
    amount: Amount = 1


class Silence(Node, frozen=True):
    """It loses its text, its keywords, its lasting changes, and any poison or frost."""

    cards: Who


class Create(Node, frozen=True):
    """Makes `count` of it for each of `whose`. A `Token` can only be made in play."""

    what: Blueprint
    count: Amount = 1
    to: Literal[Location.PLAY, Location.HAND, Location.DECK] = Location.PLAY
    whose: Who = Ref.YOU
    exhausted: bool = False


class Transform(Node, frozen=True):
    """It starts afresh as something else, until it leaves play."""

    cards: Who
    into: Blueprint


class TakeControl(Node, frozen=True):
    cards: Who
    by: Who = Ref.YOU
    #: FOR_GOOD, THIS_TURN or WHILE_IN_PLAY.
    duration: Duration = Duration.FOR_GOOD


class Shield(Node, frozen=True):
    """Prevents the next so much damage to each of them in this turn."""

    who: Who
    amount: Amount


class Win(Node, frozen=True):
    """You do."""


class LoseGame(Node, frozen=True):
    who: Who


class GameVerb(Node, frozen=True):
    """One of a game's own verbs, which that game carries out.

    Mythrel: "freeze" and "poison". Battlegrounds: "exhaust", "ready" and "revive"; "cancel attack"
    and "cancel response", whose `who` is YOU. MYTH, for leaders alone and with `who` YOU:
    "sacrifice", "double" and "swap".
    """

    verb: str
    who: Who = Ref.YOU


class If(Node, frozen=True):
    """For "instead", a `Choose` comes first, and both branches speak of what it picked."""

    condition: Condition
    then: Effects
    otherwise: Effects = ()


class May(Node, frozen=True):
    """One player decides, and is not asked if the first effect plainly cannot be done.

    "X unless that player pays" is a `May` to pay, and then X under `Unless(Did())`.
    """

    effects: Effects
    who: Who = Ref.YOU


class ChooseMode(Node, frozen=True):
    """ "Choose one", or `count` different ones. With `at_random`, chance picks."""

    modes: "tuple[Effects, ...]"
    count: int = 1
    at_random: bool = False


class ForEach(Node, frozen=True):
    """Once for each of them, as THAT, THAT_CARD or THAT_PLAYER. No TARGET is picked inside."""

    who: Who
    effects: Effects


class Repeat(Node, frozen=True):
    """So many times; or else once, and again until a card in play is dying or nothing is done."""

    effects: Effects
    times: Amount | None


class Lasting(Node, frozen=True):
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
    | Shuffle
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


class Keywords(Node, frozen=True):
    """The card's own, in lower case."""

    keywords: tuple[str, ...]


class OnPlay(Node, frozen=True):
    """What a spell, equipment or an effect card does, and what a MYTH card does as it is placed.

    A card has one at most. "On summon" is a `Triggered` ability.
    """

    effects: Effects


class Trigger(Node, frozen=True):
    """Selectors here are of the pick ALL, and only say what fits. Their place is not looked at."""

    on: Occurrence
    subject: Who
    other_party: Who | None = None
    #: For DAMAGED and DEALS_DAMAGE: only the damage of an attack or a defence.
    in_combat: bool = False


class Triggered(Node, frozen=True):
    """It works in play, and also as its own card dies, leaves, or is played or discarded."""

    #: Any of them sets it off.
    triggers: tuple[Trigger, ...]
    effects: Effects
    #: "The first time each turn".
    once_a_turn: bool = False


class Aura(Node, frozen=True):
    """Holds while the card is in play and the condition is true. It gives no ability.

    Nobody is asked anything for an aura, a `CostRule`, a `Prevention` or a condition on playing or
    using. So they pick nothing and leave nothing to chance, and they may count a hand but never
    ask what it or a deck holds.
    """

    who: Who
    changes: tuple[Change, ...]
    condition: Condition | None = None


class CostRule(Node, frozen=True):
    """Changes what cards cost to play: mana in Mythrel, and gold or honor in Battlegrounds."""

    #: THIS, which works from the hand; or a selector of the pick ALL, whose place is not looked at.
    cards: Who
    change: Add | Set
    condition: Condition | None = None
    #: Only the first such card that its player plays in a turn.
    first_each_turn: bool = False
    #: It takes no cost below this.
    least: int = 0
    #: In Battlegrounds, the one resource that it changes. Blank is gold, or honor for an effect.
    resource: str = ""


class Prevention(Node, frozen=True):
    """Prevents damage to `to` by `by`, each of which is anything if it is None."""

    to: Who | None = None
    by: Who | None = None
    #: True is only the damage of attacks and defences, and False only all other.
    combat: bool | None = None
    #: So much of each hit. None is all.
    amount: int | None = None
    condition: Condition | None = None


class Cost(Node, frozen=True):
    #: Each resource, with how much of it.
    amounts: tuple[tuple[str, int], ...] = ()
    #: The card itself, or its wielder.
    exhaust: bool = False
    #: The card itself.
    sacrifice: bool = False
    #: Any of `Sacrifice`, `Discard`, `MoveCards`, `RemoveCounters` and the verb "exhaust", each of
    #: which must be possible in full. They set THAT or THAT_CARD, as effects do.
    effects: Effects = ()


class Timing(Node, frozen=True):
    #: The game's phases. Empty is any.
    phases: tuple[str, ...] = ()
    #: PLAYERS, YOU or OPPONENTS.
    turn_of: Ref = Ref.PLAYERS


class Activated(Node, frozen=True):
    """Battlegrounds has these. One of an entity or an armament that damages others is an attack."""

    cost: Cost
    effects: Effects
    timing: Timing = Timing()
    once_a_turn: bool = False
    condition: Condition | None = None


class PlayRule(Node, frozen=True):
    """When and at what further cost the card is played. A card has one at most."""

    #: An effect card's only times, or the further times at which another card may be deployed.
    timing: Timing | None = None
    condition: Condition | None = None
    #: As a `Cost`'s effects.
    extra_cost: Effects = ()


class Upkeep(Node, frozen=True):
    """Paid in each of its controller's upkeeps, or the card is eliminated. One at most."""

    amounts: tuple[tuple[str, int], ...]


class NoHandLimit(Node, frozen=True):
    """Says what holds in these games anyway."""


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
