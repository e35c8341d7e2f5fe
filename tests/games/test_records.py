"""The `.match` file, as people write and save it."""

from cProfile import Profile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from files.errors import UnreadableInput
from files.text import decode
from games.core.cards import MemoryCatalog
from games.core.judging import judge_record
from games.core.records import MAX_MOVES, Transcript
from games.core.snapshots import take_snapshot
from games.registry import all_games

HEAD = "Game: mythrel\nSeats: Ana, Ben\n\n"
CLEAN = f"""{HEAD}Ana: play Ember Whelp
Ana: attack Ember Whelp -> Ben
Ana: end
Ben: play Wicket Guard
Ben: end
Ana: play Ranger's Kit -> Ember Whelp
"""


def judge(text):
    return judge_record(text, lambda game: game.samples.catalog)


def written(judged, **more):
    referee = judged.referee
    return Transcript(referee.game, referee.state.setup, referee.steps).write(**more)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        CLEAN.replace("'", "’").encode("cp1252"),
        CLEAN.lower().encode(),
        CLEAN.replace("\n", "  \n\n\t").replace(": ", " :  ").encode(),
        CLEAN.replace(" -> ", "→").encode(),
        CLEAN.replace("Ember Whelp", "“Ember Whelp”").encode(),
        CLEAN.replace("Ana: end\n", "").replace("Ben: end\n", "").encode(),
        CLEAN.replace("Ana: end\n", "Ana: end turn # twice\nAna: end\n").encode(),
        f"Friday's final\n{CLEAN.replace(', ', '; ')}".encode(),
    ],
)
def test_a_record_as_people_save_it_is_the_same_game(data):
    judged, clean = judge(decode(data)), judge(CLEAN)
    assert judged.refusal is None
    assert take_snapshot(judged.state) == take_snapshot(clean.state)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, '"Game:" line'),
        ("Game: chess\nSeats: A, B", 1, 'no game "chess"'),
        ("Game: mythrel\nSeets: Ana, Ben", 2, 'Did you mean "Seats"'),
        ("Game: mythrel\nSeats: Ana", 2, "seats 2, not 1"),
        ("Game: challenge\nSeats: Ana", 2, "seats 2, 3, 4 or 5, not 1"),
        ("Game: challenge\nSeats: A, B\nRules: teams=on", 2, "seats 4, 6 or 8 in teams of 2,"),
        ("Game: mythrel\nSeats: Ana, ana", 2, "a name of its own"),
        (HEAD + "Rules: deck_out=never", 4, "last_card or failed_draw"),
        (HEAD + "Version: 9", 4, "up to version 2"),
        (HEAD + "Deck: Cleo -> 4 Fen Tick", 4, "no seat"),
        (HEAD + "Deck: Ana -> 9999 Fen Tick", 4, "at most 1,000"),
        (HEAD + "Seed: 1", 4, "needs a deck list"),
        (HEAD + "Card: Ox -> type=animal", 4, "type"),
        (HEAD + "Ana: end\n" * (MAX_MOVES + 1), MAX_MOVES + 4, "at most 20,000"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_header_is_named_with_its_line(text, line, cause):
    with pytest.raises(UnreadableInput) as caught:
        judge(text)
    assert cause in caught.value.message
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("Ana: play Ember Welp", 'Did you mean "Ember Whelp"?'),
        ("Anna: end", 'Did you mean "Ana"?'),
        ("play Fen Tick", "starts with a name and a colon"),
        ("Ana: dance", '"dance" is not a move of Mythrel'),
        ("Ana: attack Fen Tick ->", "A target is missing"),
        ("Ana: adjust Ben -> luck 3", "one of life, mana"),
        ("Ana: undo none", 'Write "undo"'),
    ],
)
def test_a_bad_move_is_unreadable_and_not_illegal(move, cause):
    judged = judge(f"{HEAD}Ana: keep\n{move}")
    assert (judged.is_unreadable, judged.line) == (True, 5)
    assert cause in judged.refusal.message


