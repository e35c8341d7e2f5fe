"""The guided first games, played through the services."""

from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.models import Player
from cards.models import CardSet
from cards.services.sets import remove_set
from games.bots.lessons import find_seed, walk_through
from games.core.errors import IllegalMove
from games.core.judging import find_first_difference
from games.core.lesson import Do, Say
from games.core.views import ALL_SEEING, build_view
from games.registry import all_games, get_game
from matches import engine
from matches.models import Match
from matches.selectors import recent_opponents
from ratings.models import Rating
from realms.coach import coach_banner
from realms.models import LedgerEntry
from realms.services.bots import move_bot
from realms.services.hints import ask_for_hint
from realms.services.leaving import leave_match
from realms.services.lessons import start_lesson
from realms.services.practice import play_bot
from tests.cards.making import bring
from tests.fixtures.matches import Playing
from tests.fixtures.people import api_for, client_for, who_is

TAUGHT = [game for game in all_games() if game.lesson]
each_game = pytest.mark.parametrize("game", TAUGHT, ids=lambda game: game.key)
MYTHREL = get_game("mythrel")


class Learning(Playing):
    def __init__(self, game, learner):
        super().__init__(start_lesson(game, by=learner), [learner])
        self.learner = learner

    @property
    def coach(self):
        return coach_banner(self.learner, self.match).context["lesson"]

    def follow(self, moves=200):
        """Makes so many of the moves that the coach asks for, and lets the bot make its own."""
        for _ in range(400):
            coach = self.coach
            if self.game.finished or ("move" in coach and not moves):
                return self
            if "move" in coach:
                self.enter(coach["move"]["line"], by=self.learner)
                moves -= 1
            else:
                move_bot(self.pk)
        pytest.fail("The lesson is stuck.")

    @property
    def is_won(self):
        return self.match.score.winner == 0 and "left" not in self.coach


@each_game
def test_a_lesson_is_won_by_following_the_coach_in_a_hall_with_no_cards(person, game):
    # The learner's name is that of a card that the lesson aims at.
    names = {"mythrel": "Wicket Guard", "myth": "Fenrir", "battlegrounds": "Elite Succubus"}
    learner = person(names.get(game.key, "Ana, the 2nd"))
    table = Learning(game, learner).follow()
    assert table.is_won
    assert table.coach["text"] == game.lesson.last_words
    assert find_first_difference(engine.load_transcript(table.match, table.game)) is None
    assert client_for(learner).get(table.game.get_absolute_url()).status_code == 200


@each_game
def test_the_coach_is_brief_and_points_only_at_what_is_there(game):
    steps = [step for step in game.lesson.steps if isinstance(step, Say | Do)]
    assert max(map(len, [game.lesson.last_words, *(step.text for step in steps)])) <= 125
    for moment in walk_through(game).moments.values():
        assert moment.text or not moment.remarks, "Only the learner's moves wait for remarks."
        seats = build_view(game.rules, moment.state, ALL_SEEING).seats
        cards = {p.card.name for seat in seats for z in seat.zones.values() for p in z.pieces}
        spots = [spot for remark in moment.remarks for spot in remark.look_at]
        assert {spot.name for spot in spots if spot.kind == "card"} <= cards


@pytest.mark.parametrize("change", ["replaced", "removed"])
def test_a_lesson_keeps_its_own_cards_whatever_the_hall_has_done(mythrel, ana, change):
    if change == "removed":
        remove_set(CardSet.objects.get(game="mythrel").pk, by=SYSTEM)
    else:
        sheet = b"name,type,cost,attack,defense\nEmber Whelp,creature,9,0,1\nSkyfall,spell,9,,\n"
        assert bring(sheet).errors == []
    table = Learning(mythrel, ana).follow(3)
    assert table.state.seats[1].values["life"] == 33
    assert "Ember Whelp" in client_for(ana).get(table.url).text


def test_a_visitor_is_in_a_lesson_after_one_click_and_a_second_click_adds_nothing(db):
    client = client_for()
    for page in ("/", "/online/mon/"):
        assert 'action="/online/mon/learn/"' in client.get(page).text
    first = client.post("/online/mon/learn/", {"idempotency_key": "tap"})
    again = client.post("/online/mon/learn/", {"idempotency_key": "another"})
    match = Match.objects.get()
    assert first.url == again.url == f"/matches/{match.pk}/table/"
    assert {p.name for p in Player.objects.all()} == {who_is(client).name, "Pip the Bot"}
    assert "army of five" in client.get(first.url).text


