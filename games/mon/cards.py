"""A MON character and its columns. Each is also a playing card and a hanafuda card."""

from typing import Any

from games.core.cards import CardData
from games.core.schema import NAME, TEXT, CardColumn, CardFace, CardSchema

JOKER = "Joker"

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
PLAYING_CARDS = tuple(rank + suit for suit in _SUITS for rank in _RANKS)

#: Each month's flower, and the kinds of its four cards.
HANAFUDA = {
    "January": ("pine", "bright ribbon plain plain"),
    "February": ("plum blossom", "animal ribbon plain plain"),
    "March": ("cherry blossom", "bright ribbon plain plain"),
    "April": ("wisteria", "animal ribbon plain plain"),
    "May": ("iris", "animal ribbon plain plain"),
    "June": ("peony", "animal ribbon plain plain"),
    "July": ("bush clover", "animal ribbon plain plain"),
    "August": ("pampas grass", "bright animal plain plain"),
    "September": ("chrysanthemum", "animal ribbon plain plain"),
    "October": ("maple", "animal ribbon plain plain"),
    "November": ("willow", "bright animal ribbon plain"),
    "December": ("paulownia", "bright plain plain plain"),
}
_HANAFUDA_FACES = {
    f"{flower} {kind}": f"{month} {kind}"
    for month, (flower, kinds) in HANAFUDA.items()
    for kind in kinds.split()
}


class MonCard(CardData, frozen=True, kw_only=True):
    sword: int = 0
    shield: int = 0
    candle: int = 0
    humour: int = 0
    die: int = 1
    shade: str = "light"
    silhouette: str = ""
    playing_card: str | None = None
    hanafuda: str | None = None

    @property
    def playing_face(self) -> str:
        """Return the playing-card face with its suit's symbol: `10♥` for `10H`."""
        code = self.playing_card or ""
        return code[:-1] + _SUITS[code[-1]] if code in PLAYING_CARDS else code


class MonSchema(CardSchema[MonCard]):
    card_type = MonCard
    columns = (
        NAME,
        CardColumn("sword", "number", "Its physical attack.", required=True),
        CardColumn("shield", "number", "Its defense against a sword.", required=True),
        CardColumn("candle", "number", "Its mental attack.", required=True),
        CardColumn(
            "humour", "number", "Its defense against a candle.", required=True, aliases=("humor",)
        ),
        CardColumn(
            "die", "number", "What it adds when it is drawn as a die.", required=True,
            least=1, most=6, aliases=("dice", "die face"),
        ),
        CardColumn("shade", "choice", "For the dark bonus.", "light", choices=("light", "dark")),
        CardColumn("silhouette", "line", "A word for its outline, for the truce.",
                   aliases=("shape",)),
        CardColumn(
            "playing_card", "choice", "Its face as a playing card, such as 10H, or Joker.",
            choices=(*PLAYING_CARDS, JOKER),
            synonyms={code[:-1] + _SUITS[code[-1]]: code for code in PLAYING_CARDS},
        ),
        CardColumn(
            "hanafuda", "choice", "Its hanafuda face, such as March ribbon, or Joker.",
            choices=(*_HANAFUDA_FACES.values(), JOKER), synonyms=_HANAFUDA_FACES,
        ),
        TEXT,
    )  # fmt: skip

    def build(self, values: dict[str, Any]) -> MonCard:
        return MonCard(**values | {"silhouette": values["silhouette"].lower()}, type="character")

    def face(self, card: MonCard) -> CardFace:
        return CardFace(
            cost=f"Die {card.die}",
            type_line=f"{card.shade.title()} {card.silhouette}".strip(),
            keywords=(
                f"Sword\N{NBSP}{card.sword}",
                f"Shield\N{NBSP}{card.shield}",
                f"Candle\N{NBSP}{card.candle}",
                f"Humour\N{NBSP}{card.humour}",
                *dict.fromkeys(filter(None, (card.playing_face, card.hanafuda))),
            ),
            stats=f"{card.sword}/{card.shield} · {card.candle}/{card.humour}",
            tint=card.shade,
        )

    def cost(self, card: MonCard) -> int:
        return card.die
