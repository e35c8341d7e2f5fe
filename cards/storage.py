from functools import cache
from typing import cast

from msgspec import json

from games.core.cards import CardData, CardT
from games.core.game import Game


def encode_card(card: CardData) -> str:
    return json.encode(card).decode()


def decode_card(game: Game[CardT], data: str) -> CardT:
    return cast(CardT, _decoder(game.schema.card_type).decode(data))


@cache
def _decoder(card_type: type[CardData]) -> json.Decoder[CardData]:
    return json.Decoder(card_type)