def test_another_legal_move_is_refused_with_the_one_to_make_and_an_illegal_one_with_its_rule(ana):
    table = Learning(MYTHREL, ana).follow(1)
    with pytest.raises(ValidationError, match="the lesson needs another: Play Ember Whelp"):
        table.enter("Ana: end")
    with pytest.raises(IllegalMove, match="mana"):
        table.enter("Ana: play Orchard Boar")
    assert len(table.lines) == 2


@each_game
def test_an_undo_goes_back_one_step_of_the_lesson(ana, game):
    table = Learning(game, ana).follow(3)
    before = table.coach
    table.follow(1).enter("Ana: undo")
    assert (table.coach["number"], table.coach["text"]) == (before["number"], before["text"])
    assert table.follow(2).coach["number"] > before["number"]


def test_a_game_that_is_overruled_goes_on_with_hints_and_an_undo_returns_to_the_lesson(ana):
    table = Learning(MYTHREL, ana).follow(1)
    table.enter("Ana: adjust Ana -> life 50")
    move_bot(table.pk)
    assert "left the lesson" in table.coach["text"]
    table.enter(ask_for_hint(table.match, by=ana).line, "Ana: undo", "Ana: undo")
    assert table.coach["move"]["title"] == "Play Ember Whelp"


@pytest.mark.parametrize("how", ["concede", "leave", "stray"])
def test_a_lesson_that_was_given_up_starts_afresh(ana, how):
    table = Learning(MYTHREL, ana).follow(1)
    if how == "leave":
        leave_match(table.pk, by=ana)
    else:
        table.enter("Ana: concede" if how == "concede" else "Ana: adjust Ana -> life 50")
        move_bot(table.pk)
    again = Learning(MYTHREL, ana)
    assert (again.coach["number"], table.coach["text"]) == (0, "This lesson has ended early.")


def test_a_lesson_is_in_no_list_ladder_or_collection_and_leaves_a_practice_game_alone(samples, ana):
    game = samples("challenge")
    table = Learning(game, ana).follow(1)
    link = f'href="/matches/{table.pk}/'
    assert link not in client_for(ana).get("/").text
    assert recent_opponents(ana.player) == []
    practice = play_bot(game, "random", by=ana)
    assert table.follow().is_won
    assert not practice.current_game().finished
    for path in ("/", "/matches/", f"/players/{ana.player_id}/matches/", "/matches/?show=replays"):
        assert link not in client_for(ana).get(path).text
    listed = api_for(ana).get("/api/v1/matches/").json()["results"]
    assert [match["id"] for match in listed] == [practice.pk]
    assert (table.match.ladder, LedgerEntry.objects.count()) == ("", 0)
    assert not Rating.objects.exists()


def test_the_api_starts_a_lesson_and_its_hints_are_the_coach(ana):
    api = api_for(ana)
    pk = api.post("/api/v1/online/lessons/", {"game": "mon"}).json()["match"]
    hint = api.get(f"/api/v1/online/matches/{pk}/hint/").json()
    assert (hint["title"], hint["reason"][:16]) == (
        "Attack with Corvex’s sword",
        "You attack first",
    )
    move = {"line": hint["line"], "after": hint["after"], "key": "one"}
    assert api.post(f"/api/v1/matches/{pk}/moves/", move).json()["outcome"] == "made"


def test_a_game_with_no_lesson_offers_none(ana, monkeypatch):
    monkeypatch.setattr(MYTHREL, "lesson", None)
    assert "/online/mythrel/learn/" not in client_for(ana).get("/").text
    with pytest.raises(ValidationError, match="Mythrel has no guided game"):
        start_lesson(MYTHREL, by=ana)


def test_a_seed_can_be_found_for_a_lesson():
    assert find_seed(MYTHREL, replace(MYTHREL.lesson, seed="")) == MYTHREL.lesson.seed
    assert find_seed(MYTHREL, MYTHREL.lesson, tries=3) is None
