import pytest

from tests.decks.conftest import EXAMPLES
from tests.fixtures.running import run_command


def check(*arguments, game="mythrel"):
    return run_command("deck_check", *arguments, "--game", game, "--json")


@pytest.fixture
def file_of(tmp_path):
    def write(text, name="deck.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_the_rulebooks_list_is_read_as_printed_and_is_legal(battlegrounds):
    ran = check(EXAMPLES / "succubus-slaughter.txt", game="battlegrounds")
    (found,) = ran.objects
    assert (ran.exit, found["verdict"], found["name"]) == (0, "legal", "Succubus Slaughter")
    assert (sum(found["main"].values()), sum(found["sideboard"].values())) == (40, 10)
    assert found["main"]["Priest of Cthulu"] == found["sideboard"]["Priest of Cthulu"] == 2


def test_the_untidy_list_is_the_same_deck_as_the_clean_one(examples):
    ran = check(EXAMPLES / "mythrel-legal.txt", EXAMPLES / "mythrel-untidy.txt")
    clean, untidy = ran.objects
    assert (ran.exit, clean["verdict"], sum(clean["main"].values())) == (0, "legal", 25)
    assert (untidy["main"], untidy["sideboard"]) == (clean["main"], {})
    assert untidy["name"] == "Weekend aggro"


def test_unknown_cards_count_towards_the_size_and_leave_a_deck_unverified(mythrel, file_of):
    ran = check(file_of(mythrel.samples.decks[0].text.replace("Ember Whelp", "Ember Welp")))
    (found,) = ran.objects
    assert (ran.exit, found["verdict"], found["main"]["Ember Welp"]) == (1, "unverified", 4)
    (problem,) = found["problems"]
    assert (problem["rule"], problem["card"]) == ("unknown-card", "Ember Welp")
    assert 'Did you mean "Ember Whelp"' in problem["message"]


def test_each_file_gets_its_object_in_order_and_the_worst_sets_the_exit(mythrel, file_of, tmp_path):
    files = [
        file_of("1 Kiln Imp\n-2 Ember Whelp", "bad.txt"),
        file_of("5 Kiln Imp", "small.txt"),
        tmp_path / "missing.txt",
        file_of(mythrel.samples.decks[0].text),
    ]
    ran = check(*files)
    assert ran.exit == 2
    assert [found["verdict"] for found in ran.objects] == [None, "illegal", None, "legal"]
    assert ran.objects[0]["error"]["line"] == 2
    assert 'bad.txt, line 2: The count of "Ember Whelp"' in ran.err


def test_people_are_told_the_rule_the_card_and_the_fix(mythrel, file_of):
    ran = run_command("deck_check", file_of("5 Kiln Imp"), "--game", "mythrel")
    assert "illegal in Tournament (5 in the deck)" in ran.out
    assert "[copy-limit] 5 copies of Kiln Imp; the limit is 4. Remove 1." in ran.out


def test_an_unknown_format_is_refused_with_those_that_exist(mythrel, file_of):
    ran = check(file_of("1 Kiln Imp"), "--format", "modern")
    assert ran.exit == 2
    assert "tournament, casual" in ran.objects[0]["error"]["message"]
