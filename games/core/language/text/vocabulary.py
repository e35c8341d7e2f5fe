"""The words that a game adds to the shared card language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from games.core.language.phrases import PLAYER, Occurrence, ProgramNode, Ref, Selector, Stat, Who
from games.core.language.program import Ability, Program, Restriction
from games.core.language.text.patterns import Wordings


@dataclass(frozen=True, kw_only=True, eq=False)
class GameVocabulary:
    """A game's own words. Where several spellings share a meaning, the first is printed."""

    #: The card types that stay in play, and those that take effect and leave.
    permanents: tuple[str, ...]
    spells: tuple[str, ...] = ()
    #: The types that take damage and have numbers.
    bodies: tuple[str, ...]
    #: The type of a token, and of "a Dragon". Blank if selectors have no types.
    creature: str = ""
    #: The type that is wielded by a creature.
    wielded: str = ""
    #: Nouns in the singular, beside the types themselves, with the types that each stands for.
    nouns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    states: Mapping[str, str] = field(default_factory=dict)
    stats: Mapping[str, Stat]
    #: The kinds that are known even if no card has them.
    kinds: frozenset[str] = frozenset()
    #: Kinds that are printed as nouns.
    noun_kinds: tuple[str, ...] = ()
    #: The usual short forms of kinds.
    short_kinds: Mapping[str, str] = field(default_factory=dict)

    #: The game's names for the zone of cards in play and for the graveyard.
    field_name: str = "field"
    graveyard: str = "graveyard"
    #: The game's words for whose a card in play is, if it does not say who controls it.
    sides: Mapping[Ref, str] = field(default_factory=dict)

    #: A player's totals as they are gained and lost, as they are counted, and as they are paid.
    life: str = "life"
    resources: Mapping[str, str] = field(default_factory=dict)
    totals: Mapping[str, str] = field(default_factory=dict)
    payments: Mapping[str, str] = field(default_factory=dict)

    limits: frozenset[Restriction] = frozenset()
    occurrences: frozenset[Occurrence] = frozenset()
    #: What damage reaches when it is aimed at a player, if the game has a ladder of targets.
    legal_target: Selector | None = None
    #: There are two players, so "your opponent" needs no choosing.
    one_opponent: bool = False
    #: "Freeze a character" and "Give your characters +1 attack" leave the players out.
    idle_players: bool = False
    #: "Destroy enemy creature" and "Deal 3 damage" take a target, though neither says so.
    implies_targets: bool = False
    #: An "it" with no antecedent is the card itself, and "Give ..." can be a static rule.
    implies_this: bool = False
    #: An ability ends with its line. Otherwise it runs on until another opens.
    lines_end_abilities: bool = True

    #: The terms that reminder text may explain, each with words that an explanation would use.
    reminders: Mapping[str, str] = field(default_factory=dict)
    wordings: Wordings = field(default_factory=Wordings)
    #: Gives an ability on a type of card the game's defaults, or raises `NotUnderstood`.
    finish: Callable[[Ability, str], Ability] = lambda ability, card_type: ability
    #: Raises `NotUnderstood` if a whole program's `OnPlay` does not suit its type of card.
    ensure_playable: Callable[[Program, str], None] | None = None
    #: How the game itself prints a type of node: `(writer, node)` gives the words, or None.
    phrasings: Mapping[type[ProgramNode], Callable[..., str | None]] = field(default_factory=dict)
    #: Readable sentences, to suggest in place of an unreadable one.
    examples: tuple[str, ...] = ()

    @cached_property
    def types(self) -> tuple[str, ...]:
        """Return the card types and PLAYER, in the order in which selectors list them."""
        return (*self.permanents, *self.spells, PLAYER)

    @cached_property
    def damageable(self) -> tuple[str, ...]:
        return (*self.bodies, PLAYER)

    @cached_property
    def reserved(self) -> frozenset[str]:
        """Return the words that are never read as a species or a class."""
        return frozenset([*self.types, *self.nouns, *self.keywords, *self.states, "card", "enemy"])

    def are_several(self, players: Who | None) -> bool:
        if players in (Ref.OPPONENTS, Ref.NOT_YOU, Ref.OTHER_PLAYERS):
            return not self.one_opponent
        return players in (Ref.PLAYERS, Ref.TEAM)
