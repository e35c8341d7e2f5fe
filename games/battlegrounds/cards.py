"""A Battlegrounds card and its columns."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from games.battlegrounds.activated import (
    MANUAL_ATTACK,
    AbilityUse,
    ActivatedAbility,
    cancel_verb,
    classify_use,
    describe_activated,
    is_income,
)
from games.battlegrounds.attack_words import LEGAL_TARGET
from games.battlegrounds.cost_words import BadCost, read_cost, write_cost
from games.battlegrounds.terms import (
    AIRBORNE,
    ARMAMENT,
    AVATAR,
    BODIES,
    EFFECT,
    ENTITY,
    FORTIFICATION,
    GOLD,
    HONOR,
    ITEM,
    MAGIC,
    STEALTH,
)
from games.battlegrounds.typeline import (
    FACTIONLESS,
    FACTIONS,
    KEYWORDS,
    SLOTS,
    TWO_HANDED,
    TYPES,
    WEAPON,
    split_type_line,
)
from games.battlegrounds.words import LANGUAGE
from games.core.language import program as g
from games.core.language.cards import PLAYS_AS, TextCard, TextSchema
from games.core.language.phrases import Ref, Stat
from games.core.language.text import kinds_in
from games.core.language.traversal import walk
from games.core.schema import NAME, TEXT, BadCard, CardColumn, CardFace

_INFLICTS = re.compile(r"\b(inflict|deal)s?\b", re.IGNORECASE)
_COLOURS = re.compile(r"([0-9]{0,2})([WUBRGX]+)")
#: `use CARD ability 2` does not count these.
_UNNUMBERED = (g.Keywords, g.Upkeep, g.PlayRule, g.NoHandLimit)


class BattleCard(TextCard, frozen=True, kw_only=True):
    language = LANGUAGE

    faction: str = FACTIONLESS
    cost: str = ""
    classes: str = ""
    slot: str | None = None
    attack: int | None = None
    health: int | None = None
    keywords: tuple[str, ...] = ()

    @property
    def usual_resource(self) -> str:
        return HONOR if self.type == EFFECT else GOLD

    @cached_property
    def price(self) -> g.AbilityCost:
        colours = _colours(self.cost)
        return read_cost(colours[1] if colours else self.cost, self.usual_resource)

    @cached_property
    def total_cost(self) -> int:
        return sum(count for _, count in self.price.amounts)

    @cached_property
    def kinds(self) -> frozenset[str]:
        costs_magic = self.type == ENTITY and any(name in MAGIC for name, _ in self.price.amounts)
        magic = ["magic"] if costs_magic or "Magic" in self.keywords else []
        classes = (word for word in kinds_in(self.classes) if word not in (AIRBORNE, STEALTH))
        return frozenset([*classes, self.faction.lower(), *magic])

    @cached_property
    def is_magic(self) -> bool:
        return "magic" in self.kinds

    @cached_property
    def is_mage(self) -> bool:
        return self.type == ENTITY and "mage" in self.kinds

    @cached_property
    def wielders(self) -> tuple[str, ...]:
        """Return the classes that may wield an armament. None listed means any class."""
        return tuple(word for word in kinds_in(self.classes) if word.title() not in KEYWORDS)

    @cached_property
    def numbered(self) -> list[g.Ability]:
        return [ability for ability in self.abilities if not isinstance(ability, _UNNUMBERED)]

    @cached_property
    def activated(self) -> dict[int, ActivatedAbility]:
        """Return the activated abilities, by their index in `numbered`."""
        actions = iter(self.code.activated.values())
        return {
            number: describe_activated(ability, next(actions), self.type)
            for number, ability in enumerate(self.numbered)
            if isinstance(ability, g.Activated)
        }

    @cached_property
    def usable(self) -> tuple[int, ...]:
        return self._numbers(AbilityUse.ABILITY)

    @cached_property
    def attacks(self) -> tuple[int, ...]:
        return self._numbers(AbilityUse.ATTACK)

    @cached_property
    def revivals(self) -> tuple[int, ...]:
        return self._numbers(AbilityUse.REVIVAL)

    def _numbers(self, use: AbilityUse) -> tuple[int, ...]:
        return tuple(number for number, each in self.activated.items() if each.use is use)

    @cached_property
    def own_attack(self) -> int:
        """Return the attack that card text means: the column, or the most printed damage."""
        blows = filter(None, (self.activated[number].printed_damage for number in self.attacks))
        return self.attack or max((amount for amount, _ in blows), default=0)

    @cached_property
    def upkeep(self) -> tuple[tuple[str, int], ...]:
        return next((each.amounts for each in self.abilities if isinstance(each, g.Upkeep)), ())

    @cached_property
    def timing(self) -> g.Timing | None:
        """Return when the card may be played as a response. None means only in deployment."""
        printed = next((e.timing for e in self.abilities if isinstance(e, g.PlayRule)), None)
        return printed or (g.Timing() if self.type == EFFECT else None)

    @cached_property
    def income(self) -> frozenset[str]:
        """Return the resources other than stamina that the card can give its player."""
        gains = (part for part in walk(self.abilities) if isinstance(part, g.Gain))
        return frozenset(gain.resource for gain in gains if is_income(gain))

    @cached_property
    def cancels(self) -> str:
        return cancel_verb(self.code.play.body.effects)

    def with_columns(self, program: g.Program) -> g.Program:
        """Add the abilities that the columns give, unless the text already gives them."""
        words = [word.lower() for word in self.keywords] + list(kinds_in(self.classes))
        keywords = tuple(word for word in (AIRBORNE, STEALTH) if word in words)
        program = (*program, *[g.Keywords(keywords)] * bool(keywords), *self._plain_attack(program))
        return (*program, *self._wielder_aura(program)) if self.type == ARMAMENT else program

    def _plain_attack(self, program: g.Program) -> Iterator[g.Ability]:
        activated = (each for each in program if isinstance(each, g.Activated))
        if any(classify_use(each, self.type) is AbilityUse.ATTACK for each in activated):
            return
        if self.attack or (self.attack == 0 and self.type == ENTITY):
            dealer = Ref.WIELDER if self.type == ARMAMENT else Ref.THIS
            yield g.Activated(
                g.AbilityCost(), (g.Damage(LEGAL_TARGET, self.attack, dealer=dealer),)
            )
        elif self.type in (ENTITY, ARMAMENT) and any(
            _INFLICTS.search(each.sentence) for each in self.unread
        ):
            yield MANUAL_ATTACK

    def _wielder_aura(self, program: g.Program) -> Iterator[g.Ability]:
        """Yield the aura that gives an armament's health and keywords to its wielder."""
        told = [change for each in program if isinstance(each, g.Aura) for change in each.changes]
        words = [word for each in program if isinstance(each, g.Keywords) for word in each.keywords]
        named = [change.keyword for change in told if isinstance(change, g.GiveKeyword)]
        changes: list[g.Change] = [g.GiveKeyword(w) for w in dict.fromkeys(words) if w not in named]
        if self.health and not any(isinstance(c, g.Add) and c.stat is Stat.DEFENSE for c in told):
            changes.append(g.Add(Stat.DEFENSE, self.health))
        if changes:
            yield g.Aura(Ref.WIELDER, tuple(changes))


