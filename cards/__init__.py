"""Sets, cards, printings, errata, formats, search and import."""
