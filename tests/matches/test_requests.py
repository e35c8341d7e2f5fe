"""Requests wait side by side, and each ends as made, refused, withdrawn or lapsed."""

import json
import re

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import SPECTATOR
from games.core.errors import IllegalMove, UnreadableMove
from hall.errors import Conflict
from matches.scores import Score
from matches.services import requests
from matches.services.answers import answer_requests
from matches.services.games import award_game, sit_down, start_game
from matches.services.results import report_result
from tests.fixtures.people import api_for, client_for


@pytest.fixture
def table(playing, ana, ben):
    table = playing("mythrel", ana, ben, ladder="events")
    for by in (ana, ben):
        sit_down(table.pk, by=by)
    return table


def lives(table):
    return [seat.values["life"] for seat in table.state.seats]


def tap(table, **changes):
    for key, change in changes.items():
        table.enter(f"Ana: adjust Ben -> life {change:+}", key=key, agreed=True)


def answer(table, keys, by, agree=True):
    return answer_requests(table.pk, list(keys), agree=agree, by=by)


def test_requests_outlast_moves_and_each_other_and_taps_add_up(table, ana, ben):
    tap(table, a=-1, b=-1)
    table.enter("Ana: adjust Ana -> mana 4", key="m")
    table.enter("Ana: play Fen Tick", "Ben: adjust Ben -> life +2", "Ana: end")
    tap(table, c=-1)
    assert table.waiting(ben) == [
        "Ana asks for Ben's life −3.",
        "Ana asks for Ana's mana set to 4.",
        "Ben asks for Ben's life +2.",
    ]
    answer(table, "abc", ben)
    answer(table, "m", ben, agree=False)
    assert (lives(table), table.lines[-1]) == ([35, 32], "Ana: adjust Ben -> life -3")
    assert table.answered(ana) == [
        ("made", "Ben agreed: Ben's life −3."),
        ("refused", "Ben refused: Ana's mana set to 4."),
    ]
    assert (table.answered(ben), table.waiting(SPECTATOR)) == ([], [])


def test_agreeing_grants_the_taps_that_were_seen_and_no_others(table, ana, ben):
    tap(table, a=-1, b=-1, c=-1)
    assert answer(table, "ab", ben) == answer(table, "ab", ben)
    assert (lives(table), table.waiting(ben)) == ([35, 33], ["Ana asks for Ben's life −1."])
    tap(table, d=-1)
    assert table.enter("Ana: undo", undoes="d").outcome == "made"
    with pytest.raises(Conflict, match="withdrawn"):
        answer(table, "cd", ben)
    with pytest.raises(Conflict, match="made already"):
        answer(table, "ab", ana, agree=False)
    with pytest.raises(PermissionDenied, match="whoever asked"):
        table.enter("Ben: undo", undoes="c")
    assert lives(table) == [35, 33]


def test_taps_that_cancel_out_need_no_answer(table, ana, ben):
    tap(table, a=-1, b=+1)
    words = "Your taps cancel out, and leave Ben's life as it is."
    assert (table.waiting(ben), table.answered(ana)) == ([], [("withdrawn", words)])
    tap(table, c=-1, d=-1, e=+1)
    answer(table, "c", ben)
    assert (table.waiting(ben), lives(table)) == ([], [35, 34])


def test_a_tap_is_judged_with_those_before_it(table, judge):
    table.enter("Ana: adjust Ben -> mana +1", "Ana: adjust Ben -> mana -1")
    table.enter("Ana: adjust Ana -> mana 1", by=judge)
    table.enter("Ana: adjust Ana -> mana -1")
    with pytest.raises(UnreadableMove, match="below 0"):
        table.enter("Ana: adjust Ana -> mana -1")


def test_with_three_sides_all_agree_to_the_same_sum(playing, ana, ben, person):
    table = playing("challenge", ana, ben, cleo := person("Cleo"), mode="dealt")
    total = table.match.definition.rules.totals[0]
    line = f"Ana: adjust Ana -> {total} +1"
    table.enter(line, key="a")
    answer(table, "a", ben)
    table.enter(line, key="b")
    with pytest.raises(Conflict, match="has changed"):
        answer(table, "a", cleo)
    assert answer(table, "ab", cleo).proposed
    assert answer(table, "ab", ben).move.line == f"Ana: adjust Ana -> {total} +2"


@pytest.fixture
def guarded(table, judge):
    """Ben has three Wicket Guards, with 0, 1 and 2 damage, and Ana has a Fen Tick."""
    table.enter(*["Ana: move Wicket Guard from Ben/deck -> Ben/field"] * 3, by=judge)
    for which in (2, 3):
        table.enter(f"Ana: adjust Wicket Guard#{which} -> damage {which - 1}", by=judge)
    table.enter("Ana: play Fen Tick")
    return table


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("adjust Wicket Guard#2 -> damage +1", "damage +1 on Ben's Wicket Guard (1)"),
        (
            "move Wicket Guard#2 from Ben/field -> Ben/hand",
            "a move of Ben's Wicket Guard (1) from Ben's field to Ben's hand",
        ),
        (
            "force attack Fen Tick -> Wicket Guard#2",
            "a forced move by Ana (attack Ana's Fen Tick, aimed at Ben's Wicket Guard (1))",
        ),
    ],
)
def test_a_request_keeps_its_piece_when_another_leaves(guarded, ana, ben, judge, line, words):
    guarded.enter(f"Ana: {line}", key="a")
    guarded.enter("Ana: move Wicket Guard#1 from Ben/field -> Ben/graveyard", by=judge)
    assert guarded.waiting(ben) == [f"Ana asks for {words}."]
    assert "Ben/Wicket Guard#1" in answer(guarded, "a", ben).move.line


