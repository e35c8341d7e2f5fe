"""What Mythrel's rulebook says of the cards that it names, as cells of a sheet."""

NAMED_CARDS = {
    "Elysia's Drake": {"rarity": "mythical", "limit": "2"},
    "Within Reason": {"limit": "2"},
    "Eye of Protection": {"type": "equipment", "rarity": "mythical"},
}
