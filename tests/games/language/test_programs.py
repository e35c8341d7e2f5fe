"""The exact programs of the main constructs."""

import pytest

from games.battlegrounds.attack_words import LEGAL_TARGET
from games.core.language import phrases as p
from games.core.language import program as g
from games.core.language.phrases import Location, Occurrence, PickMode, Ref, Selector, Stat
from games.core.language.text import KnownWords
from tests.games.language.suite import Text
from tests.games.language.texts import KNOWN

CREATURE, ENTITY = ("creature",), ("entity",)
A_CREATURE, AN_ENTITY = Selector(PickMode.TARGET, CREATURE), Selector(PickMode.TARGET, ENTITY)
ANY_TARGET = Selector(PickMode.TARGET, ("creature", "player"))
YOUR_WOLVES = Selector(PickMode.ALL, CREATURE, Ref.YOU, (p.OfKind("wolf"),))
A_CARD_IN_HAND = Selector(PickMode.CHOSEN, (), Ref.YOU, place=Location.HAND)
OTHER, DRAW = p.Except(Ref.THIS), g.Draw(Ref.YOU, 1)
PLUS_TWO = (g.Add(Stat.ATTACK, 2),)


def program(game, card_type, text):
    reading = Text(game, card_type, text).read()
    assert reading.unread == ()
    return reading.program


SPELLS = {
    "Deal three damage.": [g.Damage(ANY_TARGET, 3)],
    "Test Card deals 3 damage to any target.": [g.Damage(ANY_TARGET, 3)],
    "Give a creature +2 Attack.": [g.Modify(A_CREATURE, PLUS_TWO)],
    "Target creature gets +2/+0 this turn.": [g.Modify(A_CREATURE, PLUS_TWO, g.Duration.THIS_TURN)],
    "Destroy up to two enemy creatures with 3 or less Attack.": [
        g.Destroy(
            Selector(
                PickMode.TARGET,
                CREATURE,
                Ref.OPPONENTS,
                (p.Compared(Stat.ATTACK, "<=", 3),),
                count=2,
                up_to=True,
            )
        )
    ],
    "Silence the creature with the highest cost.": [
        g.Silence(Selector(PickMode.HIGHEST, CREATURE, ranked_by=Stat.COST))
    ],
    "Gain 2 life for each Wolf you control.": [
        g.Gain(Ref.YOU, "life", p.Arithmetic("*", 2, p.Count(YOUR_WOLVES)))
    ],
    "Double a creature's Attack.": [
        g.Modify(A_CREATURE, (g.Add(Stat.ATTACK, p.StatValue(Ref.EACH, Stat.ATTACK)),))
    ],
    "Deal 2 damage to a creature. If that defeats it, draw a card.": [
        g.Damage(A_CREATURE, 2),
        g.If(p.Dead(Ref.THAT), (DRAW,)),
    ],
    "Deal 1 damage. If you have a Wolf, deal 4 instead.": [
        g.Choose(ANY_TARGET),
        g.If(
            p.Compare(p.Count(YOUR_WOLVES), ">=", 1),
            (g.Damage(Ref.THAT, 4),),
            (g.Damage(Ref.THAT, 1),),
        ),
    ],
    "You may discard a card to draw a card.": [
        g.May((g.Discard(A_CARD_IN_HAND),)),
        g.If(p.Did(), (DRAW,)),
    ],
    "Choose one - Draw a card; or restore 2 health.": [
        g.ChooseMode(((DRAW,), (g.Heal(ANY_TARGET, 2),)))
    ],
    "Summon two 2/1 Wolves with Swift.": [
        g.Create(g.TokenSpec("Wolf", 2, 1, ("swift",), ("wolf",)), 2)
    ],
    "Add a Reed Rat to your hand.": [g.Create(g.CardNamed("Reed Rat"), to=Location.HAND)],
    "Return a creature to its owner's hand.": [g.MoveCards(A_CREATURE, Location.HAND)],
    "Mill two cards.": [
        g.MoveCards(
            Selector(PickMode.TOP, (), Ref.YOU, place=Location.DECK, count=2), Location.GRAVEYARD
        )
    ],
    "The next time you gain life this turn, draw a card.": [
        g.Lasting(
            g.Triggered((g.Trigger(Occurrence.GAINS_LIFE, Ref.YOU),), (DRAW,)),
            g.Duration.THIS_TURN,
            once=True,
        )
    ],
}

