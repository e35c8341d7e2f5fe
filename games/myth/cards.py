"""A MYTH card and its columns."""

from typing import Any

from files.names import fold
from games.core.cards import Card
from games.core.cardtext import NotUnderstood
from games.core.schema import NAME, TEXT, BadCard, CardSchema, Column, Face
from games.myth.abilities import (
    ATTACK,
    DEFENSE,
    HYBRID,
    LEADER,
    POWER_WORDS,
    Ability,
    Cards,
    Power,
)
from games.myth.cardtext import Program, compile_text

#: Each pantheon's leader, and that leader's ability.
LEADERS = {
    "Greek": ("Zeus", Program(power="sacrifice")),
    "Norse": ("Odin", Program(power="double")),
    "Egyptian": (
        "Ra",
        Program((Ability(Cards("other team", character_class="human"), -2),), power="abilities"),
    ),
    "Biblical": ("Yahweh", Program(power="swap")),
}
PANTHEONS = tuple(LEADERS)


class MythCard(Card, frozen=True, kw_only=True, omit_defaults=True):
    pantheon: str = ""
    character_class: str | None = None
    score: int | None = None
    abilities: tuple[Ability, ...] = ()
    draws_back: Cards | None = None
    power: Power | None = None


class MythSchema(CardSchema[MythCard]):
    card_type = MythCard
    cost_name = "score"
    columns = (
        NAME,
        Column(
            "pantheon", "choice", "The deck that it belongs to.", required=True,
            choices=PANTHEONS, aliases=("p", "faction", "deck", "mythology"),
            synonyms={"greece": "Greek", "egypt": "Egyptian", "bible": "Biblical"},
        ),
        Column(
            "type", "choice", "The total that a character adds to, or leader.", required=True,
            choices=(ATTACK, DEFENSE, HYBRID, LEADER), aliases=("t", "card type"),
            synonyms={"defence": DEFENSE, "atk": ATTACK, "def": DEFENSE},
        ),
        Column(
            "character_class", "choice", "A character's class.",
            choices=("human", "monster", "god"), synonyms={"goddess": "god"}, aliases=("class",),
        ),
        Column("score", "number", "A character's score.", aliases=("value", "points")),
        TEXT,
    )  # fmt: skip

    def build(self, values: dict[str, Any]) -> MythCard:
        if values["type"] == LEADER:
            if values["score"]:
                raise BadCard({"score": "A leader has no score."})
            values = {**values, "score": None}
        elif missing := [key for key in ("character_class", "score") if values[key] is None]:
            raise BadCard(dict.fromkeys(missing, "A character needs this."))
        try:
            return MythCard(**values, **_program(values)._asdict())
        except NotUnderstood as error:
            return MythCard(**values, manual=str(error))

    def face(self, card: MythCard) -> Face:
        tint = card.pantheon.lower()
        if card.type == LEADER:
            return Face(type_line=f"{card.pantheon} leader", tint=tint)
        type_line = f"{card.pantheon} {card.character_class}"
        return Face(type_line=type_line, stats=f"{card.type.title()} {card.score}", tint=tint)

    def explain(self, card: MythCard) -> list[str]:
        sentences = [str(ability) for ability in card.abilities]
        if card.draws_back:
            sentences.append(f"May draw back {card.draws_back.described('one')}.")
        if card.power in POWER_WORDS:
            sentences.append(POWER_WORDS[card.power])
        return [*sentences, "Once a game, for one round."] if card.power else sentences

    def cost(self, card: MythCard) -> int | None:
        return card.score


def _program(values: dict[str, Any]) -> Program:
    text, name = values["text"], values["name"]
    if values["type"] != LEADER:
        return compile_text(text, name, leader=False) if text else Program()
    # The rulebook says what its four leaders do, however their cards put it.
    leader, program = LEADERS[values["pantheon"]]
    try:
        return compile_text(text, name, leader=True) if text else program
    except NotUnderstood:
        if fold(name) == fold(leader):
            return program
        raise
