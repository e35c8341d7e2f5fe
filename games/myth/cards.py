"""A MYTH card and its columns."""

from functools import cached_property
from typing import Any, Final

from msgspec.structs import replace

from files.names import normalize_name
from games.core.language import program as g
from games.core.language.cards import PLAYS_AS, TextCard, TextSchema
from games.core.language.text import KnownWords
from games.core.language.traversal import walk
from games.core.schema import NAME, TEXT, BadCard, CardColumn, CardFace
from games.myth.abilities import CardTest, ScoreAura
from games.myth.words import LANGUAGE

ATTACK: Final = "attack"
DEFENSE: Final = "defense"
HYBRID: Final = "hybrid"
LEADER: Final = "leader"

#: Each pantheon's leader, and what the rulebook says that it does.
LEADERS = {
    "Greek": ("Zeus", "Remove one card of your team and one card of the other team."),
    "Norse": ("Odin", "Double the defense of one card in play."),
    "Egyptian": ("Ra", "Each human on the other team gets -2."),
    "Biblical": ("Yahweh", "Attack cards count as defense, and the reverse."),
}
PANTHEONS = tuple(LEADERS)


class MythCard(TextCard, frozen=True, kw_only=True):
    language = LANGUAGE

    pantheon: str = ""
    character_class: str | None = None
    score: int | None = None

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(map(normalize_name, filter(None, (self.pantheon, self.character_class))))

    @cached_property
    def power(self) -> str | None:
        """Return a leader's own verb: "sacrifice", "double" or "swap"."""
        return next((p.verb for p in walk(self.abilities) if isinstance(p, g.GameVerb)), None)

    @cached_property
    def draws_back(self) -> CardTest | None:
        """Return a test for the discarded cards that this card may take back when placed."""
        for part in walk(self.abilities):
            if isinstance(part, g.MoveCards):
                return CardTest(part.cards)
        return None

    @cached_property
    def auras(self) -> tuple[ScoreAura, ...]:
        return tuple(ScoreAura(each) for each in self.abilities if isinstance(each, g.Aura))

    @cached_property
    def answers(self) -> dict[Any, bool]:
        """Return the cache of each `CardTest`'s result for this card."""
        return {}


class MythSchema(TextSchema[MythCard]):
    card_type = MythCard
    cost_name = "score"
    columns = (
        NAME,
        CardColumn(
            "pantheon", "choice", "The deck that it belongs to.", required=True,
            choices=PANTHEONS, aliases=("p", "faction", "deck", "mythology"),
            synonyms={"greece": "Greek", "egypt": "Egyptian", "bible": "Biblical"},
        ),
        CardColumn(
            "type", "choice", "The total that a character adds to, or leader.", required=True,
            choices=(ATTACK, DEFENSE, HYBRID, LEADER), aliases=("t", "card type"),
            synonyms={"defence": DEFENSE, "atk": ATTACK, "def": DEFENSE},
        ),
        CardColumn(
            "character_class", "choice", "A character's class.",
            choices=("human", "monster", "god"), synonyms={"goddess": "god"}, aliases=("class",),
        ),
        CardColumn("score", "number", "A character's score.", aliases=("value", "points")),
        TEXT,
        PLAYS_AS,
    )  # fmt: skip

    def build(self, values: dict[str, Any]) -> MythCard:
        if values["type"] == LEADER:
            if values["score"]:
                raise BadCard({"score": "A leader has no score."})
            values = {**values, "score": None}
        elif missing := [key for key in ("character_class", "score") if values[key] is None]:
            raise BadCard(dict.fromkeys(missing, "A character needs this."))
        return MythCard(**values)

    def compile(self, card: MythCard, known: KnownWords) -> MythCard:
        """Compile a card.

        The rulebook's four leaders work as it says, even if their text is unread.
        """
        card = super().compile(card, known)
        if card.type != LEADER or card.plays_as:
            return card
        leader, wording = LEADERS[card.pantheon]
        if not card.text or (
            normalize_name(card.name) == normalize_name(leader)
            and (card.manual or not card.program)
        ):
            return replace(super().compile(replace(card, plays_as=wording), known), plays_as="")
        return card

    def face(self, card: MythCard) -> CardFace:
        tint = card.pantheon.lower()
        if card.type == LEADER:
            return CardFace(type_line=f"{card.pantheon} leader", tint=tint)
        type_line = f"{card.pantheon} {card.character_class}"
        return CardFace(type_line=type_line, stats=f"{card.type.title()} {card.score}", tint=tint)

    def cost(self, card: MythCard) -> int | None:
        return card.score
