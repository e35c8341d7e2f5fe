"""MYTH's guided first game."""

from games.core.lesson import BotDoes, Do, Lesson, Picture, Say

LESSON = Lesson(
    seed="0",
    decks=(
        (
            "Zeus", "Achilles", "Ajax", "Odysseus", "Spartan Infantry", "Cerberus", "Ares",
            "Apollo", "Artemis", "Athena", "Echidna", "Minotaur", "Hydra",
        ),
        (
            "Odin", "Berserker", "Village Watch", "Longship Crew", "Fenrir", "Surtr", "Draugr",
            "Heimdall", "Sigurd", "Fjord Raider", "Tyr", "Baldr", "Nidhogg",
        ),
    ),
    steps=(
        Say(
            "Welcome! You each start with 80 health. Whoever has more after four rounds wins.",
            ("You/health", "Bot/health"),
        ),
        Say(
            "These twelve cards must last the game, three to a round. Press and hold one, or point "
            "at it, to read it.",
            ("You/hand",),
        ),
        Do("play Achilles", "A number on the left adds to your attack. Place Achilles, for 7."),
        BotDoes("play Berserker"),
        Do(
            "play Ajax",
            "Pip’s Berserker attacks for 5. A number on the right is defense, and Ajax has just 5. "
            "Place him.",
        ),
        BotDoes("play Village Watch"),
        Do("play Odysseus", "A hybrid adds to both attack and defense. Place Odysseus."),
        BotDoes("play Longship Crew"),
        Picture(
            "round",
            "The holders are full. An attack of 10 against a defense of 1 will do 9 damage, and 8 "
            "against 8 will do none.",
        ),
        Say(
            "Damage is attack less defense. Your 10 against 1 will cost Pip 9 health. Pip’s 8 "
            "against your 8 does nothing.",
            ("You/attack", "Bot/defense"),
        ),
        Do(
            "pass",
            "Before the round is scored you may call on your leader, but only once a game. Save "
            "Zeus, and pass.",
        ),
        BotDoes("pass"),
        BotDoes("play Fenrir"),
        Do(
            "play Spartan Infantry",
            "Those cards are spent, and Pip opens round 2 with Fenrir. Place your weakest card, "
            "for a reason.",
        ),
        BotDoes("play Surtr"),
        Do("play Cerberus", "Now 15 attack is coming at you. Place Cerberus to take 6 off it."),
        BotDoes("play Draugr"),
        Do("play Ares", "Pip has no defense at all, so every point will land. Place Ares."),
        BotDoes("pass"),
        Picture(
            "leader",
            "The moment for Zeus: giving up Spartan Infantry, with 1 attack, removes Fenrir, "
            "with 8.",
        ),
        Do(
            "invoke Zeus with Spartan Infantry -> Fenrir",
            "Zeus removes one card of yours and one of Pip’s. Give up the Infantry to be rid of "
            "Fenrir.",
        ),
        BotDoes("pass"),
        Do("play Apollo", "You lost 4 health instead of 12. In round 3, start with Apollo."),
        BotDoes("play Heimdall"),
        Do(
            "play Artemis",
            "Some cards help each other. Apollo and Artemis each get 1 more beside the other: "
            "place her.",
        ),
        BotDoes("play Sigurd"),
        Do("play Athena", "Both now show 6. Add Athena, a hybrid, to blunt Pip’s Sigurd."),
        BotDoes("play Fjord Raider"),
        BotDoes("invoke Odin -> Heimdall"),
        BotDoes("play Tyr"),
        Say(
            "Pip has a leader too. Odin doubled Heimdall’s defense, so your 16 attack did only 4 "
            "damage.",
            ("Odin",),
        ),
        Do(
            "play Echidna",
            "This is the last round. Echidna gives 2 more to your other monsters, and you have "
            "two. Place her.",
        ),
        BotDoes("play Baldr"),
        Do("play Minotaur", "Place the Minotaur, and see its 6 become 8."),
        BotDoes("play Nidhogg"),
        Picture(
            "abilities",
            "Echidna lifts the Minotaur from 6 to 8, and will lift the Hydra too. A changed number "
            "has another colour.",
        ),
        Do("play Hydra", "A hybrid gets the bonus on both sides. Finish with the Hydra."),
    ),
    last_words="You won, by 70 health to 50! In a full game, your twelve cards are drawn from a "
    "deck of 24.",
)  # fmt: skip
