"""Any text at all gives a card, and any program that loads can be compiled and printed."""

from random import Random

import pytest

from games.core.language.compiler import compile_program
from games.core.language.text import NotUnderstood, UnreadCause
from tests.games.language.suite import EXAMPLES, LANGUAGES, Text
from tests.games.language.texts import KNOWN

ODDITIES = [*"\u0301\u200b\x00\ud800İßﬁ²٣½…•\"“(){}[]~\n.:,;-—'/%😀", "'s", "+x", "+0", "999", " "]


def junk(random, texts):
    first, second = (random.choice(texts).split(" ") for _ in range(2))
    cut = random.randrange(len(first))
    match random.randrange(5):
        case 0:
            return "".join(random.choices(ODDITIES, k=random.randint(1, 6)))
        case 1:
            first[cut] = random.choice(["", first[cut]]) + random.choice(ODDITIES)
        case 2:
            first[cut:] = second[random.randrange(len(second)) :]
        case 3:
            first[-1:] = [first[-1].rstrip(".") + random.choice([".", ", then", " and"]), *second]
        case 4:
            first[cut : cut + 3] *= random.randint(2, 6)
    return " ".join(first)


@pytest.mark.parametrize("game", LANGUAGES)
def test_junk_is_read_or_refused(game):
    random, language, loaded = Random(game), LANGUAGES[game], 0
    texts = [each.text for each in EXAMPLES if each.game == game]
    for number in range(500):
        text, card_type = junk(random, texts), random.choice(language.words.types[:-1])
        name = random.choice(["Reed Rat", "Draw", "", random.choice(ODDITIES)])
        reading = language.read(text, name=name, card_type=card_type, known=KNOWN)
        assert language.load(reading.english, card_type) == reading.program
        if reading.unread and number % 10 == 0:
            language.nearest(text, name=name, card_type=card_type, known=KNOWN)
        try:
            program = language.load(text, card_type)
        except NotUnderstood:
            continue
        compile_program(program)
        loaded += bool(language.write(program, card_type))
    assert loaded > 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (Text("myth", "attack", "The next token costs nothing."), "A token cannot have a cost."),
        (
            Text("mythrel", "spell", "Draw a card unless you've cast another player this turn."),
            "A player cannot be played.",
        ),
    ],
)
def test_a_noun_that_is_no_card_of_the_game_is_manual(text, message):
    assert [each.message for each in text.read().unread] == [message]


def test_a_word_that_is_only_an_accent_is_manual():
    assert Text("myth", "attack", "\u0301").read().unread[0].word == "\u0301"


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card. " * 200,
        "If you control a Wolf, " * 20 + "draw a card. " + "you may " * 70 + "draw a card.",
        "Destroy a creature" + " other than a creature" * 40 + ".",
        ("Target creature " + "gets +1/+1 and " * 8 + "gets +1/+1. ") * 13,
        "(" * 2000,
    ],
    ids=["too long", "deep", "nested", "ambiguous", "brackets"],
)
def test_a_text_that_is_too_involved_is_manual(text):
    assert Text("mythrel", "spell", text).read().unread


@pytest.mark.parametrize(
    ("card_type", "english", "message"),
    [
        ("spell", "99 times, 99 times, draw a card.", "repeated again"),
        ("spell", "For each creature, for each creature, draw a card.", "repeated again"),
        ("spell", "Destroy that creature.", "not clear"),
        ("spell", "Destroy target creature card in your hand.", "hidden card"),
        ("creature", "A random creature has +1 attack.", "picks nothing"),
        ("creature", "Exhaust: Draw a card.", "is not a program"),
        ("leader", "Draw a card.", "not a type of card"),
        ("spell", "Draw a card. " * 500, "more than 6,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_stored_program_that_cannot_run_is_refused(card_type, english, message):
    with pytest.raises(NotUnderstood, match=message):
        LANGUAGES["mythrel"].load(english, card_type)


@pytest.mark.parametrize(
    ("text", "word", "cause", "nearest"),
    [
        ("Destroy target craeture.", "craeture", UnreadCause.WORD, "Destroy target creature."),
        ("Destroy target Wolff.", "Wolff", UnreadCause.KIND, "Destroy target Wolf."),
        ("Draw a card (if you like).", "(if", UnreadCause.BRACKET, "Draw a card."),
        ("Summon a Bog Toad.", "Bog", UnreadCause.CARD, None),
    ],
)
def test_a_manual_sentence_says_where_reading_stopped_and_what_works(text, word, cause, nearest):
    card = Text("mythrel", "spell", text)
    (unread,) = card.read().unread
    assert (unread.sentence, unread.word, unread.cause) == (text, word, cause)
    offered = card.language.nearest(text, name=card.name, card_type="spell", known=KNOWN)
    assert offered == (nearest or offered)
    assert card.read(offered).program
    assert not card.read(offered).unread
