"""A Battlegrounds card and its columns."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from games.battlegrounds.cardtext import Program, compile_text
from games.battlegrounds.costs import FREE, GOLD, HONOR, BadCost, Cost, read_cost
from games.battlegrounds.effects import (
    ANY_TIME,
    ARMAMENT,
    AVATAR,
    BODIES,
    EFFECT,
    ENTITY,
    FORTIFICATION,
    ITEM,
    LEGAL_TARGET,
    THIS,
    Ability,
    Change,
    Damage,
    Pick,
    Timing,
    When,
)
from games.battlegrounds.typeline import (
    FACTIONLESS,
    FACTIONS,
    KEYWORDS,
    SLOTS,
    TWO_HANDED,
    TYPES,
    WEAPON,
    class_words,
    spread,
)
from games.core.cards import Card
from games.core.cardtext import NotUnderstood
from games.core.schema import NAME, TEXT, BadCard, CardSchema, Column, Face

_INFLICTS = re.compile(r"\b(inflict|deal)s?\b", re.IGNORECASE)
_COLOURS = re.compile(r"([0-9]{0,2})([WUBRGX]+)")


class BattleCard(Card, frozen=True, kw_only=True, omit_defaults=True):
    faction: str = FACTIONLESS
    cost: str = ""
    classes: str = ""
    slot: str | None = None
    attack: int | None = None
    health: int | None = None
    keywords: tuple[str, ...] = ()

    price: Cost = FREE
    #: Its classes, faction and keywords in lower case, wherever on the card they are printed.
    traits: tuple[str, ...] = ()
    #: The classes that may wield an armament; any may, if there are none.
    wielders: tuple[str, ...] = ()
    #: In printed order. An effect has exactly one.
    abilities: tuple[Ability, ...] = ()
    #: The numbers of those that its controller may use, attacks and revivals apart.
    usable: tuple[int, ...] = ()
    #: It has a lasting effect on other cards than itself and its wielder.
    aura: bool = False
    upkeep: Cost | None = None
    #: When it may be played as a response. None: only in its owner's deployment.
    timing: Timing | None = None

    @property
    def is_magic(self) -> bool:
        return "magic" in self.traits

    @property
    def has_attack(self) -> bool:
        return any(ability.when is When.ATTACK for ability in self.abilities)


class BattlegroundsSchema(CardSchema[BattleCard]):
    card_type = BattleCard
    rarities = ("common", "uncommon", "rare", "mythic")
    rarity_synonyms = {"mythical": "mythic", "mythic rare": "mythic"}
    columns = (
        NAME,
        Column(
            "type", "choice", "What kind of card it is.", required=True,
            choices=(AVATAR, ENTITY, FORTIFICATION, ARMAMENT, ITEM, EFFECT), synonyms=TYPES,
            aliases=("t", "card type", "super type"),
        ),
        Column(
            "faction", "choice", "Blank for a card that goes in any deck.", FACTIONLESS,
            choices=tuple(dict.fromkeys(FACTIONS.values())), synonyms=FACTIONS,
            aliases=("f", "side"),
        ),
        Column(
            "cost", "line",
            'Such as "3" or "1 gold, 2 fire". A bare number is gold, or honor for an effect.',
            aliases=("casting cost", "mana cost", "price"),
        ),
        Column(
            "classes", "line",
            'An entity\'s classes, such as "Vampire Mage", or those that may wield an armament.',
            aliases=("class", "sub type", "subtype"),
        ),
        Column(
            "slot", "choice", "Where an armament is worn. Blank is a weapon.",
            choices=tuple(dict.fromkeys(SLOTS.values())), synonyms=SLOTS,
        ),
        Column(
            "attack", "number",
            "The damage of an entity's or a weapon's plain attack, if its text gives none.",
            aliases=("atk", "power", "damage"),
        ),
        Column(
            "health", "number",
            "The damage that defeats an entity, fortification or avatar; what an armament adds.",
            aliases=("hp", "toughness", "defense", "defence", "stamina"),
        ),
        Column(
            "keywords", "choices", "Airborne, Stealth, and Magic for a magic entity or armament.",
            choices=KEYWORDS, aliases=("kw", "keyword"),
        ),
        TEXT,
    )  # fmt: skip

    def read(self, cells: Mapping[str, str]) -> BattleCard:
        return super().read(spread(cells))

    def build(self, values: dict[str, Any]) -> BattleCard:
        kind = values["type"]
        values = {**values, **_price(values["cost"], HONOR if kind == EFFECT else GOLD)}
        if kind in BODIES and values["health"] is None:
            values["health"] = 1
        if kind == ARMAMENT:
            values["slot"] = values["slot"] or WEAPON
        if problems := _problems(values):
            raise BadCard(problems)
        program = Program()
        try:
            program = compile_text(values["text"], values["name"], kind)
        except NotUnderstood as error:
            values["manual"] = str(error)
        classes = class_words(values["classes"])
        traits = [*classes, values["faction"], *values["keywords"], *program.keywords]
        if values["price"].magic and kind == ENTITY:
            traits.append("magic")
        values["traits"] = tuple(dict.fromkeys(trait.lower() for trait in traits))
        if kind == ARMAMENT:
            values["wielders"] = tuple(word for word in classes if word.title() not in KEYWORDS)
        abilities = (*program.abilities, *_unprinted(values, program.abilities))
        lasting = [e for each in abilities if each.when is When.ALWAYS for e in each.effects]
        return BattleCard(
            **values,
            abilities=abilities,
            usable=tuple(n for n, ability in enumerate(abilities) if ability.when is When.USED),
            aura=any(effect.whom.pick is Pick.EACH for effect in lasting),
            upkeep=program.upkeep,
            timing=program.timing or (ANY_TIME if kind == EFFECT else None),
        )

    def face(self, card: BattleCard) -> Face:
        kinds = " ".join(filter(None, [card.classes, (card.slot or "").title()]))
        stats = [f"{card.attack} damage"] * bool(card.attack)
        stats += [f"{card.health} health"] * bool(card.health)
        return Face(
            str(card.price) if card.price.amounts else "0",
            " · ".join(filter(None, [card.type.title(), kinds])),
            card.keywords,
            " · ".join(stats),
            card.faction.lower(),
        )

    def explain(self, card: BattleCard) -> list[str]:
        told = [f"May be played {card.timing}."] if card.timing else []
        if card.upkeep:
            told.append(f"Costs {card.upkeep} in each of your upkeeps, or is eliminated.")
        told += [str(ability) for ability in card.abilities]
        wielded = "its wielder" if card.type == ARMAMENT else "itself"
        return [sentence.replace(str(THIS), wielded) for sentence in told]

    def cost(self, card: BattleCard) -> int:
        return sum(count for _, count in card.price.amounts)


def _unprinted(values: dict[str, Any], printed: tuple[Ability, ...]) -> Iterator[Ability]:
    """What the columns give. A value that is in the text as well counts once."""
    kind = values["type"]
    if kind == EFFECT and not printed:
        yield Ability(When.PLAYED, ())
    if not any(ability.when is When.ATTACK for ability in printed):
        if values["attack"]:
            yield Ability(When.ATTACK, (Damage(LEGAL_TARGET, values["attack"]),), aim=LEGAL_TARGET)
        elif kind in (ENTITY, ARMAMENT) and not printed and _INFLICTS.search(values["text"]):
            # A manual card's attack: the engine judges its target, and the players the rest.
            yield Ability(When.ATTACK, (), aim=LEGAL_TARGET)
    if kind == ARMAMENT:
        lasting = [e for ability in printed if ability.when is When.ALWAYS for e in ability.effects]
        told = {effect.value for effect in lasting if isinstance(effect, Change)}
        gifts = {word: int(word in values["traits"]) for word in ("airborne", "stealth")}
        gifts["health"] = values["health"] or 0
        if changes := [Change(THIS, key, n) for key, n in gifts.items() if n and key not in told]:
            yield Ability(When.ALWAYS, tuple(changes))


def _price(text: str, usual: str) -> dict[str, Any]:
    # A set made on a Magic template may keep its colours, and nothing says which is which magic.
    if colours := _COLOURS.fullmatch(re.sub("[{} ]", "", text)):
        why = f'The cost\'s "{colours[2]}" names no resource. Write it in words, as in "2 fire".'
        return {"price": read_cost(colours[1], usual), "manual": why}
    try:
        price = read_cost(text, usual)
    except BadCost as error:
        raise BadCard({"cost": str(error)}) from error
    if price.exhaust or price.sacrifice:
        raise BadCard({"cost": "A card costs gold, honor, stamina or magic."})
    return {"price": price}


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
