"""Mythic Challenge's guided first game."""

from games.core.lesson import BotDoes, Do, Lesson, Picture, Say

LESSON = Lesson(
    seed="104767",
    shared_deck=(
        "9C", "10C", "2D", "3D", "4D", "6D", "7D", "8D", "AD", "2H", "3H", "4H", "5H", "9H", "JH",
        "KH", "2S", "3S", "4S", "5S", "6S", "8S", "QS",
    ),
    steps=(
        Say(
            "Welcome! You win cards in small contests, called challenges. Each is a point, and "
            "most points win the game.",
            ("You/points", "Bot/points"),
        ),
        Say(
            "You each lay cards in your own field. If yours adds up to more when your turn starts, "
            "you take both fields.",
            ("You/field", "Bot/field"),
        ),
        Do(
            "play 8S",
            "A turn is one card. Those from 2 to 10 are soldiers, and count their number. Open "
            "with the 8♠.",
        ),
        BotDoes("play 9H"),
        Picture(
            "suits",
            "The 8♠ has claimed spades, and the 9♥ hearts. Another spade would take the lead.",
        ),
        Say(
            "Your first card claims its suit. For this challenge you play only spades, and Pip "
            "only hearts.",
            ("8S", "9H"),
        ),
        Do("play 5S", "Pip leads by 9 to 8. Add your 5♠, to make 13."),
        BotDoes("draw"),
        BotDoes("end"),
        Say(
            "Pip drew a card instead of playing. You still led as your turn began, so all three "
            "cards are yours.",
            ("You/pile", "You/points"),
        ),
        Do("play 7D", "The fields are empty, and every suit is free again. Start with the 7♦."),
        BotDoes("play 10C"),
        Do("draw", "You may always draw instead of playing. Save your cards, and try your luck."),
        Do("play 6D", "A diamond! If the card that you draw fits, you may play it at once."),
        BotDoes("play 9C"),
        Picture(
            "ace",
            "The clubs lead by 19 to 13, but both are soldiers. The Ace of diamonds will send them "
            "back to their player’s hand.",
        ),
        Say(
            "Pip has 19 to your 13. But Aces, Kings, Queens and Jacks count 10, and each has a "
            "power.",
            ("AD", "KH", "JH"),
        ),
        Do("play AD", "An Ace sends the other side’s soldiers back to their hand. Play the A♦."),
        BotDoes("draw"),
        BotDoes("end"),
        Say(
            "Three more points! The deck is empty now. From here you must play, and the game ends "
            "when someone cannot.",
            ("deck",),
        ),
        Do("play KH", "A King lets you play soldiers in pairs, from your next turn. Play the K♥."),
        BotDoes("play 10C"),
        Do("play 4H 5H", "It is 10 each, and a tie wins nothing. Play your 4♥ and 5♥ together."),
        BotDoes("play 9C"),
        Picture(
            "jack",
            "The King has let two soldiers in at once, and the fields are level at 19. The Jack of "
            "hearts can capture the 10♣.",
        ),
        Do(
            "play JH -> 10C",
            "Level again. A Jack captures a soldier, straight into your points. Play yours, and "
            "take the 10♣.",
        ),
    ),
    last_words="Pip has no club left, so you win! A whole deck has jokers too, and a Queen stops "
    "Jacks, Kings and Aces.",
)  # fmt: skip