@pytest.mark.parametrize(
    ("asked", "meanwhile", "why"),
    [
        (
            "adjust Wicket Guard#2 -> damage +1",
            "move Wicket Guard#2 from Ben/field -> Ben/graveyard",
            "That Wicket Guard is not in play.",
        ),
        ("undo 2", "adjust Ana -> life 30", "life is adjusted from 35 to 30."),
        ("force end", "end", "The game has moved on."),
        ("force play Moor Giant", "force play Moor Giant", "Ana plays Moor Giant."),
        ("adjust Ben -> life +1", "concede", "The game is over."),
    ],
)
def test_a_request_that_would_do_something_else_lapses(
    guarded, ana, ben, judge, asked, meanwhile, why
):
    guarded.enter(f"Ana: {asked}", key="a")
    guarded.enter(f"Ana: {meanwhile}", by=judge)
    [(outcome, words)] = guarded.answered(ana)
    assert (outcome, guarded.waiting(ben)) == ("lapsed", [])
    assert why in words
    with pytest.raises(Conflict, match="lapsed"):
        answer(guarded, "a", ben)


def test_no_request_outlasts_its_game_or_match_unannounced(playing, ana, ben, judge):
    table = playing("mythrel", ana, ben, best_of=3, ladder="events")
    sit_down(table.pk, by=ben)
    tap(table, a=1)
    with pytest.raises(ValidationError, match="A request is waiting"):
        start_game(table.pk, by=ben, first=1)
    award_game(table.pk, 0, by=judge)
    start_game(table.pk, by=judge)
    table.enter("Ana: concede", "Ana: undo 1")
    start_game(table.pk, by=judge)
    tap(table, b=1)
    report_result(table.pk, Score((2, 1)), by=judge)
    assert [words.split(". ")[1] for _, words in table.answered(ana)] == [
        "The game is over.",
        "The next game has begun.",
        "The match is over.",
    ]


def test_a_dealt_hand_is_not_probed_by_asking(playing, ana, ben):
    table = playing("mythrel", ana, ben, mode="dealt")
    bens = table.state.seats[table.state.setup.seats.index("Ben")]
    held = {piece.name for piece in bens.zones["hand"].pieces}
    names = set(table.state.setup.decks[1]) | set(table.state.setup.decks[0])
    lacked = min(names - held)
    for key, name in (("a", min(held)), ("b", lacked)):
        assert table.enter(f"Ana: move {name} from Ben/hand -> Ben/graveyard", key=key).proposed
    with pytest.raises(IllegalMove):
        answer(table, "b", ben)
    assert table.answered(ana)[0][1].endswith("has lapsed. It cannot be made.")


def test_only_so_many_requests_wait(table, monkeypatch):
    monkeypatch.setattr(requests, "MAX_WAITING", 1)
    monkeypatch.setattr(requests, "MAX_TAPS", 2)
    tap(table, a=1)
    with pytest.raises(ValidationError, match="withdraw one"):
        table.enter("Ana: adjust Ana -> life 3")
    tap(table, b=1)
    with pytest.raises(ValidationError, match="withdraw one"):
        tap(table, c=1)


def test_the_page_is_told_how_each_tap_ended(table, ana, ben):
    anas, bens, after = client_for(ana), client_for(ben), table.game.last_key

    def send(key, line, **more):
        sent = anas.post(f"{table.url}move/", {"line": line, "key": key, "after": after, **more})
        return sent.json()["outcome"], sent.json()["key"]

    lines = {"a": "Ana: adjust Ben -> life -1", "b": "Ana: end", "c": "Ana: end"}
    told = [("asked", after), ("made", "b"), ("unneeded", "b")]
    assert [send(key, line, own="a,b") for key, line in lines.items()] == told
    html = bens.get(f"{table.url}position/").text
    assert 'data-post="answer" data-keys="a" data-agree="on">Agree' in html
    bens.post(f"{table.url}answer/", {"keys": "a"})
    assert [send(key, line, own="a,b") for key, line in lines.items()] == told
    html = anas.get(f"{table.url}position/").text
    data = json.loads(re.search(r'id="table-data"[^>]*>(.*?)</script>', html)[1])
    refused = {"key": "a", "outcome": "refused", "words": "Ben refused: Ben's life −1."}
    assert [data[name] for name in ("number", "game", "undoes")] == [1, 1, "b"]
    assert data["answered"] == [refused]
    too_many = {"line": "Ben: end", "key": "d", "after": after, "own": "a," * 501}
    assert anas.post(f"{table.url}move/", too_many).status_code == 400


def test_the_api_lists_and_answers_requests(table, ana, ben):
    api, root = api_for(ben), f"/api/v1/matches/{table.pk}"
    tap(table, a=-1, b=-1, c=-1)
    shown = api.get(f"{root}/table/").json()
    [request] = shown["requests"]
    assert (request["keys"], request["line"]) == (["a", "b", "c"], "Ana: adjust Ben -> life -3")
    assert shown["proposal"]["key"] == "a"
    for body in ({"key": "a"}, {"keys": ["b", "c"]}):
        api.post(f"{root}/proposal/", {**body, "agree": True}, format="json")
    assert lives(table) == [35, 32]
    undo = {"line": "Ana: undo", "key": "u", "after": "c", "undoes": "c", "own": []}
    assert api.post(f"{root}/moves/", undo, format="json").json()["outcome"] == "asked"
