"""What happens where two cards' texts meet."""

import pytest

from tests.games.trying import Battlegrounds, Mythrel, creature, effect, entity, item, spell


def test_an_ability_responds_at_a_card_in_a_crypt():
    moth = item("1 honor: Annihilate target card from a crypt.")
    table = Battlegrounds(["Newt"], ["Moth"], Moth=moth).put("Ana", "Ox", zone="crypt")
    table.play("Ana: attack Newt -> Ben/Fort", "Ben: respond Moth -> Ox").settle()
    assert (table.cards("Ana/crypt"), table.cards("Ana/annihilated")) == ([], ["Ox"])