def test_overrides_and_unknown_cards_survive_export_without_any_catalog():
    judged = judge(f"""{CLEAN}
Ana: define "Ox: the #1, -> Best" -> type=creature, text="Moo\\n""x""."
Ana: play "Ox: the #1, -> Best"
Ana: force attack Ember Whelp -> Ben  # the guard is a proxy
Ben: adjust Ben -> life +4
Ben: move Wicket Guard from Ben/field -> Ben/hand
Ben: move ? from Ben/deck -> Ben/hand
Ana: undo
""")
    assert judged.refusal is None
    assert [seat.values["life"] for seat in judged.state.seats] == [35, 33]
    again = judge_record(written(judged), lambda game: MemoryCatalog())
    assert again.refusal is None
    assert replace(take_snapshot(again.state), cards=[]) == replace(
        take_snapshot(judged.state), cards=[]
    )
    assert written(again) == written(judged)
    assert "# the guard is a proxy" in written(again)


@pytest.mark.parametrize("name", ['"Deck"', '"Lee, Jo: #2"', '"Ember Whelp"', '"O""Neil"', "Zoë"])
def test_any_name_can_have_a_seat(name):
    judged = judge(CLEAN.replace("Ben", name).replace("Kit -> Ember", "Kit -> Ana/Ember"))
    assert judged.refusal is None
    assert take_snapshot(judge(written(judged)).state) == take_snapshot(judged.state)


def lines_for(game):
    cards = [card.name for card in game.samples.catalog.all()[:6]]
    words = "play attack end pass force adjust move define undo concede defend roll draw sword"
    words += ' -> Ana Ben Ben/hand deck from ? #2 " , life +3 0 x=1'
    parts = [*words.split(), *cards]
    said = st.lists(st.sampled_from(parts), min_size=1, max_size=6).map(" ".join)
    line = st.builds("{}: {}".format, st.sampled_from(["Ana", "Ben"]), said)
    return st.one_of(
        line, line.map(lambda text: text.replace(": ", ": force ")), st.text(max_size=30)
    )


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
@given(data=st.data())
def test_any_line_is_made_or_refused_cleanly_and_a_refusal_changes_nothing(game, data):
    head = f"Game: {game.key}\nSeats: Ana, Ben\n"
    try:
        judged = judge(head + data.draw(lines_for(game)))
    except UnreadableInput:
        return
    if judged.refusal and judged.line == 3:
        assert take_snapshot(judged.state) == take_snapshot(judge(head).referee.state)


@given(st.binary(max_size=60), st.integers(0, len(CLEAN)))
def test_any_bytes_are_judged_or_refused_cleanly(noise, at):
    try:
        judged = judge(decode(CLEAN[:at].encode() + noise + CLEAN[at:].encode()))
    except UnreadableInput as error:
        judged, message = None, error.message
    assert judged.state.seats if judged else message


def test_a_record_that_draws_without_end_is_refused():
    with pytest.raises(UnreadableInput, match="at most 1,000 cards") as refusal:
        judge(HEAD + "Ana: end\nBen: end\n" * 9_000)
    assert refusal.value.line == 3 + 989


def test_a_record_that_undoes_without_end_is_refused():
    with pytest.raises(UnreadableInput, match="too many undos"):
        judge(HEAD + "Ana: end\nAna: undo\n" * 9_000)


def test_a_refused_line_takes_back_the_ends_that_it_implied():
    before = f"{HEAD}Ana: play Ember Whelp\n"
    judged = judge(f"{before}Ben: attack Ember Whelp -> Ana\n")
    assert judged.line == 5
    assert take_snapshot(judged.state) == take_snapshot(judge(before).referee.state)


@pytest.mark.parametrize(
    ("answer", "is_legal"),
    [("choose Thicket Mouse", True), ("choose Ana/thicket mouse#1", True), ("choose Ben", False)],
)
def test_a_record_may_spell_out_the_only_answer(answer, is_legal):
    judged = judge(f"""{HEAD}Ana: play Thicket Mouse
Ben: adjust Ben -> mana 3
Ben: force play Crossroads Counsel
Ben: choose 2
Ben: {answer}
""")
    assert (judged.refusal is None) == is_legal
    assert not judged.state.seats[0].zones["field"].pieces


def test_a_define_line_costs_the_same_however_many_came_before():
    def calls(count):
        lines = (f"Ana: define Ox {count}x{n} -> type=creature, cost=1" for n in range(count))
        record = "\n".join(["Game: mythrel", "Seats: Ana, Ben", *lines])
        with Profile() as profile:
            judged = judge_record(record, lambda game: game.samples.catalog)
        assert len(judged.referee.steps) == count + 1
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)
    assert calls(300) < 3.1 * calls(100)
