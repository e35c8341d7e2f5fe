"""What Mythic Challenge's rulebook says of the cards that it names, as cells of a sheet."""

NAMED_CARDS = {"Fairy": {"rank": "Fairy"}, "Imp": {"rank": "Imp"}}
