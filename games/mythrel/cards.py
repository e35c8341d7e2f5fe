"""A Mythrel card and its columns."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from games.core.language import program as g
from games.core.language.cards import PLAYS_AS, TextCard, TextSchema
from games.core.language.compiler import CompiledEffects
from games.core.language.phrases import PLAYER, Occurrence, PickMode, Ref, Selector, Stat
from games.core.language.text import kinds_in
from games.core.language.text.nodes import targets
from games.core.language.traversal import walk, with_part_replaced
from games.core.schema import NAME, TEXT, BadCard, CardColumn, CardFace
from games.mythrel.plain_effects import PlainEffect, find_plain_effect
from games.mythrel.words import LANGUAGE

CREATURE, SPELL, EQUIPMENT = "creature", "spell", "equipment"
KEYWORDS = ("Blocker", "Swift", "Ward", "Toxic", "Frost")

_OWN_CREATURE = Selector(PickMode.TARGET, (CREATURE,), Ref.YOU)


class SimpleTarget(Struct, frozen=True):
    """A card's single target, where only type and side matter. Most targets are like this."""

    own: bool
    theirs: bool
    creatures: bool
    players: bool
    optional: bool
    #: The card is a creature: it can be summoned without a target, and may target itself.
    summons: bool


class MythrelCard(TextCard, frozen=True, kw_only=True):
    language = LANGUAGE

    cost: int = 0
    life_cost: int | None = None
    attack: int | None = None
    defense: int | None = None
    keywords: tuple[str, ...] = ()
    species: str = ""
    #: The card's own limit of copies, in place of the usual ones.
    limit: int | None = None

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(kinds_in(self.species))

    @cached_property
    def targeted_effects(self) -> CompiledEffects | None:
        """Return the effects whose first target is named as the card is played."""
        summons = [each.rule.body for each in self.code.own_triggers.get(Occurrence.ENTERS, ())]
        return next((body for body in (self.code.play.body, *summons) if body.first), None)

    @cached_property
    def simple_target(self) -> SimpleTarget | None:
        body = self.targeted_effects
        if not (body and body.first and body.first.is_plain) or len(body.needed) > 1:
            return None
        whose, types = body.first.selector.whose, body.first.selector.types or (CREATURE,)
        return SimpleTarget(
            own=whose is not Ref.OPPONENTS,
            theirs=whose is not Ref.YOU,
            creatures=CREATURE in types,
            players=PLAYER in types,
            optional=not body.needs_first,
            summons=self.type == CREATURE,
        )

    @cached_property
    def plain_effect(self) -> PlainEffect | None:
        """Return all that playing the card does beyond its mana and its body, if that is plain."""
        if self.manual or self.life_cost:
            return None
        return find_plain_effect(self.abilities, summons=self.type == CREATURE)

    @cached_property
    def has_extra_requirements(self) -> bool:
        """Return whether more than the printed mana cost decides if the card can be played."""
        return bool(self.life_cost or self.code.own_cost_rules or self.code.play.terms)

    def with_columns(self, program: g.Program) -> g.Program:
        if self.keywords:
            program = (*program, g.Keywords(tuple(word.lower() for word in self.keywords)))
        return self._as_equipment(program) if self.type == EQUIPMENT else program

    def _as_equipment(self, program: g.Program) -> g.Program:
        """Make the card target a creature. A bonus in both text and columns counts once."""
        effects = next((each.effects for each in program if isinstance(each, g.OnPlay)), ())
        parts = list(walk(effects))
        target = next(iter(targets(effects)), None)
        bonus = g.Add(Stat.ATTACK, self.attack or 0), g.Add(Stat.DEFENSE, self.defense or 0)
        if (self.attack or self.defense) and not any(isinstance(p, g.Add) for p in parts):
            rest = with_part_replaced(effects, target, Ref.THAT) if target else effects
            effects = (g.Modify(target or _OWN_CREATURE, bonus), *rest)
        elif target is None:
            effects = (g.Choose(_OWN_CREATURE), *effects)
        return (g.OnPlay(effects), *(each for each in program if not isinstance(each, g.OnPlay)))


class MythrelSchema(TextSchema[MythrelCard]):
    card_type = MythrelCard
    rarities = ("common", "uncommon", "rare", "mythical", "exotic")
    rarity_synonyms = {"mythic": "mythical", "mythic rare": "mythical"}
    columns = (
        NAME,
        CardColumn(
            "type", "choice", "What kind of card it is.", required=True,
            choices=(CREATURE, SPELL, EQUIPMENT), synonyms={"species": CREATURE},
            aliases=("t", "card type"),
        ),
        CardColumn("cost", "number", "Its mana cost.", 0, aliases=("mana", "mana cost")),
        CardColumn("life_cost", "number", "Its life cost, paid in place of mana.",
                   aliases=("life",)),
        CardColumn(
            "attack", "number", "A creature's attack, or what equipment adds to it.",
            aliases=("atk", "power"),
        ),
        CardColumn(
            "defense", "number", "A creature's defense, or what equipment adds to it.",
            aliases=("def", "defence", "health", "hp", "toughness"),
        ),
        CardColumn(
            "keywords", "choices", "A creature's keywords.",
            choices=KEYWORDS, aliases=("kw", "keyword"),
        ),
        CardColumn(
            "species", "line", 'What a creature is, such as "Beast", for texts that speak of it.',
            aliases=("race", "tribe", "sub type", "subtype"),
        ),
        CardColumn("limit", "number", "The card's own limit of copies in a deck.", least=1),
        TEXT,
        PLAYS_AS,
    )  # fmt: skip

    def build(self, values: dict[str, Any]) -> MythrelCard:
        values = {**values, "life_cost": values["life_cost"] or None}
        if values["type"] == CREATURE:
            values["attack"] = values["attack"] or 0
            values["defense"] = 1 if values["defense"] is None else values["defense"]
        if problems := _problems(values):
            raise BadCard(problems)
        return MythrelCard(**values)

    def face(self, card: MythrelCard) -> CardFace:
        stats = ""
        if card.type == CREATURE:
            stats = f"{card.attack}/{card.defense}"
        elif card.attack or card.defense:
            stats = f"+{card.attack or 0}/+{card.defense or 0}"
        cost = f"{card.life_cost} life" if card.life_cost else str(card.cost)
        type_line = " · ".join(filter(None, [card.type.title(), card.species]))
        return CardFace(cost, type_line, card.keywords, stats, card.type)

    def cost(self, card: MythrelCard) -> int:
        return card.cost


def _problems(values: dict[str, Any]) -> dict[str, str]:
    problems = {}
    if values["cost"] and values["life_cost"]:
        problems["life_cost"] = "A card costs mana or life, not both."
    if values["type"] == CREATURE and not values["defense"]:
        problems["defense"] = "A creature needs a defense of 1 or more."
    if values["type"] != CREATURE and values["keywords"]:
        problems["keywords"] = "Only a creature has keywords."
    if values["type"] == SPELL:
        problems |= {key: f"A spell has no {key}." for key in ("attack", "defense") if values[key]}
    return problems
