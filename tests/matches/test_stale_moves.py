"""A move is stale only if what happened since changes it, and an undo belongs to its move."""

from contextlib import contextmanager, suppress
from random import Random

import pytest
from django.db import transaction

from games.core.errors import IllegalMove, MoveRefusal
from games.core.moves import write_move
from games.core.referee import Referee
from games.registry import all_games
from hall.errors import Conflict
from matches import engine
from matches.services import games
from matches.services.answers import answer_requests
from matches.staleness import public_words


@pytest.fixture
def table(playing, ana, ben):
    return playing("mythrel", ana, ben)


@pytest.mark.parametrize("mode", ["table", "dealt"])
@pytest.mark.parametrize("verb", ["keep", "mulligan"])
def test_both_players_decide_on_their_hands_at_once(playing, ana, ben, mode, verb):
    table = playing("mythrel", ana, ben, mode=mode)
    table.enter(f"Ben: {verb}", f"Ana: {verb}", after=table.game.last_key)
    assert table.lines == [f"Ben: {verb}", f"Ana: {verb}"]


def test_a_queue_follows_its_own_moves_past_an_unrelated_one(table, ana, judge):
    table.enter("Ana: play Fen Tick")
    shown = table.game.last_key
    table.enter("Ana: adjust Ben -> life +5", by=judge)
    queue = ["Ana: end", "Ben: play Fen Tick", "Ben: undo", "Ben: play Ember Whelp", "Ben: end"]
    for key, line in zip("abcde", queue, strict=True):
        table.enter(line, by=ana, key=key, after=shown, own=["unknown", *"abcde"])
    assert table.lines[2:] == queue


def test_the_same_card_from_two_phones_is_played_once(table, ben, judge):
    table.enter("Ana: keep", "Ben: keep", "Ana: adjust Ana -> mana 9", by=judge)
    shown = table.game.last_key
    table.enter("Ana: play Fen Tick", by=ben, key="b")
    with pytest.raises(Conflict, match=r"moved meanwhile: Ana plays Fen Tick\."):
        table.enter("Ana: play Fen Tick", after=shown, own=["b"])
    assert table.enter("Ana: play Ember Whelp", after=shown).move


def test_a_late_end_does_not_end_a_later_turn(table, ben):
    table.enter("Ana: play Fen Tick")
    shown = table.game.last_key
    table.enter("Ana: end", "Ben: play Fen Tick", "Ben: end", by=ben)
    with pytest.raises(Conflict):
        table.enter("Ana: end", after=shown)


def test_a_number_that_now_means_another_piece_is_stale(table, judge):
    table.enter(*["Ana: move Wicket Guard from Ben/deck -> Ben/field"] * 3, by=judge)
    shown, second = table.game.last_key, table.state.seats[1].zones["field"].pieces[1]
    table.enter("Ana: move Wicket Guard#1 from Ben/field -> Ben/graveyard", by=judge)
    with pytest.raises(Conflict):
        table.enter("Ana: adjust Wicket Guard#2 -> damage 1", after=shown, agreed=True)
    table.enter(f"Ana: adjust Wicket Guard@{second.id} -> damage 1", after=shown, agreed=True)
    assert table.lines[-1] == "Ana: adjust Ben/Wicket Guard#1 -> damage 1"


def test_a_value_that_another_has_just_corrected_is_not_corrected_twice(table, ben, judge):
    shown = table.game.last_key
    games.sit_down(table.pk, by=ben)
    table.enter("Ana: adjust Ben -> life -1", key="a")
    answer_requests(table.pk, ["a"], agree=True, by=ben)
    assert table.enter("Ana: adjust Ben -> life -1", after=shown).proposed
    for by, change in ((ben, "-1"), (judge, "30")):
        with pytest.raises(Conflict, match="from 35 to 34"):
            table.enter(f"Ana: adjust Ben -> life {change}", after=shown, by=by)


def test_a_move_that_was_illegal_anyway_is_told_its_rule(table):
    with pytest.raises(IllegalMove, match="costs 5 mana"):
        table.enter("Ben: keep", "Ana: play Moor Giant", after=table.game.last_key)


