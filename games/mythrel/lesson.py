"""Mythrel's guided first game."""

from games.core.lesson import BotDoes, Do, Lesson, Picture, Say

LESSON = Lesson(
    seed="17",
    decks=(
        (
            "Ember Whelp", "Orchard Boar", "Bronze Dirk", "Hurled Coal", "Cliff Raptor",
            "Thirsting Blade", "Skyfall", "Moor Giant", "Ironbark Elder", "Pyre Serpent",
            "Glacier Mammoth", "Deepwood Colossus",
        ),
        ("Thicket Mouse", "Wicket Guard", "Dune Jackal", "Toll Troll") * 3,
    ),
    steps=(
        Say("Welcome! You each have 35 life. Take all of Pip’s, and you win.", ("Bot/life",)),
        Say(
            "These cards are your hand. Press and hold any card, or point at it, to read it in "
            "full.",
            ("You/hand",),
        ),
        Do("keep", "You could swap this hand once, but it has cheap cards to start with. Keep it."),
        BotDoes("keep"),
        Say(
            "Mana pays for cards. You have 1 now. It refills every turn, and is 1 more each time.",
            ("You/mana",),
        ),
        Do("play Ember Whelp", "A card’s price is in its top corner. The Whelp costs 1: play it."),
        Say(
            "A creature’s bottom corners show its attack, on the left, and its defense: how much "
            "damage destroys it.",
            ("Ember Whelp",),
        ),
        Do(
            "attack Ember Whelp -> Bot",
            "Most creatures must wait a turn, but this one is Swift. Attack Pip with it.",
        ),
        Do("end", "Pip is down to 33. Your mana is spent and your Whelp has struck: end the turn."),
        BotDoes("play Thicket Mouse"),
        BotDoes("end"),
        Do("play Orchard Boar", "You have drawn a card, and have 2 mana. Play Orchard Boar."),
        Picture(
            "creatures",
            "The second turn. Two mana have paid for Orchard Boar, which sleeps for now. Ember "
            "Whelp can attack Thicket Mouse or the player.",
        ),
        Say("The Boar is not Swift, so it sleeps until your next turn.", ("Orchard Boar",)),
        Do(
            "attack Ember Whelp -> Bot",
            "You choose each target. The Mouse would hit back, and Pip cannot: attack Pip.",
        ),
        Do("end", "Each creature attacks once a turn, so that is all. End the turn."),
        BotDoes("play Wicket Guard"),
        BotDoes("attack Thicket Mouse -> You"),
        BotDoes("end"),
        Picture(
            "blocker",
            "Wicket Guard is a Blocker, so attacks must go at it first. Bronze Dirk would give the "
            "Boar enough attack to destroy it.",
        ),
        Say(
            "The Mouse bit you, and Pip has played a Blocker. While it stands, your creatures can "
            "attack nothing else.",
            ("Wicket Guard",),
        ),
        Do(
            "play Bronze Dirk -> Orchard Boar",
            "The Guard has 4 defense, and your Boar only 3 attack. Equipment helps: give it the "
            "Dirk.",
        ),
        Do("attack Orchard Boar -> Wicket Guard", "The Boar now has 5 attack. Destroy the Guard."),
        Do(
            "play Hurled Coal -> Thicket Mouse",
            "A spell works once, and is gone. Use your other 2 mana to throw Hurled Coal at the "
            "Mouse.",
        ),
        Do("attack Ember Whelp -> Bot", "The way is clear again. Send the Whelp at Pip."),
        Do("end", "Nothing of Pip’s is left standing. End the turn."),
        BotDoes("play Dune Jackal"),
        BotDoes("attack Dune Jackal -> Ember Whelp"),
        BotDoes("end"),
        Say(
            "Pip’s Dune Jackal attacked your Whelp. Creatures hit each other at the same moment, "
            "so both went to the graveyard.",
            ("You/graveyard", "Bot/graveyard"),
        ),
        Do("play Cliff Raptor", "You have 4 mana. Cliff Raptor is Swift too: play it."),
        Do(
            "play Thirsting Blade -> Cliff Raptor",
            "A few cards cost life instead of mana. You can spare 5: give the Raptor the Blade.",
        ),
        Do("attack Cliff Raptor -> Bot", "That makes 9 attack. Hit Pip with the Raptor."),
        Do("attack Orchard Boar -> Bot", "The Boar keeps its Dirk for good. Attack with it too."),
        Do("end", "Pip has 15 life left. End the turn."),
        BotDoes("play Toll Troll"),
        BotDoes("end"),
        Picture(
            "finish",
            "Toll Troll is no Blocker. The Raptor’s 9 attack and Skyfall’s 6 damage take the last "
            "15 life.",
        ),
        Say(
            "The Troll is big, but it is no Blocker, so you can go round it. Before each turn, "
            "count whether you can win.",
            ("Toll Troll", "Bot/life"),
        ),
        Do("attack Cliff Raptor -> Bot", "9 from the Raptor and 6 from a spell make 15. Attack!"),
        Do("play Skyfall -> Bot", "Some spells can hit a player. Finish it with Skyfall."),
    ),
    last_words="You won! In a free game you will meet Ward, Toxic and Frost. Press and hold a card "
    "to see what they mean.",
)  # fmt: skip
