"""The state of one attempt to build the meaning of one sentence."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Amount, Both, Location, Ref, Selector, Who
from games.core.language.program import Ability, Duration, Effect, Effects, Trigger
from games.core.language.text.antecedents import Antecedents, Measure, Referent
from games.core.language.text.nodes import remembered_as, takes_several
from games.core.language.text.sentences import Sentence
from games.core.language.text.unread import NotUnderstood, UnreadCause, impossible, unclear

T = TypeVar("T")
FormulaKind = Literal["for each", "where", "equal to"]

_PLAYERS = frozenset([PLAYER])


class CardDraft(Struct, frozen=True):
    """The abilities of a card that have been read so far."""

    abilities: tuple[Ability, ...] = ()
    #: The index of the ability that the next sentence may continue, and that ability's antecedents.
    open: int | None = None
    memory: Antecedents = Antecedents()
    #: How many of the open ability's effects came from the last sentence.
    last_effects: int = 0
    #: Only a sentence that cannot stand alone may continue the open ability.
    barely_open: bool = False
    #: The last ability opened with a manual sentence.
    under_manual: bool = False
    #: The last sentence was manual.
    after_manual: bool = False


class Formula(NamedTuple):
    """The end of a clause that gives its numbers: "for each ...", "where X is ...", "equal to"."""

    kind: FormulaKind
    amount: Callable[[], Amount]


class Scope:
    # Flags that say which part of a sentence is being built.
    #: A static rule, such as an aura, which picks and remembers nothing.
    static = False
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
    #: The duration for a change that names none.
    duration = Duration.FOR_GOOD
    #: Who carries out a player's verb.
    actor: Who = Ref.YOU
    #: In an amount: whom the effect is done to, and who deals it.
    each: Referent | None = None
    dealing: Who | None = None
    #: "Its" could mean either an earlier card or `each`.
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
    #: The sentence describes a state, as "has" and "can't" do, and so can be a static rule.
    describes_state = False
    formula_used = False
    #: The sentence refers to something that only an earlier "if" or "may" has set.
    needs_branch = False
    #: How many selectors the sentence has remembered.
    picks = 0

    def __init__(
        self, sentence: Sentence, draft: CardDraft, continuing: bool, choices: tuple[int, ...]
    ) -> None:
        self.sentence = sentence
        self.words, self.card_type = sentence.context.words, sentence.context.card_type
        self.draft = draft
        #: The sentence is read as a continuation of the open ability.
        self.continuing = continuing
        fresh = Antecedents(after_manual=draft.memory.after_manual)
        self.memory = draft.memory if continuing else fresh
        #: The antecedents after the last of `hoisted`, and at the start of the clause.
        self.after_hoisting = self.before_clause = self.memory
        self.hoisted: list[Effect] = []
        #: The references that pronouns have meant.
        self.recalled: set[Who] = set()
        self._choices = choices
        self._chosen: tuple[int, ...] = ()
        #: The other ways in which `choose` could have gone.
        self.untried: list[tuple[int, ...]] = []

    def choose(self, options: Sequence[T]) -> T:
        """Return one of several meanings. The sentence is built again with each of the others."""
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
        """Build a part of the sentence with some attributes set for that part only."""
        before = {name: getattr(self, name) for name in settings}
        self.__dict__.update(settings)
        built = build()
        self.__dict__.update(before)
        return built

    def note(self, **changes: Any) -> None:
        self.memory = replace(self.memory, **changes)

    def forget(self, *refs: Ref) -> None:
        self.memory = self.memory.forgetting(frozenset(refs))

    def take_actor(self) -> Who:
        """Return who acts: a selector the first time, then "that player", so it picks once."""
        actor, self.actor = self.actor, remembered_as(self.actor)
        return actor

    @property
    def is_spell(self) -> bool:
        return self.card_type in self.words.spells

    @property
    def itself(self) -> Ref:
        """Return the reference to this card or, for an armament, to its wielder."""
        return Ref.WIELDER if self.card_type == self.words.wielded else Ref.THIS

    def no_antecedent(self, word: str) -> NotUnderstood:
        if self.memory.after_manual:
            return NotUnderstood(f'"{word}" speaks of a manual sentence.', UnreadCause.DEPENDS)
        return unclear(f'It is not clear what "{word}" speaks of.')

    def referent(self, who: Who) -> Referent:
        if isinstance(who, Selector):
            words = self.words
            any_card = words.permanents if who.place is Location.PLAY else words.types[:-1]
            several = takes_several(who)
            types = frozenset(who.types or any_card)
            if who.filters:
                types -= {
                    kind for kind in types if phrases.NotFilter(phrases.OfType(kind)) in who.filters
                }
            return Referent(types, who.place, several, who.whose)
        if isinstance(who, Both):
            parts = [self.referent(part) for part in who.parts]
            types = frozenset[str]().union(*(part.types for part in parts))
            places = [part.place for part in parts if part.place is not Location.PLAY]
            return Referent(types, places[0] if places else Location.PLAY, several=True)
        if isinstance(who, phrases.Controller | phrases.Owner):
            return Referent(_PLAYERS, several=self.referent(who.of).several)
        return self._referred_to(who)

    def _referred_to(self, ref: Ref) -> Referent:
        memory, found = self.memory, None
        match ref:
            case Ref.THIS:
                return Referent(frozenset([self.card_type]), memory.own_place, whose=Ref.YOU)
            case Ref.WIELDER:
                return Referent(frozenset([self.words.creature]), whose=Ref.YOU)
            case Ref.THAT | Ref.THAT_CARD:
                found = memory.that if ref is Ref.THAT else memory.that_card
            case Ref.OTHER_PARTY:
                found = memory.other_party
            case Ref.EACH:
                found = self.each and replace(self.each, several=False)
            case Ref.DEALER:
                found = Referent(frozenset(self.words.bodies))
            case Ref.THE_REST:
                found = Referent(frozenset(self.words.types[:-1]), Location.LOOKED_AT, several=True)
            case Ref.TAKEN:
                found = Referent(frozenset(self.words.permanents), Location.EXILE)
            case _:
                return Referent(_PLAYERS, several=self.words.are_several(ref))
        if found is None:
            raise self.no_antecedent(ref)
        return found

    def each_of(self, who: Who) -> Who:
        """Return how an effect's amount refers to the card or player that it is applied to."""
        picked = isinstance(who, Selector | Both) or self.referent(who).several
        return Ref.EACH if picked else who

    def require_type(
        self, who: Who, types: Collection[str], deed: str, *, in_play: bool = True
    ) -> None:
        """Refuse an action that makes no sense for some type that `who` may have."""
        thing = self.referent(who)
        if not thing.types.issubset(types):
            odd = min(thing.types.difference(types)) or "token"  # In MYTH a token has no type.
            article = "An" if odd[0] in "aeiou" else "A"
            raise impossible(f"{article} {odd} cannot {deed}.")
        if in_play and thing.place is not Location.PLAY:
            raise impossible(f"A card that is not in play cannot {deed}.")

    def remember(self, who: Selector | Both) -> None:
        ref, thing = remembered_as(who), self.referent(who)
        assert isinstance(ref, Ref)
        self.picks += 1
        if isinstance(who, Both):
            thing = replace(thing, types=thing.types - _PLAYERS)
        self.memory = self.memory.holding(ref, thing)
        if isinstance(who, Selector) and who.ladder:
            self.memory = self.memory.holding(Ref.THAT_PLAYER, Referent(_PLAYERS, origin="implied"))
        elif self._names_an_opponent(who):
            self.note(player=Referent(_PLAYERS, who=phrases.Controller(Ref.THAT)))
        if ref is not Ref.THAT_PLAYER:
            self.note(focus=(ref,))

    def _names_an_opponent(self, who: Selector | Both) -> bool:
        """Return whether the phrase sets "that player", as "an opponent controls" does."""
        if self.memory.player or "opponent" not in self.sentence.keys or isinstance(who, Both):
            return False
        return (who.whose, who.place) == (Ref.OPPONENTS, Location.PLAY) and not takes_several(who)

    def made(self, thing: Referent) -> None:
        """Note that an effect has put these cards into play, or drawn or created them elsewhere."""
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
        """Forget "it" after an effect with two parties, since it could mean either."""
        if isinstance(second, Selector) and remembered_as(first) is remembered_as(second):
            self.forget(Ref.THAT)

    def did_amount(self, of: Measure) -> None:
        """Note what "that much" now counts. After a trigger's amount it could mean either."""
        self.note(amount="both" if self.memory.amount in ("trigger", "both") else of)

    def did_cards(self, who: Who) -> None:
        only_creatures = self.referent(who).types == {self.words.creature}
        self.did_amount("creatures" if only_creatures else "cards")
