"""Texts that are easily read as something else. Each is read rightly, or is manual."""

import pytest

from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.phrases import Location, Occurrence, PickMode, Ref, Selector, Stat
from games.core.language.text import UnreadCause
from tests.games.language.suite import Text

GAMES = {"spell": "mythrel", "creature": "mythrel", "attack": "myth"}


def read(card_type, text):
    return Text(GAMES.get(card_type, "battlegrounds"), card_type, text).read()


def effects(card_type, text):
    (ability,) = read(card_type, text).program
    return ability.effects


def test_a_noun_with_no_article_is_a_target():
    enemy = Selector(PickMode.TARGET, ("creature",), Ref.OPPONENTS)
    assert effects("spell", "Destroy enemy creature.") == (g.Destroy(enemy),)


@pytest.mark.parametrize(("card_type", "noun"), [("spell", "creature"), ("effect", "entity")])
def test_a_duration_in_brackets_holds(card_type, noun):
    (change,) = effects(card_type, f"Target {noun} gets +1/+1 (until end of turn).")
    assert change.duration is g.Duration.THIS_TURN


def test_a_second_verb_keeps_the_subject_of_the_first():
    assert effects("spell", "Target player draws 2 cards and gains 3 life.") == (
        g.Draw(Selector(PickMode.TARGET, ("player",)), 2),
        g.Gain(Ref.THAT_PLAYER, "life", 3),
    )


def test_to_die_is_more_than_to_be_defeated():
    (ability,) = read("entity", "When Test Card dies, draw a card.").program
    assert ability.triggers == (g.Trigger(Occurrence.DIES, Ref.THIS),)


@pytest.mark.parametrize(
    ("card_type", "text"),
    [
        ("effect", "Destroy target Nonblack entity."),
        ("spell", "Destroy target Nonblack creature."),
        ("attack", "Each Nonblack card gets +1."),
    ],
)
def test_a_capital_letter_does_not_make_a_class(card_type, text):
    reading = read(card_type, text)
    assert reading.program == ()
    assert [each.word for each in reading.unread] == ["Nonblack"]


def test_myths_enemies_are_the_other_teams_cards():
    enemies = Selector(PickMode.ALL, whose=Ref.OPPONENTS)
    assert read("attack", "Enemies get -1.").program == (
        g.Aura(enemies, (g.Add(Stat.SCORE, 1, -1),)),
    )


def test_myths_final_round_is_a_condition_and_no_title():
    (aura,) = read("attack", "Final Round: This card gets +3.").program
    assert aura.condition == p.Compare(p.RoundNumber(), "=", 4)


def test_a_card_in_the_crypt_may_be_of_any_type():
    (move,) = effects("effect", "Return target card from your crypt to your hand.")
    assert move.cards == Selector(PickMode.TARGET, (), Ref.YOU, place=Location.GRAVEYARD)


@pytest.mark.parametrize(
    ("card_type", "text", "english"),
    [
        (
            "spell",
            "Add a random Wolf to each player's hand.",
            "For each player, add a copy of a random Wolf creature card from the collection to"
            " that player's hand.",
        ),
        (
            "spell",
            "Transform your creatures into random Wolves.",
            "For each creature you control, transform that creature into a copy of a random Wolf"
            " creature card from the collection.",
        ),
        (
            "spell",
            "Summon a 2/2 Wolf. If you're holding a Spirit, summon two instead.",
            "If there is a Spirit creature card in your hand, summon two 2/2 Wolf creature tokens."
            " Otherwise, summon a 2/2 Wolf creature token.",
        ),
        (
            "creature",
            "Whenever this creature attacks, deal 1 damage to all other enemies.",
            "Whenever this creature attacks, deal 1 damage to each enemy character other than the"
            " attack's target.",
        ),
        (
            "effect",
            "Return target entity card and target item card from your crypt to your hand.",
            "Return target entity card from your crypt and target item card from your crypt to"
            " their owners' hands.",
        ),
        (
            "effect",
            "Mill two cards, then return an item card from your crypt to your hand.",
            "Put the top two cards of your deck into your crypt. Return an item card from your"
            " crypt of your choice to your hand.",
        ),
        (
            "item",
            "Whenever an entity is put into your crypt from the battleground, draw a card.",
            "Whenever an entity you control dies, draw a card.",
        ),
        (
            "entity",
            "Whenever you play a card that targets this entity, draw a card.",
            "Whenever this entity is targeted by an effect you control, draw a card.",
        ),
    ],
)
def test_it_plays_as_it_says(card_type, text, english):
    assert read(card_type, text)[1:] == (english, ())


