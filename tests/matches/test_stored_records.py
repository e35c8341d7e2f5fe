"""Records that earlier versions exported. Add to `stored/`, and never edit what is there."""

from pathlib import Path

import pytest

from files.errors import UnreadableInput
from games.core.cards import MemoryCatalog
from games.core.judging import judge_record
from games.core.records import Transcript
from games.registry import all_games
from matches import engine
from matches.services.replays import upload_record
from matches.verdicts import verdict_as_json

STORED = Path(__file__).parent / "stored"
ENDINGS = {
    "mythrel-1": "Ben is out of life: Ana wins.",
    "battlegrounds-1": "Ben has no stamina left: Ana wins.",
    "myth-1": "The game goes to Ben, by 64 health to 59.",
    "challenge-1": "The game goes to Ana, with 33 points.",
    "mon-1": "Ben has no cards left: Ana wins.",
    # These carry a program of every construct, and open only while each can be read.
    "mythrel-2": "Ben is out of life: Ana wins.",
    "battlegrounds-2": "Ana has no stamina left: Ben wins.",
    "myth-2": "The game goes to Ben, by 78 health to 71.",
}


@pytest.mark.parametrize("path", sorted(STORED.iterdir()), ids=lambda path: path.stem)
def test_an_old_record_plays_out_as_it_did_with_none_of_the_halls_cards(path):
    judged = judge_record(path.read_text(encoding="utf-8"), lambda game: MemoryCatalog())
    assert (judged.refusal, judged.state.ending) == (None, ENDINGS[path.stem])


def test_every_game_has_an_old_record():
    assert {path.stem.rpartition("-")[0] for path in STORED.iterdir()} == {
        game.key for game in all_games()
    }, "Add a record of the new game to stored/, and its ending to ENDINGS."


def judged(text, **options):
    return judge_record(text, lambda game: game.samples.catalog, **options)


def lives(judged):
    assert judged.refusal is None
    return [seat.values["life"] for seat in judged.state.seats]


VERSION_1 = (STORED.parent.parent / "games/examples/mythrel-version-1.match").read_text("utf-8")


def test_a_card_that_was_manual_then_is_not_applied_a_second_time():
    assert lives(judged(VERSION_1)) == [35, 33]
    assert lives(judged(VERSION_1.replace("Version: 1", "Version: 2"))) == [35, 31]


def test_nor_is_one_that_a_line_described():
    header = next(line for line in VERSION_1.splitlines() if line.startswith("Card:"))
    text = VERSION_1.replace(header, header.replace("Card:", "Ana: define"))
    assert lives(judged(text)) == [35, 33]


def test_a_card_that_was_misread_then_does_what_it_did():
    card = 'Card: Gift -> type=spell, text="Target player draws 2 cards and gains 3 life."'
    text = f"Game: mythrel\nVersion: 1\nSeats: Ana, Ben\n{card}\nAna: play Gift -> Ben"
    assert lives(judged(text)) == [38, 35]


def test_a_download_carries_each_cards_program_whatever_its_text_says():
    referee = judged(VERSION_1).referee
    text = Transcript(referee.game, referee.state.setup, referee.steps).write()
    assert "Version: 2" in text
    assert lives(judged(text)) == [35, 33]
    card = 'Card: Tee -> type=spell, text="Gain 9 life.", program="You gain 1 life."'
    assert lives(judged(f"Game: mythrel\nSeats: Ana, Ben\n{card}\nAna: play Tee")) == [36, 35]


def test_a_program_that_is_none_is_refused_with_its_line():
    with pytest.raises(UnreadableInput, match="Tee, program") as caught:
        judged('Game: mythrel\nSeats: Ana, Ben\nCard: Tee -> type=spell, program="Dance."')
    assert caught.value.line == 3


NOW_REFUSED = """Game: battlegrounds
Version: 1
Seats: Ana, Ben
Card: Hunter -> type=entity, health=5, text="Exhaust: Inflict 4 damage upon target Airborne entity."
Ana: deploy Nightmare Tower
Ana: deploy Border Watchtower
Ana: deploy Hunter
Ben: deploy Crossroads Inn
Ben: deploy Caravan Guard
Ben: attack Caravan Guard -> Hunter
Ana: defend Hunter
Ben: concede
"""


def test_an_old_record_opens_with_every_line_though_todays_rules_refuse_some(client, ana, samples):
    samples("battlegrounds")
    match = upload_record(NOW_REFUSED.encode(), by=ana)
    game = match.games.get()
    kinds = list(game.moves.values_list("kind", flat=True))
    assert (kinds[2], kinds[7], len(kinds)) == ("force", "unjudged", 9)
    assert game.ending == "Ben concedes: Ana wins."
    page = client.get(game.get_absolute_url()).text
    assert "made under earlier rulings" in page
    assert "defend Hunter" in page
    again = upload_record(engine.load_transcript(match, game).write().encode(), by=ana)
    assert list(again.games.get().moves.values_list("kind", flat=True)) == kinds


def test_a_check_of_such_a_record_says_why_it_is_refused_today():
    verdict = verdict_as_json(judged(NOW_REFUSED))
    assert (verdict["legal"], verdict["error"]["line"]) == (False, 6)
    assert "earlier rulings" in verdict["refusal"]["note"]


def test_a_record_of_todays_is_refused_at_such_a_line(ana, samples):
    samples("battlegrounds")
    with pytest.raises(UnreadableInput, match="No legal deck"):
        upload_record(NOW_REFUSED.replace("Version: 1\n", "").encode(), by=ana)