def test_an_undo_takes_back_its_own_move_or_none(table, ana, ben):
    table.enter("Ana: play Fen Tick", key="a")
    table.enter("Ana: end", key="b", by=ben)
    for aim in ({"undoes": "a"}, {"after": "a"}):
        with pytest.raises(Conflict, match=r"no longer the last: .*Turn 2"):
            table.enter("Ana: undo", **aim)
    with pytest.raises(Conflict, match="was not made"):
        table.enter("Ana: undo", undoes="refused")
    table.enter("Ben: undo", undoes="b", after="a")
    with pytest.raises(Conflict, match="taken back already"):
        table.enter("Ana: undo", undoes="b")
    assert table.shown_to(ana).undoes == "a"


@pytest.mark.parametrize("second_choice", [0, 1])
def test_being_stale_or_not_tells_nothing_of_a_hidden_card(playing, ana, ben, judge, second_choice):
    table = playing("mon", ana, ben, mode="dealt")
    dealt, attacks = table.game.last_key, options(table)
    table.enter(attacks[0], key="first")
    defence = options(table)[0]
    with pytest.raises(Conflict, match=r"moved meanwhile: \w") as refusal:
        table.enter(defence, after=dealt, own=["first"])
    assert attacks[0].split()[-1] not in str(refusal.value)
    table.enter("Ana: undo", by=judge)
    table.enter(attacks[second_choice])
    assert table.enter(defence, after="first").move


def options(table, seat=None):
    """The lines that the seat may enter. At a physical table it may hold any sample card."""
    referee = engine.load_referee(table.match, table.game)
    rules, state, game = referee.rules, referee.state, referee.game
    seat = rules.seats_to_act(state)[0] if seat is None else seat
    pool = next((zone.pool for zone in state.seats[seat].zones.values() if zone.pool), ())
    might_hold = [] if state.dice else [state.cards[name] for name in sorted(set(pool))]
    if not (state.dice or game.deck_rules):
        might_hold = list(state.cards.values())
    return [write_move(state, move) for move in rules.legal_moves(state, seat, might_hold)]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def words_of(table, line, **more):
    """What the log would say of a line, or None if it is refused. Nothing is kept."""
    with undone(), suppress(MoveRefusal, Conflict):
        move = table.enter(line, **more).move
        return move and public_words(table.match, move.game, [move])
    return None


def pick(table, random, seat=None):
    lines = options(table, seat)
    referee = engine.load_referee(table.match, table.game)
    for line in random.sample(lines, len(lines)):
        with suppress(MoveRefusal):
            if Referee(referee.game, referee.state).submit(line, imply=False):
                return line
    return None


def check_position(table, random, judge):
    """Send one line late, after each kind of thing that may have happened meanwhile."""
    state, rules, shown = table.state, table.match.definition.rules, table.game.last_key
    line, name = pick(table, random), state.seats[0].name
    meant = words_of(table, line)
    with undone():
        step = engine.load_step(table.match, table.enter(line).move)
        # What hidden cards and dice do is no part of what a player meant.
        foreseen = not (state.dice and step.shows_hidden)
        assert words_of(table, line, after=shown) is None, line
    with undone():
        table.enter(f"{name}: adjust {name} -> {random.choice(rules.totals)} +1", by=judge)
        now = words_of(table, line)
        late = words_of(table, line, after=shown)
        assert late == meant if now == meant else late is None or not foreseen, line
    if len(waiting := rules.seats_to_act(state)) > 1 and (other := pick(table, random, waiting[1])):
        with undone():
            table.enter(other)
            assert words_of(table, line, after=shown) == words_of(table, line), (other, line)
        return
    with undone():
        if table.game.last_number and random.random() < 0.3:
            table.enter(f"{name}: undo", by=judge)
        for _ in range(random.randint(1, 2)):
            if not table.game.finished:
                table.enter(pick(table, random))
        assert words_of(table, line, after=shown) in (None, meant) or not foreseen, line


@pytest.mark.once
@pytest.mark.parametrize("mode", ["table", "dealt"])
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_a_late_move_does_what_was_meant_or_nothing(
    playing, ana, ben, judge, monkeypatch, game, mode
):
    random = Random(f"{game.key} {mode}")
    monkeypatch.setattr(games.secrets, "token_hex", lambda _: str(random.getrandbits(64)))
    monkeypatch.setattr(games.secrets, "randbelow", lambda _: 0)
    table = playing(game.key, ana, ben, mode=mode, decks=True, best_of=3)
    for number in range(6):
        if table.game.finished:
            break
        if number % 5 == 0:
            check_position(table, random, judge)
        table.enter(pick(table, random))
    assert table.game.last_number > 3