@pytest.mark.parametrize(
    ("card_type", "text"),
    [
        ("spell", "Give your creatures +2 Attack this turn and Ward."),
        ("spell", "Gain control of a creature and give it Swift until end of turn."),
        ("spell", "Until end of turn, transform a creature into a 1/1 Toad and give it Swift."),
        ("spell", "Draw a card and gain 2 life for each creature you control."),
        ("spell", "Draw a card and deal 2 damage if you control a Wolf."),
        ("spell", "Deal 2 damage to a creature (or 4 if it is frozen)."),
        ("spell", "Deal 2 damage to the lowest Defense enemy."),
        ("spell", "Reveal a creature in each deck."),
        ("spell", "Return a creature from each graveyard to its owner's hand."),
        ("spell", "Choose one: Draw a card, gain 2 life, or deal 1 damage."),
        ("spell", "Discard cards."),
        ("creature", "Your Wolves cost 1 less and have Swift."),
        ("creature", "After this creature attacks, give it +2 Attack."),
        ("creature", "This spell has Ward."),
        ("creature", "On summon: If your opponent has a Wolf, destroy it."),
        ("creature", "Whenever this takes damage, draw a card and gain that much life."),
        ("entity", "When this entity dies, if an opponent controls a Mage, annihilate it."),
        ("effect", "Counter target card."),
        ("effect", "Destroy target item or entity with Airborne."),
        ("effect", "Target player adds 1 fire to your cache."),
        ("effect", "Target entity doesn't ready during your next upkeep."),
        ("entity", "When this entity dies, gain 1 gold for each sand counter on it."),
        ("item", "Sacrifice this item: Gain 1 gold for each sand counter on this item."),
    ],
)
def test_what_is_in_doubt_or_cannot_be_judged_is_manual(card_type, text):
    reading = read(card_type, text)
    assert reading.program == ()
    assert [each.sentence for each in reading.unread] == [text]


@pytest.mark.parametrize(
    ("card_type", "kept", "manual"),
    [
        ("spell", "Draw a card.", "Flip a coin."),
        ("spell", "Freeze target creature.", "If it was frozen, draw a card."),
        ("spell", "Destroy target creature.", "If it was damaged, draw a card."),
        ("spell", "For each player, that player may draw a card.", "If they do, gain 1 life."),
        ("spell", "Each player sacrifices a creature.", "If you can't, lose 2 life."),
        ("creature", "Blocker.", "Inspire: Draw a card."),
        ("entity", "Airborne.", "2 honor: End the turn."),
    ],
)
def test_a_card_keeps_the_sentences_that_are_understood(card_type, kept, manual):
    reading = read(card_type, f"{kept} {manual}")
    assert reading.english == kept
    assert [each.sentence for each in reading.unread] == [manual]


def test_a_card_keeps_its_keywords_beside_an_unknown_one():
    reading = read("entity", "Airborne, haste, Stealth")
    assert reading.english == "Airborne, Stealth."
    assert [each.word for each in reading.unread] == ["haste"]


@pytest.mark.parametrize(
    ("card_type", "text"),
    [
        ("effect", "As an additional cost to play this card, pay 2 stamina.\nDraw two cards."),
        ("effect", "Play this card only before attackers are named.\nDraw two cards."),
        ("spell", "Draw 3 cards. You can't play this while it rains."),
        ("spell", "Draw a card. If it rains, draw two instead."),
        ("spell", "Choose a creature. Tickle it."),
        ("entity", "Exhaust: Draw a card. Use only while it rains."),
        ("creature", "Whenever it rains, draw a card. Gain 2 life."),
    ],
)
def test_an_effect_is_manual_with_its_cost_its_limit_or_its_trigger(card_type, text):
    reading = read(card_type, text)
    assert reading.program == ()
    assert UnreadCause.DEPENDS in [each.cause for each in reading.unread]
