"""What MON's rulebook says of the cards that it names, as cells of a sheet."""

NAMED_CARDS = {
    "Lonar": {"candle": "8"},
    "Silver": {"humour": "5"},
    "Ulg": {"die": "1"},
    "Donolen": {"die": "5"},
}
