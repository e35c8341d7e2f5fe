"""A casters' link shows hands, and nothing sooner than its delay."""

import logging
import re
from random import Random

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import SYSTEM
from broadcast.selectors.casting import _with_hands
from broadcast.services import links
from games.core.events import seat_audience
from games.core.referee import Referee
from games.core.views import build_view
from games.registry import get_game
from hall.logs import LogFormatter
from matches import engine
from matches.services.games import start_game
from tests.broadcast.shows import begin, feature
from tests.fixtures.people import client_for
from tournaments.services import entries, events

MINUTE = 60


@pytest.fixture
def online(day, samples, laptop):
    samples("challenge")
    online = day(4, game="challenge", mode="dealt")
    online.pair("Ana Ben", "Cleo Dev")
    return online


def link_to(day, name=None, **options):
    table = name and day.table(name).pk
    return links.make_link(day.pk, **{"by": day.by, "table": table, **options}).path


def cast(path):
    return client_for().get(f"/api/v1{path}").json()["shown"]


def everything_at(path):
    """The page, its poll and the API, without what differs at every request."""
    answers = [client_for().get(each).text for each in (path, f"{path}?v=", f"/api/v1{path}")]
    return [re.sub(r'data-csrf="\w+"', "", text) for text in answers]


def hands_shown(path):
    seats = cast(path)["view"]["seats"]
    return [[piece["card"]["name"] for piece in seat["zones"]["hand"]["pieces"]] for seat in seats]


def hands(playing):
    return [
        [piece.card.name for piece in seat.zones["hand"].pieces] for seat in playing.state.seats
    ]


def play(playing, moves):
    random = Random(1)
    for _ in range(moves):
        offers = [(actor, o) for actor in playing.actors for o in playing.shown_to(actor).offers]
        actor, offer = random.choice([each for each in offers if each[1].verb != "concede"])
        playing.enter(offer.line, by=actor)


def test_nothing_at_the_link_changes_until_a_move_is_as_old_as_the_delay(online, laptop):
    path = link_to(online, "Ana", delay_minutes=5)
    blank, playing = everything_at(path), begin(online, online.table("Ana"))
    dealt = hands(playing)
    laptop.wait(5 * MINUTE - 20)
    assert (everything_at(path), cast(path)) == (blank, None)
    laptop.wait(20)
    assert hands_shown(path) == dealt
    first = everything_at(path)
    assert all(name in first[0] for hand in dealt for name in hand)
    play(playing, 4)
    later = hands(playing)
    laptop.wait(5 * MINUTE - 20)
    playing.enter("Ana: undo 2", by=online.by)
    assert everything_at(path) == first
    laptop.wait(20)
    assert hands_shown(path) == later != dealt
    assert not any(entry["rewound"] for entry in cast(path)["log"])
    laptop.wait(5 * MINUTE)
    assert hands_shown(path) == hands(playing)
    assert engine.load_setup(playing.game).seed not in str(everything_at(path))


@pytest.mark.parametrize("hours", [-3, 3])
def test_setting_the_clock_neither_shortens_nor_lengthens_the_delay(online, laptop, hours):
    path = link_to(online, "Ana")
    laptop.set_clock(hours * 3600)
    begin(online, online.table("Ana"))
    assert cast(path) is None
    laptop.set_clock(5 * 3600)
    laptop.wait(9 * MINUTE)
    assert cast(path) is None
    laptop.wait(MINUTE)
    assert cast(path)["move"] == 0


def test_the_next_game_and_the_score_come_as_late_as_any_move(online, laptop):
    path, playing = link_to(online, "Ana"), begin(online, online.table("Ana"))
    laptop.wait(10 * MINUTE)
    first = everything_at(path)
    playing.enter("Ana: concede")
    start_game(playing.pk, by=SYSTEM)
    assert everything_at(path) == first
    laptop.wait(10 * MINUTE)
    shown = cast(path)
    score = dict(zip(shown["names"], shown["wins"], strict=True))
    assert (shown["game"], score, hands_shown(path)) == (2, {"Ana": 0, "Ben": 1}, hands(playing))


