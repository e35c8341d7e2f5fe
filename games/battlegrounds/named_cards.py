"""What Battlegrounds' rulebook says of the cards that it names, as cells of a sheet.

It gives only their types. It names no card's faction, rarity or numbers, and no type for the cards
that stand only in its list's sideboard.
"""

_NAMES_BY_TYPE = {
    "avatar": ("Lilith",),
    "entity": (
        "Gavalia, The Blightcaster",
        "Velira, The Bloodthirsty",
        "Marlessa, Empress of Night",
        "Priest of Cthulu",
        "Bloodclaw Succubus",
        "Obsidian-Wing Succubus",
        "Succubus Ritualist",
        "Elite Succubus",
        "Dreamstealer Succubus",
    ),
    "fortification": (
        "Nightmare Tower",
        "Dread Tower",
        "Darkstone Fortress",
        "Netherworld Outpost",
    ),
    "armament": ("Spectral Blade", "Wolfskull Axe"),
    "item": ("Gold Coffer", "Spellmaster's Anthology", "Mage's Codex", "Succubus Shrine"),
    "effect": ("Desperate Defense", "Rally the Undead"),
}

NAMED_CARDS = {name: {"type": kind} for kind, names in _NAMES_BY_TYPE.items() for name in names}
