"""Lists against the stored cards: printings, formats, and the one validator."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import SYSTEM
from cards.services.formats import save_format
from decks.judging import judge_version
from decks.services.decks import create_deck, update_deck
from games.registry import get_game
from tests.decks.conftest import LEGAL
from tests.fixtures.people import api_for, client_for
from tests.fixtures.running import run_command
from tournaments.services.decks import register_list

REPRINTS = """name,type,rarity,cost,attack,defense,keywords,printing,number
Cinder Pup,creature,common,1,2,1,Swift,,7
Cinder Pup,creature,common,1,2,1,Swift,promo,8
Paper Golem,creature,common,2,3,3,,,9
Sky Tyrant,creature,rare,6,7,7,"Swift, Ward",,10
"""


@pytest.fixture
def broken(examples, load_cards, ana):
    load_cards(REPRINTS, "EX2")

    def rules(text, format=""):
        judgement = judge_version(create_deck(examples, "", text, by=ana), format)
        return [problem.rule for problem in judgement.problems if problem.rule != "deck-size"]

    return rules


def test_reprints_count_together(broken):
    assert broken("3 Cinder Pup (EX1)\n2 Cinder Pup (EX2) 7") == ["copy-limit"]


def test_a_line_is_judged_by_the_printing_that_it_names(broken):
    assert broken("2 Cinder Pup (EX2) 008") == ["promo-limit"]
    assert broken("2 Cinder Pup (EX2) 7\n1 Cinder Pup (EX2) 8") == []
    assert broken("1 Paper Golem (ex1)") == ["printing-not-legal"]
    assert broken("2 Sky Tyrant (EX1)") == ["rarity-limit"]


def test_with_no_set_or_an_unknown_one_the_most_permissive_legal_printing_counts(broken, examples):
    assert broken("4 Paper Golem\n4 Sky Tyrant (NOPE) 1\n4 Cinder Pup (EX2)") == []
    format = save_format(examples, "First set", sets=["EX1"], by=SYSTEM)
    assert broken("2 Sky Tyrant", format.key) == ["rarity-limit"]


def test_a_deck_is_judged_in_its_own_format_and_outlives_it(deck, examples, ana):
    format = save_format(examples, "No burn", limits={"Spark": 0}, by=SYSTEM)
    deck = update_deck(deck.pk, deck.revision, format_key=format.key, by=ana)
    assert [problem.rule for problem in judge_version(deck.latest).problems] == ["banned"]
    format.delete()
    assert judge_version(deck.latest).verdict == "legal"


def test_a_running_event_keeps_the_cards_that_it_began_with(deck, load_cards):
    start = timezone.now()
    load_cards("name,type,cost,limit\nSpark,spell,1,2\n", "EX2")
    assert judge_version(deck.latest).verdict == "illegal"
    assert judge_version(deck.latest, as_of=start).verdict == "legal"


def test_an_import_never_skips_validation(examples, ana, day, tmp_path):
    """The page, the API, the command and an event's registration all say the same."""
    text, message = LEGAL + "1 spark\n", "5 copies of Spark; the limit is 4."
    page = client_for(ana).post("/decks/new/", {"game": "mythrel", "text": text}, follow=True)
    assert message in page.text
    for route in ("decks", "decks/check"):
        answer = api_for(ana).post(f"/api/v1/{route}/", {"game": "mythrel", "text": text}).json()
        assert [problem["message"] for problem in answer["problems"]] == [message]
    (tmp_path / "deck").write_text(text)
    assert message in run_command("deck_check", tmp_path / "deck", "--game", "mythrel").out
    with pytest.raises(ValidationError, match=message):
        register_list(day(["Ana"]).entry("Ana").pk, ana.player_id, text, by=ana)


@pytest.mark.parametrize("key", ["mythrel", "battlegrounds", "myth"])
def test_every_sample_deck_is_read_whole_and_is_legal(samples, ana, key):
    game = samples(key)
    assert game.samples.decks
    for sample in game.samples.decks:
        version = create_deck(game, "", sample.text, by=ana)
        assert (version.deck.name, sorted(version.names())) == (sample.name, sorted(sample.main))
        assert judge_version(version).problems == ()


def test_a_game_without_decks_says_so(ana):
    with pytest.raises(ValidationError, match="played without decks"):
        create_deck(get_game("challenge"), "", "1 Fairy", by=ana)
