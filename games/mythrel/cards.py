"""A Mythrel card and its columns."""

from typing import Any

from games.core.cards import Card
from games.core.cardtext import NotUnderstood
from games.core.schema import NAME, TEXT, BadCard, CardSchema, Column, Face
from games.mythrel.cardtext import compile_text
from games.mythrel.effects import Aim, Buff, Effect, Keyword, Who

CREATURE, SPELL, EQUIPMENT = "creature", "spell", "equipment"


class MythrelCard(Card, frozen=True, kw_only=True, omit_defaults=True):
    cost: int = 0
    life_cost: int | None = None
    attack: int | None = None
    defense: int | None = None
    keywords: tuple[str, ...] = ()
    #: The card's own limit of copies, in place of the usual ones.
    limit: int | None = None
    aim: Aim | None = None
    effects: tuple[Effect, ...] = ()


class MythrelSchema(CardSchema[MythrelCard]):
    card_type = MythrelCard
    rarities = ("common", "uncommon", "rare", "mythical", "exotic")
    rarity_synonyms = {"mythic": "mythical", "mythic rare": "mythical"}
    columns = (
        NAME,
        Column(
            "type", "choice", "What kind of card it is.", required=True,
            choices=(CREATURE, SPELL, EQUIPMENT), synonyms={"species": CREATURE},
            aliases=("t", "card type"),
        ),
        Column("cost", "number", "Its mana cost.", 0, aliases=("mana", "mana cost")),
        Column("life_cost", "number", "Its life cost, paid in place of mana.", aliases=("life",)),
        Column(
            "attack", "number", "A creature's attack, or what equipment adds to it.",
            aliases=("atk", "power"),
        ),
        Column(
            "defense", "number", "A creature's defense, or what equipment adds to it.",
            aliases=("def", "defence", "health", "hp", "toughness"),
        ),
        Column(
            "keywords", "choices", "A creature's keywords.",
            choices=tuple(keyword.value for keyword in Keyword), aliases=("kw", "keyword"),
        ),
        Column("limit", "number", "The card's own limit of copies in a deck.", least=1),
        TEXT,
    )  # fmt: skip

    def build(self, values: dict[str, Any]) -> MythrelCard:
        values = {**values, "life_cost": values["life_cost"] or None}
        if values["type"] == CREATURE:
            values["attack"] = values["attack"] or 0
            values["defense"] = 1 if values["defense"] is None else values["defense"]
        if problems := _problems(values):
            raise BadCard(problems)
        if values["text"]:
            try:
                values |= compile_text(values["text"], values["name"], values["type"])._asdict()
            except NotUnderstood as error:
                values["manual"] = str(error)
        if values["type"] == EQUIPMENT:
            values |= _equipment(values)
        return MythrelCard(**values)

    def face(self, card: MythrelCard) -> Face:
        stats = ""
        if card.type == CREATURE:
            stats = f"{card.attack}/{card.defense}"
        elif card.attack or card.defense:
            stats = f"+{card.attack or 0}/+{card.defense or 0}"
        cost = f"{card.life_cost} life" if card.life_cost else str(card.cost)
        return Face(cost, card.type.title(), card.keywords, stats, card.type)

    def explain(self, card: MythrelCard) -> list[str]:
        aimed = [f"Is played at {card.aim}."] if card.aim else []
        return aimed + [str(effect) for effect in card.effects]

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


def _equipment(values: dict[str, Any]) -> dict[str, Any]:
    """Its bonus may be in its text or in its columns. Given in both, it counts once."""
    effects = values.get("effects", ())
    bonus = Buff(Who.TARGET, values["attack"] or 0, values["defense"] or 0)
    if (bonus.attack or bonus.defense) and not any(isinstance(each, Buff) for each in effects):
        effects = (bonus, *effects)
    return {"aim": Aim.OWN_CREATURE, "effects": effects}