def test_a_link_follows_the_feature_match_late_and_the_players_are_told(online, laptop):
    one, other = (begin(online, online.table(name)) for name in ("Ana", "Cleo"))
    laptop.wait(60 * MINUTE)
    path = link_to(online)

    def told():
        pages = {p: client_for(p.actors[0]).get(p.url).text for p in (one, other)}
        return [p for p, page in pages.items() if "Casters see hands 10 min late" in page]

    assert told() == []
    feature(online, "Ana")
    assert (told(), cast(path)) == ([one], None)
    laptop.wait(10 * MINUTE)
    versions = one.match.version, other.match.version
    feature(online, "Cleo")
    assert (one.match.version > versions[0], other.match.version > versions[1]) == (True, True)
    play(one, 1)
    laptop.wait(9 * MINUTE)
    assert (told(), cast(path)["match"], cast(path)["move"]) == ([other], one.pk, 0)
    laptop.wait(MINUTE)
    assert cast(path)["match"] == other.pk


def test_a_card_that_a_player_has_seen_on_their_deck_is_not_shown():
    game = get_game("mythrel")
    decks = [game.samples.decks[0].main] * 2
    setup = game.set_up(["Ana", "Ben"], game.samples.catalog, seed="1", decks=decks)
    state = Referee.begin(game, setup, game.samples.catalog).state
    zones = state.seats[0].zones
    state.move(zones["hand"].pieces[0], zones["deck"])
    state.show(top := zones["deck"].pieces[0], top.card, seat_audience(0))
    own = build_view(game.rules, state, seat_audience(0)).seats[0].zones
    shown = _with_hands(game.rules, state).seats[0].zones
    assert (own["deck"].pieces[0].card, shown["deck"].pieces[0].card) == (top.card, None)
    assert shown["hand"] == own["hand"]


def test_staff_who_play_make_no_link_and_lose_the_one_that_they_made(online):
    path = link_to(online)
    assert client_for(online.actor("Cleo")).get(path).status_code == 403
    entries.enter_players(online.pk, [[online.by.player]], by=online.by)
    assert client_for().get(path).status_code == 404
    with pytest.raises(PermissionDenied, match="You play in this event"):
        link_to(online)


def test_a_link_needs_a_delay_and_a_dealt_match_that_is_still_playing(online, day):
    online.score("Cleo", 2, 0)
    for options in ({"delay_minutes": 0}, {"delay_minutes": 181}, {"name": "Cleo"}):
        with pytest.raises(ValidationError):
            link_to(online, **options)
    with pytest.raises(ValidationError, match="real cards"):
        link_to(day(2))


def test_a_link_ends_when_it_is_ended_after_three_days_and_after_the_event(online, laptop):
    def works(path):
        return client_for().get(f"{path}?v=0").status_code != 404

    ended, old = links.make_link(online.pk, by=online.by), link_to(online)
    links.end_link(online.pk, ended.link.pk, by=online.by)
    assert (works(ended.path), works(old)) == (False, True)
    laptop.wait(72 * 60 * MINUTE)
    new = link_to(online)
    online.report_open_tables()
    events.finish_event(online.pk, by=online.by)
    laptop.wait(24 * MINUTE)
    assert (works(old), works(new)) == (False, True)
    laptop.wait(MINUTE)
    assert not works(new)


def test_the_address_stays_out_of_logs_caches_and_referers(online):
    path = link_to(online)
    for address in (path, f"/api/v1{path}"):
        headers = client_for().get(address).headers
        assert (headers["Referrer-Policy"], "no-store" in headers["Cache-Control"]) == (
            "no-referrer",
            True,
        )
        line = LogFormatter(as_json=False).format(logging.makeLogRecord({"msg": address}))
        assert line.endswith("/link/cast/***/")
