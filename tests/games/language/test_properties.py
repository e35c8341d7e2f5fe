"""What holds for every text in the suite."""

import pytest

from games.core.language import phrases, program
from games.core.language.compiler import compile_program
from games.core.language.traversal import walk
from tests.games.language.mutations import mutations
from tests.games.language.suite import AUTOMATIC, LANGUAGES, MANUAL_ROWS

pytestmark = pytest.mark.slow


def texts_of(game):
    return [text for text in AUTOMATIC if text.game == game]


@pytest.mark.parametrize("game", LANGUAGES)
def test_each_text_is_automatic(game):
    assert [text.text for text in texts_of(game) if text.read().unread] == []


@pytest.mark.parametrize("game", LANGUAGES)
def test_a_program_printed_back_compiles_to_the_same_program(game):
    for text in texts_of(game):
        reading = text.read()
        assert reading.program
        assert text.language.load(reading.english, text.card_type) == reading.program
        # An editor may paste "Plays as" into a card, too.
        assert text.read(reading.english) == reading
        compile_program(reading.program)


@pytest.mark.parametrize("game", LANGUAGES)
def test_a_changed_word_changes_the_program_or_makes_it_manual(game):
    unnoticed, tried = [], 0
    for text in texts_of(game):
        meant = text.read().program
        for changed in mutations(text.text, text.name):
            reading, tried = text.read(changed), tried + 1
            if reading.program == meant and not reading.unread:
                unnoticed.append(changed)
    assert unnoticed == []
    assert tried > 500


def test_the_suite_uses_every_part_that_a_program_can_have():
    used = {type(part) for text in AUTOMATIC for part in walk(text.read().program)}
    nodes = {
        each
        for each in phrases.ProgramNode.__subclasses__()
        if each.__module__ in (phrases.__name__, program.__name__)
    }
    assert nodes - used == set()


def test_the_manuals_examples_play_as_it_says():
    assert {text.game for text, _ in MANUAL_ROWS} == set(LANGUAGES)
    assert [(text.text, text.read().english) for text, _ in MANUAL_ROWS] == [
        (text.text, english) for text, english in MANUAL_ROWS
    ]
