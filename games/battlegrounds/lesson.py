"""Battlegrounds' guided first game."""

from games.core.lesson import BotDoes, Do, Lesson, Picture, Say

LESSON = Lesson(
    seed="155",
    decks=(
        (
            "Whitewall Citadel", "Gryphon Outrider", "Levy Spearman", "Garrison Sword",
            "Gold Coffer", "Desperate Defense", "Ranger of the Marches", "Sound the Charge",
            "Banner of the Dawn", "Kennel Mastiff",
        ),
        ("Nightmare Tower", "Elite Succubus", "Bloodclaw Succubus") * 3,
    ),
    steps=(
        Say("Welcome! You each have 20 stamina. Take all of Pip’s, and you win.", ("Bot/stamina",)),
        Do(
            "next",
            "A turn goes through four phases. In upkeep you have drawn a card. Go on to "
            "deployment.",
        ),
        BotDoes("pass turn"),
        Say(
            "Gold pays for deploying cards, and it does not refill by itself. A card’s price is in "
            "its top corner.",
            ("You/gold",),
        ),
        Do(
            "deploy Whitewall Citadel",
            "You need a fortification before you can deploy fighters. The Citadel also earns 2 "
            "honor a turn.",
        ),
        Do("deploy Gold Coffer", "The Coffer is free, and pays 2 gold in each of your upkeeps."),
        Do(
            "deploy Gryphon Outrider",
            "Fighters are called entities. Deploy the Gryphon: it has 3 attack, on the left, and 3 "
            "health.",
        ),
        Do("deploy Levy Spearman", "Deploy the Spearman too. It is cheap, but has no attack yet."),
        Do(
            "deploy Garrison Sword -> Levy Spearman",
            "A weapon gives it one. Put the Sword in the Spearman’s hands.",
        ),
        Picture(
            "deployed",
            "The first deployment: a fortification, a coffer for income, and two entities. The "
            "letter A ties the sword to its wielder.",
        ),
        Do("next", "Your army is ready. Go on to the battle phase."),
        Do(
            "attack Gryphon Outrider -> Bot",
            "Entities can attack at once, and nothing guards Pip. Attack with the Gryphon.",
        ),
        Do(
            "pass turn",
            "An attack waits, in case anyone wants to respond. You will not, so pass for the rest "
            "of this turn.",
        ),
        Do("attack Levy Spearman -> Bot", "That took 3 stamina. Attack with the Spearman too."),
        Do("end", "Attacking has exhausted them both until your next upkeep. End the turn."),
        BotDoes("next"),
        Do("pass turn", "You may respond in Pip’s turn too, but that takes honor. Pass it all."),
        BotDoes("deploy Nightmare Tower"),
        BotDoes("deploy Elite Succubus"),
        BotDoes("next"),
        BotDoes("end"),
        Do("next", "Your cards are ready again, and have paid you gold and honor. Go on."),
        BotDoes("pass turn"),
        Do("deploy Banner of the Dawn", "An item stays in play. This one adds 1 to each attack."),
        Do("next", "Now go on to the battle."),
        Picture(
            "ladder",
            "Elite Succubus guards the tower, and the tower guards the player. Only the Airborne "
            "Gryphon can fly past both.",
        ),
        Say(
            "Pip is guarded now. Attacks must clear the entities first, then the fortifications, "
            "and only then reach Pip.",
            ("Elite Succubus", "Nightmare Tower"),
        ),
        Do(
            "attack Gryphon Outrider -> Bot",
            "But the Gryphon is Airborne, and only Airborne cards can stop it. Fly over to Pip.",
        ),
        Do("pass turn", "Let it land: pass for this turn."),
        Do(
            "attack Levy Spearman -> Elite Succubus",
            "The Spearman must fight on the ground. Its 4 attack is enough for the Succubus.",
        ),
        BotDoes("defend Elite Succubus"),
        Do(
            "end",
            "She hit back for 2 as she fell. An entity heals when its player’s turn ends, so end "
            "yours.",
        ),
        BotDoes("next"),
        Do("pass", "You have honor and a trick now. Pass only once, to keep your chance."),
        BotDoes("deploy Bloodclaw Succubus"),
        BotDoes("next"),
        Do("pass", "Pip has deployed a new entity, and wants to go to battle. Pass once more."),
        BotDoes("attack Bloodclaw Succubus -> Gryphon Outrider"),
        Do(
            "respond Desperate Defense -> Gryphon Outrider",
            "Her 3 damage would defeat your Gryphon. Respond! For 1 honor, Desperate Defense gives "
            "it 3 more health.",
        ),
        BotDoes("pass turn"),
        Picture(
            "chain",
            "Desperate Defense has answered an attack on the Gryphon. It was played last, so it "
            "resolves first.",
        ),
        Do(
            "pass turn",
            "Responses form a chain, and the last one resolves first. Pass for the turn, and the "
            "Gryphon lives.",
        ),
        BotDoes("end"),
        Do("next", "Pip has 10 stamina, and you can take it all this turn. Go on to deployment."),
        BotDoes("pass turn"),
        Do("deploy Ranger of the Marches", "Deploy the Ranger. Its Stealth slips past any guard."),
        Do("next", "Go on to the battle."),
        Do(
            "play Sound the Charge",
            "An effect costs honor, and works once. This one adds 2 to each attack in this turn.",
        ),
        Do("pass turn", "Pass for the turn, so that it resolves."),
        Do("attack Ranger of the Marches -> Bot", "Sneak the Ranger through to Pip, for 5."),
        Do("attack Gryphon Outrider -> Bot", "Now finish it from the air."),
    ),
    last_words="You won! Whole decks also have mages, an avatar, and cards with upkeep to pay. "
    "Press and hold a card to read it.",
)  # fmt: skip