class BattlegroundsSchema(TextSchema[BattleCard]):
    card_type = BattleCard
    rarities = ("common", "uncommon", "rare", "mythic")
    rarity_synonyms = {"mythical": "mythic", "mythic rare": "mythic"}
    columns = (
        NAME,
        CardColumn(
            "type", "choice", "What kind of card it is.", required=True,
            choices=(AVATAR, ENTITY, FORTIFICATION, ARMAMENT, ITEM, EFFECT), synonyms=TYPES,
            aliases=("t", "card type", "super type"),
        ),
        CardColumn(
            "faction", "choice", "Blank for a card that goes in any deck.", FACTIONLESS,
            choices=tuple(dict.fromkeys(FACTIONS.values())), synonyms=FACTIONS,
            aliases=("f", "side"),
        ),
        CardColumn(
            "cost", "line",
            'Such as "3" or "1 gold, 2 fire". A bare number is gold, or honor for an effect.',
            aliases=("casting cost", "mana cost", "price"),
        ),
        CardColumn(
            "classes", "line",
            'An entity\'s classes, such as "Vampire Mage", or those that may wield an armament.',
            aliases=("class", "sub type", "subtype"),
        ),
        CardColumn(
            "slot", "choice", "Where an armament is worn. Blank is a weapon.",
            choices=tuple(dict.fromkeys(SLOTS.values())), synonyms=SLOTS,
        ),
        CardColumn(
            "attack", "number",
            "The damage of an entity's or a weapon's plain attack, if its text gives none.",
            aliases=("atk", "power", "damage"),
        ),
        CardColumn(
            "health", "number",
            "The damage that defeats an entity, fortification or avatar; what an armament adds.",
            aliases=("hp", "toughness", "defense", "defence", "stamina"),
        ),
        CardColumn(
            "keywords", "choices", "Airborne, Stealth, and Magic for a magic entity or armament.",
            choices=KEYWORDS, aliases=("kw", "keyword"),
        ),
        TEXT,
        PLAYS_AS,
    )  # fmt: skip

    def read_columns(self, cells: Mapping[str, str]) -> BattleCard:
        return super().read_columns(split_type_line(cells))

    def build(self, values: dict[str, Any]) -> BattleCard:
        values = dict(values)
        if values["type"] in BODIES and values["health"] is None:
            values["health"] = 1
        if values["type"] == ARMAMENT:
            values["slot"] = values["slot"] or WEAPON
        card = BattleCard(**values)
        if problems := _cost_problems(card) | _problems(values):
            raise BadCard(problems)
        return card

    def manual_reason(self, card: BattleCard) -> str:
        if colours := _colours(card.cost):
            return (
                f'The cost\'s "{colours[2]}" names no resource. Write it in words, as in "2 fire".'
            )
        return ""

    def face(self, card: BattleCard) -> CardFace:
        kinds = " ".join(filter(None, [card.classes, (card.slot or "").title()]))
        stats = [f"{card.attack} damage"] * bool(card.attack)
        stats += [f"{card.health} health"] * bool(card.health)
        return CardFace(
            write_cost(card.price) if card.price.amounts else "0",
            " · ".join(filter(None, [card.type.title(), kinds])),
            card.keywords,
            " · ".join(stats),
            card.faction.lower(),
        )

    def cost(self, card: BattleCard) -> int:
        return card.total_cost


def _colours(cost: str) -> re.Match[str] | None:
    """Match a cost in Magic's colours, such as "2UU", which name no resource of this game."""
    return _COLOURS.fullmatch(re.sub("[{} ]", "", cost))


def _cost_problems(card: BattleCard) -> dict[str, str]:
    try:
        plain = card.price == g.AbilityCost(card.price.amounts)
    except BadCost as error:
        return {"cost": str(error)}
    return {} if plain else {"cost": "A card costs gold, honor, stamina or magic."}


def _problems(values: dict[str, Any]) -> dict[str, str]:
    kind, problems = values["type"], {}
    if kind in BODIES and not values["health"]:
        problems["health"] = f"This {kind} needs a health of 1 or more."
    if kind in (ITEM, EFFECT) and values["health"]:
        problems["health"] = f"An {kind} has no health."
    if values["slot"] and kind != ARMAMENT:
        problems["slot"] = "Only an armament has a slot."
    if values["attack"] and kind != ENTITY and values["slot"] not in (WEAPON, TWO_HANDED):
        problems["attack"] = "Only an entity or a weapon has an attack."
    return problems
