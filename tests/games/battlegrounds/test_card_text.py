"""Card text and columns as designers really write them. The manual's examples run elsewhere."""

import pytest

from games.core.schema import BadCard
from tests.games.battlegrounds.table import Table, card

ATTACK = "This entity inflicts 2 damage upon target opponent or entity."


def meaning(kind, text, name="Test"):
    made = card(name, kind, text)
    assert not made.manual
    return made.abilities


@pytest.mark.parametrize(
    "text",
    [
        ATTACK.removesuffix("."),
        ATTACK.upper(),
        f"...{ATTACK}",
        f"“{ATTACK}”",
        f"{ATTACK} (Entities come first.)\r\n",
        "This entity inflicts two\u00a0damage\nupon target entity or opponent.",
        "Ash, the Warden's Heir deals 2 battle damage to a legal target.",
        "Deal 2 damage to any target.",
    ],
)
def test_the_rulebooks_attack_is_the_same_however_it_is_typed(text):
    assert meaning("entity", text, "Ash, the Warden’s Heir") == meaning("entity", ATTACK)


@pytest.mark.parametrize(
    ("kind", "plain", "other"),
    [
        ("entity", f"1 honor, Exhaust: {ATTACK}", f"{{1}}{{T}}: {ATTACK}"),
        ("entity", f"1 honor, Exhaust: {ATTACK}", f"Cleave – Tap, pay 1 honour:\n{ATTACK}"),
        ("entity", "Upkeep: 1 gold.", "Pay 1 gold during your upkeep."),
        ("entity", "Upkeep: 1 gold.", "In your upkeep, pay one gold or this entity is eliminated."),
        ("entity", "Upkeep: 1 gold.", "In your upkeep, sacrifice this entity unless you pay 1."),
        ("entity", "2 honor: Revive this entity.", "Pay 2 honor to revive this entity."),
        ("item", "Exhaust: Add 1 lightning.", "Exhaust to add 1 lighting to your magic cache."),
        ("item", "Exhaust: Add 1 magic.", "Tap: Add 1 lightning, fire, chaos, or nature magic."),
        ("armament", "Wielder gets +2 health.", "Wielding entity gets +2 health."),
        ("armament", "Wielder has Stealth.", "The entity wielding this armor has stealth."),
    ],
)  # fmt: skip
def test_other_wordings_mean_the_same(kind, plain, other):
    assert meaning(kind, other) == meaning(kind, plain)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("effect", "Flip a coin."),
        ("effect", "Eliminate target Nonblack entity."),
        ("effect", "Target player gets +1 health."),
        ("effect", "Return target entity to the battleground."),
        ("effect", "Draw a card until end of turn."),
        ("effect", "Airborne."),
        ("item", "Draw a card."),
        ("item", "3 rubies: Draw a card."),
        ("armament", "Entity gets +1 health."),
        ("armament", "Bearing entity gets +1 health."),
        ("entity", "When this entity is defeated, revive it."),
    ],
)
def test_text_that_could_be_misread_makes_the_card_manual(kind, text):
    made = card("Test", kind, text)
    assert (bool(made.manual), made.program) == (True, "")


def test_a_manual_entity_is_still_paid_for_and_keeps_to_the_ladder():
    odd = card(
        "Odd One", "entity", "Inflicts damage equal to your shoe size.", cost="3", health="2"
    )
    game = Table(cards=[odd], ana=["Nightmare Tower"], ben=["Levy Spearman"])
    game.play("Ana: deploy Odd One").refuses("Ana: attack Odd One -> Ben", "ladder")
    game.play("Ana: attack Odd One -> Levy Spearman", "Ana: adjust Levy Spearman -> damage 3")
    assert (game["Ana"]["gold"], game.zone("Ben", "crypt")) == (7, ["Levy Spearman"])


def test_a_manual_effect_may_name_any_target():
    odd = card("Odd Hex", "effect", "Target entity sings.", cost="1")
    game = Table(cards=[odd], ben=["Levy Spearman"], honor=3)
    game.play("Ana: play Odd Hex -> Levy Spearman", "Ana: play Odd Hex -> Ben")
    assert "Ana plays Odd Hex, aimed at Levy Spearman." in game.log
    assert (game["Ana"]["honor"], game.zone("Ana", "crypt")) == (1, ["Odd Hex", "Odd Hex"])


def test_a_type_line_fills_the_other_columns():
    helm = card("Casque", "Legion Magic Armament — Soldier’s Helm")
    assert (helm.type, helm.faction, helm.slot) == ("armament", "Legion", "helm")
    assert (helm.is_magic, helm.wielders) == (True, ("soldier",))


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("entity", {"health": "0"}),
        ("entity", {"slot": "helm"}),
        ("entity", {"cost": "3 rubies"}),
        ("item", {"attack": "2"}),
        ("effect", {"health": "2"}),
    ],
)
def test_a_value_that_the_type_cannot_have_names_its_column(kind, cells):
    with pytest.raises(BadCard) as caught:
        card("Test", kind, **cells)
    assert list(caught.value.problems) == list(cells)
