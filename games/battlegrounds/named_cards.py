"""What Battlegrounds' rulebook says about the cards that it names, as cells of a sheet.

The rulebook gives only their types: no faction, rarity or numbers, and not even a type for the
cards that appear only in its sample list's sideboard.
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
