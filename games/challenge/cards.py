"""A playing card of the Mythic Kingdoms, and its columns."""

import re
from typing import Any, Final

from files.names import normalize_name
from games.core.cards import CardData
from games.core.schema import NAME, TEXT, BadCard, CardColumn, CardFace, CardSchema

SOLDIER: Final = "soldier"
JACK: Final = "jack"
QUEEN: Final = "queen"
KING: Final = "king"
ACE: Final = "ace"
FAIRY: Final = "fairy"
IMP: Final = "imp"

PEOPLES = {"clubs": "Orcs", "diamonds": "Dwarves", "hearts": "Elves", "spades": "Undead"}
SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
#: A set of suits is a number, with a bit for each.
BITS = {suit: 1 << place for place, suit in enumerate(PEOPLES)}
SUITS = {bit: suit for suit, bit in BITS.items()}
ALL_SUITS = sum(SUITS)

SOLDIER_RANKS = tuple(str(number) for number in range(2, 11))
COURT = {"J": JACK, "Q": QUEEN, "K": KING, "A": ACE}
JOKERS = {"Fairy": FAIRY, "Imp": IMP}
COURT_VALUE = 10

ABILITIES = {
    JACK: "May take one soldier from any field into its owner's point pile.",
    QUEEN: "While she is in a field, only soldiers, Queens and jokers may be played.",
    KING: "From its owner's next turn until the challenge is won, soldiers may come in pairs.",
    ACE: "Each rival field loses its soldiers to the hand of whoever controls it.",
    FAIRY: "Its field is safe from Aces, Jacks, Queens and later Imps.",
    IMP: "No special rule works in this challenge, until another Imp cancels it.",
}
_CODE = re.compile(r"(10|[2-9tjqka])([cdhs])")
_SIGN_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")


class ChallengeCard(CardData, frozen=True, kw_only=True):
    rank: str = ""
    suit: str | None = None
    value: int = 0
    #: The suit's bit; 0 for a joker.
    bit: int = 0

    @property
    def code(self) -> str:
        """Return the card's rank and suit, whatever it is named: `10H`, `KS`, `Fairy`."""
        return code_of(self.rank, self.suit)

    @property
    def sign(self) -> str:
        return SIGNS.get(self.suit or "", "★")


def code_of(rank: str, suit: str | None) -> str:
    return rank + suit[0].upper() if suit else rank


def read_code(word: str) -> str | None:
    """Return the code `10H` for "10h", "TH" or "10♥", or None for a word that is no code."""
    word = normalize_name(word.translate(_SIGN_LETTERS))
    if match := _CODE.fullmatch(word):
        return (match[1].replace("t", "10") + match[2]).upper()
    return word.title() if word.title() in JOKERS else None


class ChallengeSchema(CardSchema[ChallengeCard]):
    card_type = ChallengeCard
    columns = (
        NAME,
        CardColumn(
            "rank", "choice", "It decides the card's value and special rule.", required=True,
            choices=(*SOLDIER_RANKS, *COURT, *JOKERS),
            synonyms={
                **{word: letter for letter, word in COURT.items()}, "champion": "A",
                **{f"{rank}{zero}": rank for rank in SOLDIER_RANKS for zero in (".0", ",0")},
            },
        ),
        CardColumn(
            "suit", "choice", "The suit or its people. Blank for a joker.",
            choices=tuple(PEOPLES), aliases=("people",),
            synonyms={
                word: suit for suit in PEOPLES
                for word in (suit[0], suit[:-1], SIGNS[suit], PEOPLES[suit])
            } | {"orc": "clubs", "dwarf": "diamonds", "elf": "hearts"},
        ),
        TEXT,
    )  # fmt: skip

    def build(self, values: dict[str, Any]) -> ChallengeCard:
        rank, suit = values["rank"], values["suit"]
        if rank in JOKERS:
            if suit:
                raise BadCard({"suit": "A joker has no suit."})
            card = ChallengeCard(**values, type=JOKERS[rank])
        elif not suit:
            raise BadCard({"suit": "Every card but a joker needs this."})
        else:
            value = COURT_VALUE if rank in COURT else int(rank)
            card = ChallengeCard(
                **values, type=COURT.get(rank, SOLDIER), value=value, bit=BITS[suit]
            )
        if read_code(card.name) not in (None, card.code):
            raise BadCard({"name": f"A move would read this as another card than {card.code}."})
        return card

    def face(self, card: ChallengeCard) -> CardFace:
        if card.suit is None:
            joker = ("joker", "bright" if card.type == FAIRY else "dark")
            type_line = f"Joker · {card.rank}"
            return CardFace(card.sign, type_line, stats="0", tint="joker", playing_card=joker)
        type_line = f"{PEOPLES[card.suit]} · {card.type.title()}"
        return CardFace(
            card.rank + card.sign,
            type_line,
            stats=str(card.value),
            tint=card.suit,
            playing_card=(COURT.get(card.rank, card.rank), card.suit),
        )

    def explain(self, card: ChallengeCard) -> list[str]:
        return [ABILITIES[card.type]] if card.type in ABILITIES else []

    def cost(self, card: ChallengeCard) -> int:
        return card.value
