"""The state of one attempt to build one sentence."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.core.language.phrases import (
    PLAYER,
    Amount,
    Both,
    Controller,
    Location,
    Not,
    OfType,
    Owner,
    Ref,
    Selector,
    Who,
)
from games.core.language.program import Ability, Duration, Effect, Effects, Trigger
from games.core.language.text.memory import Measure, Memory, Thing
from games.core.language.text.nodes import remembered_as, takes_several
from games.core.language.text.sentences import Sentence
from games.core.language.text.unread import NotUnderstood, UnreadCause, impossible, unclear

T = TypeVar("T")
FormulaKind = Literal["for each", "where", "equal to"]

_PLAYERS = frozenset([PLAYER])


class Draft(Struct, frozen=True):
    """A card, as far as it has been read."""

    abilities: tuple[Ability, ...] = ()
    #: The ability that a further sentence would go on with, and what that ability remembers.
    open: int | None = None
    memory: Memory = Memory()
    #: How many of its effects came from the last sentence.
    last_effects: int = 0
    #: It is open only to a sentence that cannot stand alone.
    barely_open: bool = False
    #: The last ability opened with a manual sentence.
    under_manual: bool = False
    #: The last sentence was manual.
    after_manual: bool = False


class Formula(NamedTuple):
    """The end of a clause that says what its numbers are."""

    kind: FormulaKind
    amount: Callable[[], Amount]


class Scope:
    # What is being built.
    #: A standing rule, such as an aura, which picks and remembers nothing.
    standing = False
    #: An amount or a condition, whose selectors set nothing.
    counting = False
    #: A clause whose targets must be chosen before it. They are gathered in `hoisted`.
    hoisting = False
    #: The inside of a loop, where no target can be chosen.
    looping = False
    #: The first clause that a player may decline, which alone can be a payment.
    optional = False
    #: A clause after "and".
    follows_and = False
    #: What follows the verb "return".
    returning = False
    #: A cost.
    paying = False
    #: The cards whose cost a rule changes.
    pricing = False
    #: Several new cards, whose name is therefore in the plural.
    making_several = False
    #: What a card is transformed into.
    transforming = False
    #: The ability's effects before this sentence, and how many of them the last sentence gave.
    so_far: Effects = ()
    last_effects = 0
    #: The effect that "instead" replaces.
    replaced: Effect | None = None
    formula: Formula | None = None
    #: For a change that names no duration of its own.
    duration = Duration.FOR_GOOD
    #: Who carries out a player's verb.
    actor: Who = Ref.YOU
    #: In an amount: whom the effect is done to, and who deals it.
    each: Thing | None = None
    dealing: Who | None = None
    #: "Its" could mean an earlier card as well as `each`.
    its_is_unclear = False

    # What the sentence has said so far.
    subject: Who | None = None
    #: The subject's verb had no "s", so a later one without it has the same subject.
    subject_is_plural = False
    subject_is_changed = False
    dealer_is_named = False
    dealer: Who | None = None
    last_mode: Effects = ()
    #: The cards that a condition counted.
    counted: Selector | None = None
    #: "Any creature damaged by this one" is a trigger.
    implied_trigger: Trigger | None = None
    #: It describes a state, as "has" and "can't" do, and so can be a standing rule.
    stative = False
    formula_used = False
    #: It speaks of something that only an earlier "if" or "may" has set.
    leans_on_branch = False
    #: How many selectors it has remembered.
    picks = 0

    def __init__(
        self, sentence: Sentence, draft: Draft, continuing: bool, choices: tuple[int, ...]
    ) -> None:
        self.sentence = sentence
        self.words, self.card_type = sentence.context.words, sentence.context.card_type
        self.draft = draft
        #: The sentence is read as more of the open ability.
        self.continuing = continuing
        self.memory = draft.memory if continuing else Memory(after_manual=draft.memory.after_manual)
        #: The memory as it was after the last of `hoisted`, and as the clause began.
        self.after_hoisting = self.before_clause = self.memory
        self.hoisted: list[Effect] = []
        #: The references that pronouns have meant.
        self.recalled: set[Who] = set()
        self._choices = choices
        self._chosen: tuple[int, ...] = ()
        #: The other ways in which `choose` could have gone.
        self.untried: list[tuple[int, ...]] = []

    def choose(self, options: Sequence[T]) -> T:
        """One of several meanings. The sentence is built again with each of the others."""
        if len(options) == 1:
            return options[0]
        if len(self._chosen) < len(self._choices):
            index = self._choices[len(self._chosen)]
        else:
            index = 0
            self.untried += [(*self._chosen, other) for other in range(1, len(options))]
        self._chosen += (index,)
        return options[index]

    def within(self, build: Callable[[], T], **settings: Any) -> T:
        """Builds a part of the sentence with some attributes set for that part alone."""
        before = {name: getattr(self, name) for name in settings}
        self.__dict__.update(settings)
        built = build()
        self.__dict__.update(before)
        return built

    def note(self, **changes: Any) -> None:
        self.memory = replace(self.memory, **changes)

    def take_actor(self) -> Who:
        """Who acts. A selector is given once, and then "that player", so it is picked once."""
        actor, self.actor = self.actor, remembered_as(self.actor)
        return actor

    @property
    def is_spell(self) -> bool:
        return self.card_type in self.words.spells

    @property
    def itself(self) -> Ref:
        """This card or, for an armament, its wielder."""
        return Ref.WIELDER if self.card_type == self.words.wielded else Ref.THIS

    def nothing_before(self, word: str) -> NotUnderstood:
        if self.memory.after_manual:
            return NotUnderstood(f'"{word}" speaks of a manual sentence.', UnreadCause.DEPENDS)
        return unclear(f'It is not clear what "{word}" speaks of.')

    def thing(self, who: Who) -> Thing:
        if isinstance(who, Selector):
            words = self.words
            any_card = words.permanents if who.place is Location.PLAY else words.types[:-1]
            several = takes_several(who)
            types = frozenset(who.types or any_card)
            if who.filters:
                types -= {kind for kind in types if Not(OfType(kind)) in who.filters}
            return Thing(types, who.place, several, who.whose)
        if isinstance(who, Both):
            parts = [self.thing(part) for part in who.parts]
            types = frozenset[str]().union(*(part.types for part in parts))
            places = [part.place for part in parts if part.place is not Location.PLAY]
            return Thing(types, places[0] if places else Location.PLAY, several=True)
        if isinstance(who, Controller | Owner):
            return Thing(_PLAYERS, several=self.thing(who.of).several)
        return self._referred_to(who)

    def _referred_to(self, ref: Ref) -> Thing:
        memory, found = self.memory, None
        match ref:
            case Ref.THIS:
                return Thing(frozenset([self.card_type]), memory.own_place, whose=Ref.YOU)
            case Ref.WIELDER:
                return Thing(frozenset([self.words.creature]), whose=Ref.YOU)
            case Ref.THAT | Ref.THAT_CARD:
                found = memory.that if ref is Ref.THAT else memory.that_card
            case Ref.OTHER_PARTY:
                found = memory.other_party
            case Ref.EACH:
                found = self.each and replace(self.each, several=False)
            case Ref.DEALER:
                found = Thing(frozenset(self.words.bodies))
            case Ref.THE_REST:
                found = Thing(frozenset(self.words.types[:-1]), Location.LOOKED_AT, several=True)
            case Ref.TAKEN:
                found = Thing(frozenset(self.words.permanents), Location.EXILE)
            case _:
                return Thing(_PLAYERS, several=self.words.are_several(ref))
        if found is None:
            raise self.nothing_before(ref)
        return found

    def each_of(self, who: Who) -> Who:
        """How an effect's amount speaks of whichever of them it is being done to."""
        picked = isinstance(who, Selector | Both) or self.thing(who).several
        return Ref.EACH if picked else who

    def need(self, who: Who, types: Collection[str], deed: str, *, in_play: bool = True) -> None:
        """Refuses a deed that makes no sense for something that `who` may be."""
        thing = self.thing(who)
        if not thing.types.issubset(types):
            odd = min(thing.types.difference(types))
            article = "An" if odd[0] in "aeiou" else "A"
            raise impossible(f"{article} {odd} cannot {deed}.")
        if in_play and thing.place is not Location.PLAY:
            raise impossible(f"A card that is not in play cannot {deed}.")

    def remember(self, who: Selector | Both) -> None:
        ref, thing = remembered_as(who), self.thing(who)
        assert isinstance(ref, Ref)
        self.picks += 1
        if isinstance(who, Both):
            thing = replace(thing, types=thing.types - _PLAYERS)
        self.memory = self.memory.holding(ref, thing)
        if isinstance(who, Selector) and who.ladder:
            self.memory = self.memory.holding(Ref.THAT_PLAYER, Thing(_PLAYERS, origin="implied"))
        elif self._names_an_opponent(who):
            self.note(player=Thing(_PLAYERS, who=Controller(Ref.THAT)))
        if ref is not Ref.THAT_PLAYER:
            self.note(focus=(ref,))

    def _names_an_opponent(self, who: Selector | Both) -> bool:
        """After "target entity an opponent controls", that opponent is "that player"."""
        if self.memory.player or "opponent" not in self.sentence.keys or isinstance(who, Both):
            return False
        return (who.whose, who.place) == (Ref.OPPONENTS, Location.PLAY) and not takes_several(who)

    def made(self, thing: Thing) -> None:
        """An effect has put these cards into play, or drawn or made them elsewhere."""
        ref = Ref.THAT if thing.place is Location.PLAY else Ref.THAT_CARD
        self.memory = self.memory.holding(ref, thing)
        self.mention(ref)

    def mention(self, ref: Ref) -> None:
        if ref not in self.memory.focus:
            self.note(focus=(*self.memory.focus, ref))

    def moved(self, who: Who, place: Location) -> None:
        ref = remembered_as(who)
        if ref is Ref.THIS:
            self.note(own_place=place)
        elif ref is Ref.THAT and self.memory.that:
            self.note(that=replace(self.memory.that, place=place))
        elif ref is Ref.THAT_CARD and self.memory.that_card:
            self.note(that_card=replace(self.memory.that_card, place=place))

    def doubt_after(self, first: Who, second: Who) -> None:
        """After an effect with two parties, "it" could be either."""
        if isinstance(second, Selector) and remembered_as(first) is remembered_as(second):
            self.memory = self.memory.forgetting(frozenset([Ref.THAT]))

    def did_amount(self, of: Measure) -> None:
        """After a trigger's amount and an effect's, "that much" could be either."""
        self.note(amount="both" if self.memory.amount in ("trigger", "both") else of)

    def did_cards(self, who: Who) -> None:
        self.did_amount("creatures" if self.thing(who).types == {self.words.creature} else "cards")