CREATURES = {
    "Ward, Swift": g.Keywords(("ward", "swift")),
    "On death: Draw a card.": g.Triggered((g.Trigger(Occurrence.DIES, Ref.THIS),), (DRAW,)),
    "The first time a friendly Wolf attacks each turn, draw a card.": g.Triggered(
        (g.Trigger(Occurrence.ATTACKS, YOUR_WOLVES),), (DRAW,), once_a_turn=True
    ),
    "Your other creatures have +2 Attack.": g.Aura(
        Selector(PickMode.ALL, CREATURE, Ref.YOU, (OTHER,)), PLUS_TWO
    ),
    "Has +2 Attack during your turn.": g.Aura(Ref.THIS, PLUS_TWO, p.TurnOf(Ref.YOU)),
    "Your Wolves cost 1 less.": g.CostRule(YOUR_WOLVES, g.Add(Stat.COST, 1, -1)),
    "Takes 1 less damage.": g.Prevention(Ref.THIS, amount=1),
}

BATTLEGROUNDS = {
    ("effect", "Deal 3 damage."): g.OnPlay((g.Damage(LEGAL_TARGET, 3),)),
    ("effect", "Put a +1/+1 counter on an entity."): g.OnPlay((g.PutCounters(AN_ENTITY, "+1/+1"),)),
    ("item", "Exhaust, 2 gold, Discard a card: Draw a card. Use only once a turn."): g.Activated(
        g.AbilityCost((("gold", 2),), exhaust=True, effects=(g.Discard(A_CARD_IN_HAND),)),
        (DRAW,),
        once_a_turn=True,
    ),
    ("entity", "During your upkeep, pay 1 gold or eliminate it."): g.Upkeep((("gold", 1),)),
    ("armament", "Equipped entity gets +2/+0."): g.Aura(Ref.WIELDER, PLUS_TWO),
    ("entity", "Whenever Test Card becomes blocked, draw a card."): g.Triggered(
        (g.Trigger(Occurrence.DEFENDS, Selector(PickMode.ALL, ENTITY), Ref.THIS),), (DRAW,)
    ),
}


@pytest.mark.parametrize("text", SPELLS)
def test_a_mythrel_spell(text):
    assert program("mythrel", "spell", text) == (g.OnPlay(tuple(SPELLS[text])),)


@pytest.mark.parametrize("text", CREATURES)
def test_a_mythrel_creature(text):
    assert program("mythrel", "creature", text) == (CREATURES[text],)


@pytest.mark.parametrize(("card_type", "text"), BATTLEGROUNDS)
def test_a_battlegrounds_card(card_type, text):
    assert program("battlegrounds", card_type, text) == (BATTLEGROUNDS[card_type, text],)


def test_myth_reads_a_bonus_for_every_human():
    text = "+2 is added to the score of every human in play, meaning all humans on both teams."
    humans = Selector(PickMode.ALL, filters=(p.OfKind("human"),))
    assert program("myth", "attack", text) == (g.Aura(humans, (g.Add(Stat.SCORE, 2),)),)


@pytest.mark.parametrize(
    "opening",
    [
        "If it's played in the same round as Reed Rat",
        "If Test Card and Reed Rat are played in the same round",
    ],
)
def test_each_of_two_myth_partners_adds_only_its_own_bonus(opening):
    partner = Selector(PickMode.ALL, filters=(p.HasName("Reed Rat"), OTHER))
    assert program("myth", "attack", f"{opening}, +2 is added to each card's score.") == (
        g.Aura(Ref.THIS, (g.Add(Stat.SCORE, 2),), p.Compare(p.Count(partner), ">=", 1)),
    )


def test_myth_makes_a_hybrid_of_the_card_that_it_is_played_with():
    text = "If it's played with a Reed Rat card, that Reed Rat becomes hybridized."
    rats = Selector(PickMode.ALL, (), Ref.TEAM, (p.HasName("Reed Rat"), OTHER))
    assert program("myth", "attack", text) == (
        g.Aura(rats, (g.GiveKeyword("hybrid"),), p.Compare(p.Count(rats), ">=", 1)),
    )


def test_cards_that_share_a_text_share_its_reading_until_the_hall_knows_more():
    def read(kinds, name_of=KNOWN.name_of):
        known = KnownWords(frozenset(kinds), name_of)
        return Text("mythrel", "spell", "Give a Toad Ward. Summon a Reed Rat.", known=known).read()

    assert read(["toad"]) is read(["toad"])
    assert not read(["toad"]).unread
    assert read(["newt"]).unread
    assert read(["toad"], lambda phrase: None).unread
