import pytest

from games.challenge.game import GAME
from games.core.errors import UnknownCard, UnreadableMove
from games.core.schema import BadCard
from tests.games.scripted_game import ScriptedGame


def test_the_sample_deck_has_its_four_peoples_and_values():
    find, face = GAME.samples.catalog.find, GAME.schema.face
    peoples = [face(find(name)).type_line.split()[0] for name in ("2C", "2H", "2D", "2S")]
    assert peoples == ["Orcs", "Elves", "Dwarves", "Undead"]
    values = [find(name).value for name in ("2C", "10C", "JC", "QC", "KC", "AC", "Fairy", "Imp")]
    assert values == [2, 10, 10, 10, 10, 10, 0, 0]
    assert len(GAME.samples.catalog.all()) == 54


@pytest.mark.parametrize("text", ["Imp 10H", "10h imp", "TH, Imp", "10♥ and Imp", "Imp+10♥️"])
def test_a_play_is_read_as_people_type_it(text):
    step = ScriptedGame("challenge").referee.submit(f"Ana: play {text}")
    assert step.line == "Ana: play Imp 10H"


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ("play 11H", UnknownCard),
        ("play", UnreadableMove),
        ("play ,", UnreadableMove),
        ("play " + "2S " * 50, UnreadableMove),
        ("name " + "x" * 81, UnreadableMove),
        ("draw -> Ben", UnreadableMove),
        ("attack 2S", UnreadableMove),
    ],
)
def test_what_is_no_move_is_unreadable(move, refusal):
    assert isinstance(ScriptedGame("challenge").refused(f"Ana: {move}"), refusal)


def test_a_real_card_takes_the_place_of_its_sample_and_answers_to_its_code():
    cards = [
        GAME.schema.read({"name": "Mad Jack, the Elf", "rank": "jack", "suit": "Elves"}),
        GAME.schema.read({"name": "Bone Guard", "rank": "8.0", "suit": "♠"}),
    ]
    game = ScriptedGame("challenge", cards=cards)
    assert {"JH", "8S"}.isdisjoint(game.state.setup.shared_deck)
    game.play("Ana: play bone guard", "Ben: play Fairy JH -> 8S")
    line = game.referee.steps[-1].line
    assert line == 'Ben: play Fairy "Mad Jack, the Elf" -> Bone Guard'
    assert game.play("Ben: undo", line).cards("Ben/pile") == ["Bone Guard"]


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ({"name": "Puck", "rank": "Imp", "suit": "hearts"}, "suit"),
        ({"name": "Guard", "rank": "5"}, "suit"),
        ({"name": "6H", "rank": "5", "suit": "hearts"}, "name"),
        ({"name": "Guard", "rank": "11", "suit": "hearts"}, "rank"),
    ],
)
def test_a_card_that_fits_no_place_is_refused(cells, column):
    with pytest.raises(BadCard) as caught:
        GAME.schema.read(cells)
    assert list(caught.value.problems) == [column]
