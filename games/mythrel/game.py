from games.core.game import Game, Option
from games.mythrel.advice import MythrelAdvice
from games.mythrel.cards import MythrelCard, MythrelSchema
from games.mythrel.decks import MythrelDeckRules
from games.mythrel.lesson import LESSON
from games.mythrel.looks import MythrelLooks
from games.mythrel.named_cards import NAMED_CARDS
from games.mythrel.position import STARTING_LIFE
from games.mythrel.realms import REALMS
from games.mythrel.rules import MythrelRules


class Mythrel(Game[MythrelCard]):
    key = "mythrel"
    name = "Mythrel"
    blurb = "Summon creatures, cast spells, and take your opponent from 35 life to none."
    sort_order = 1
    schema = MythrelSchema()
    named_cards = NAMED_CARDS
    deck_rules = MythrelDeckRules()
    rules = MythrelRules()
    looks = MythrelLooks()
    advice = MythrelAdvice()
    lesson = LESSON
    starting_total = STARTING_LIFE
    options = (
        Option("first_turn_mana", ("1", "2"), "The mana of each player's first turn."),
        Option(
            "deck_out",
            ("last_card", "failed_draw"),
            "Whether a player loses on drawing their last card, or on failing to draw one.",
        ),
        Option(
            "concede",
            ("ends", "idles"),
            "Whether conceding ends the game, or leaves an idle seat to be finished off.",
        ),
    )
    ladders = ("events", "casual", "origin", "vortex", "league")
    realms = REALMS


GAME = Mythrel()
