"""MON's guided first game."""

from games.core.lesson import BotDoes, Do, Lesson, Picture, Say

LESSON = Lesson(
    seed="13099",
    steps=(
        Say(
            "Welcome! You and Pip each have an army of five. Win battles until Pip has nobody "
            "left.",
            ("You/army", "Bot/army"),
        ),
        Say(
            "Each character has two attacks, sword and candle. Its shield stops a sword, and its "
            "humour stops a candle.",
            ("You/hand",),
        ),
        Do(
            "attack sword Corvex",
            "You attack first, and Pip answers without seeing your card. Corvex has a sword of 8: "
            "use it.",
        ),
        BotDoes("defend Nettle"),
        Picture(
            "battle",
            "Corvex’s sword of 8 has met a shield of 1. With the dice that is 12 against 2, so "
            "Corvex and the die card Kessel join the weary.",
        ),
        Say(
            "Your sword of 8 met a shield of 1. Then you each drew a card from the pile, and added "
            "its die: 12 beats 2.",
            ("You/die", "Bot/die"),
        ),
        Say(
            "The winner recruits the card that was their die. Corvex and Kessel now rest, weary, "
            "until the next round.",
            ("You/weary",),
        ),
        Do(
            "attack candle Hobbin",
            "The winner also attacks next. Hobbin has a poor sword, but a candle of 8. Attack with "
            "the candle.",
        ),
        BotDoes("defend Wyrran"),
        Do(
            "attack candle Xandry",
            "Won again: your army is 7, and Pip’s is 3. Now try Xandry’s candle of 6.",
        ),
        BotDoes("defend Fennick"),
        BotDoes("attack sword Donolen"),
        Say(
            "Fennick’s humour was too much. A beaten character goes under the dice pile, face up: "
            "Xandry is now undead.",
            ("fallen",),
        ),
        Picture(
            "defend",
            "The attacker’s card is face down, and only the sword is called. Wicket, with a shield "
            "of 7, is the best answer.",
        ),
        Do(
            "defend Wicket",
            "Pip won, and attacks with a hidden sword. Defend with your best shield: Wicket’s 7.",
        ),
        Do(
            "attack sword Dag",
            "A defender who wins gets a recruit too, and the attack. Dag is your last card: use "
            "the sword.",
        ),
        BotDoes("defend Lurra"),
        BotDoes("attack sword Fennick"),
        Say(
            "An empty hand ends the round. Your whole army is back in hand, and the undead are "
            "shuffled into the pile.",
            ("You/hand", "undead"),
        ),
        Do(
            "defend Wicket",
            "The smaller army starts a round, so Pip attacks. It is a sword again: send Wicket.",
        ),
        Say(
            "10 against 10 is a tie. Both fighters are weary, nobody is recruited, and the attack "
            "passes to you.",
            ("You/die", "Bot/die"),
        ),
        Picture(
            "undead",
            "The undead Xandry lies on top of the dice pile, and will be the attacker’s die. A win "
            "now recruits it.",
        ),
        Do(
            "attack sword Corvex",
            "The undead Xandry is on top of the pile, and will be your die. Win it back with "
            "Corvex’s sword!",
        ),
        BotDoes("defend Norrik"),
        BotDoes("attack candle Fennick"),
        Say(
            "An undead in your army needs no dice. It beats whatever it meets, and then leaves the "
            "game.",
            ("Xandry",),
        ),
        Do("defend Xandry", "Pip is attacking with the very last card. Meet it with Xandry."),
    ),
    last_words="You won! Attack with your highest number, defend with the one that fits, and save "
    "an undead for when it counts.",
)
