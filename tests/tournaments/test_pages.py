"""The event pages, without a browser."""

import re
from html import unescape

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.registry import all_games
from tests.fixtures.people import api_for, client_for
from tournaments.models import Event, Penalty
from tournaments.services import conduct, decks, events, results
from tournaments.slips import pod_score

PUBLIC = ("", "pairings/", "pairings/?by=name", "standings/", "bracket/", "projector/", "poster/")
STAFF = ("desk/", "players/", "log/", "settings/")


@pytest.fixture(autouse=True)
def no_kept_lists():
    cache.clear()


def read(client, url):
    """A page's words."""
    response = client.get(url, follow=True)
    assert response.status_code == 200, url
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def addresses(friday):
    entry = f"entries/{friday.entry('Ana').pk}/"
    paths = [*PUBLIC, *STAFF, "join/", entry, f"{entry}manage/", f"{entry}decks/"]
    if round := friday.round:
        paths += [f"rounds/{round.number}/{page}" for page in ("", "slips/", "arrange/")]
        paths += [f"tables/{round.pairings.first().pk}/", f"{entry}tiebreakers/"]
        paths += ["desk/boxes/?slip=1", "projector/?show=standings"]
    return [f"/events/{friday.pk}/{path}" for path in paths]


def version_in(response):
    return re.search(r'id="live" hx-get="([^"]+)"', response.text)[1]


@pytest.mark.parametrize(
    ("players", "settings"),
    [
        (["Ana (Legion)", "Ben", "Cleo"], {"game": "battlegrounds", "structure": "round_robin"}),
        (["Ana & Ben", "Cleo & Dev"], {"game": "myth", "team_size": 2, "structure": "double"}),
        (5, {"game": "challenge", "table_size": 4, "best_of": 1, "planned_rounds": 2}),
        (3, {"game": "mon", "structure": "single"}),
    ],
    ids=["sides", "teams", "pods", "knockout"],
)
def test_every_page_serves_every_kind_of_event(day, players, settings):
    friday = day(players, **settings)
    olga, desk = client_for(friday.by), f"/events/{friday.pk}/desk/"
    friday.pair()
    for url in addresses(friday):
        read(olga, url)
    name = friday.round.pairings.first().entries[0].members.first().player.name
    seat = read(client_for(friday.actor(name)), f"/events/{friday.pk}/me/")
    assert re.search("Table 1 .*against .*Report the result", seat)
    friday.report_open_tables()
    while "Finish the event</button>" not in olga.get(desk).text:
        friday.play()
    olga.post(f"/events/{friday.pk}/finish/")
    assert f"1 {friday.entry('Ana')} Champion" in read(client_for(), f"/events/{friday.pk}/")


def test_no_page_or_list_asks_more_of_the_database_for_more_players(day, samples):
    deck = samples("mythrel").samples.decks[0]

    def queries(size):
        Penalty.objects.all().delete()  # Reading those of an earlier event would be logged.
        friday = day(size, cut_size=2)
        for member in friday.event.members.all()[: size // 3]:
            decks.register_list(member.entry_id, member.player_id, deck.text, by=friday.by)
            conduct.penalise(member.entry_id, "warning", "Late", by=friday.by)
        olga, api, counts = client_for(friday.by), api_for(friday.by), []

        def count(client, *urls):
            for url in urls:
                cache.clear()
                with CaptureQueriesContext(connection) as seen:
                    assert client.get(url).status_code == 200
                counts.append((re.sub(r"\d+", "N", url), len(seen)))

        friday.play()
        friday.preview()
        count(olga, f"/events/{friday.pk}/desk/")
        friday.pair()
        count(olga, *addresses(friday))
        count(olga, *(f"/events/{friday.pk}/{page}/" for page in ("judging", "penalties")))
        lists = ("entries", "tables", "standings", "bracket", "log", "rounds/2/review")
        count(api, *(f"/api/v1/events/{friday.pk}/{path}/" for path in lists))
        friday.report_open_tables()
        events.finish_event(friday.pk, by=friday.by)
        count(olga, f"/events/{friday.pk}/")
        return counts

    assert [(a, b) for a, b in zip(queries(6), queries(12), strict=True) if b[1] > a[1]] == []


def test_a_poll_costs_one_query_until_something_changes(day, django_assert_num_queries):
    friday = day(4, cut_size=2)
    friday.pair()
    olga = client_for(friday.by)
    paths = [*PUBLIC[:-1], "desk/", "players/", f"entries/{friday.entry('Ana').pk}/"]
    polls = [unescape(version_in(olga.get(f"/events/{friday.pk}/{path}"))) for path in paths]
    for poll in polls:
        with django_assert_num_queries(1):
            assert olga.get(poll).status_code == 204
    friday.drop("Ana")
    for poll in polls:
        answer = olga.get(poll)
        assert answer.text.lstrip().startswith('<div id="live"')
        assert olga.get(unescape(version_in(answer))).status_code == 204


def test_a_result_at_one_table_does_not_wake_the_phones_at_another(day, client):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    poll = version_in(client.get(friday.entry("Ana").get_absolute_url()))
    friday.score("Cleo", 2, 0)
    assert client.get(poll).status_code == 204


def test_only_the_staff_see_a_preview_and_their_pages(day, person):
    zed, friday = client_for(person("Zed")), day(4)
    table, base = friday.preview().pairings.first(), f"/events/{friday.pk}/"
    assert "not published yet" in read(zed, f"{base}pairings/")
    assert "against" not in read(client_for(friday.actor("Ana")), f"{base}me/")
    for path in ("rounds/1/", "rounds/1/slips/"):
        assert zed.get(base + path).status_code == 404
    for path in (*STAFF, "rounds/1/arrange/", f"tables/{table.pk}/", "desk/boxes/"):
        assert zed.get(base + path).status_code == 403
    for path in ("passes/", "rounds/1/publish/", "delete/", "open-lists/"):
        assert zed.post(base + path).status_code == 403


def test_a_stranger_joins_with_a_name_and_finds_the_seat_again(day):
    friday, phone = day(["Ana"]), client_for()
    join = f"/events/{friday.pk}/join/"
    taken = phone.post(join, {"name": "ana"})
    assert taken.context["form"].errors
    assert 'value="ana"' in taken.text
    phone.post(join, {"name": "<b>Zoë</b>"})
    assert "<b>Zoë</b> You are in" in read(phone, join)
    assert "<b>Zoë" not in client_for(friday.by).get(f"/events/{friday.pk}/players/").text


def test_a_pass_signs_a_pasted_name_in_at_their_seat(day):
    friday = day(2)
    friday.pair()
    asked = {"entry": friday.entry("Ben").pk}
    (ticket,) = client_for(friday.by).post(f"/events/{friday.pk}/passes/", asked).context["passes"]
    seat = client_for().post(ticket["url"], follow=True)
    assert (seat.context["entry"].name, seat.context["own"]) == ("Ben", True)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_a_name_is_all_that_a_new_event_needs_and_saving_changes_nothing(organiser, game):
    olga = client_for(organiser)

    def shown(url):
        form = olga.get(url).context["form"]
        values = {field.name: field.value() for field in form if field.value() is not None}
        first = {n: f.choices[0][0] for n, f in form.fields.items() if n == "format"}
        return {n: v for n, v in values.items() if v is not False} | first

    new = f"/events/new/{game.key}/"
    assert olga.post(new, shown(new) | {"name": "Cup"}).status_code == 302
    event = Event.objects.get(name="Cup", game=game.key)
    settings = f"/events/{event.pk}/settings/"
    assert olga.post(settings, shown(settings)).status_code == 302
    assert "Changed" not in read(olga, f"/events/{event.pk}/log/")
    refused = olga.post(settings, shown(settings) | {"cut_size": 1, "name": "Kept"})
    assert "A cut needs two entries" in refused.text
    assert 'value="Kept"' in refused.text


def test_a_pod_reports_who_came_first(day):
    friday = day(3, game="challenge", table_size=3, best_of=1)
    friday.pair()
    table = friday.table("Ana")
    client_for(friday.actor("Ana")).post(f"{table.get_absolute_url()}report/", {"first": "0,2"})
    assert "tie for first? Yes, confirm" in read(
        client_for(friday.actor("Ben")), f"/events/{friday.pk}/me/"
    )
    results.report_table(table.pk, pod_score(3, [0, 2]), by=friday.by)
    assert sorted(friday.points().values()) == [0, 1, 1]


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("1a", "wins 2–0"),
        (" １ A", "wins 2–0"),
        ("9A", "Round 1 has no table 9."),
        ("1Q", 'no box "Q"'),
        ("1", "then the letter"),
        ("A", "then the letter"),
        ("1-2", "This would drop"),
        ("1-3", 'with a box "-3"'),
        ("99999999999999999999A", "is not a whole number"),
    ],
)
def test_a_slip_is_entered_or_refused_with_its_cause(day, slip, answer):
    friday = day(2)
    friday.pair()
    url, sent = f"/events/{friday.pk}/desk/slip/", {"round": 1, "slip": slip}
    response = client_for(friday.by).post(url, sent, headers={"Accept": "application/json"})
    assert answer in response.json()["detail"]
    assert friday.table("Ana").in_play == ("wins" not in answer)


def test_a_late_report_for_a_table_that_has_gone_is_not_counted(day):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    url, olga = f"{friday.table('Ana').get_absolute_url()}report/", client_for(friday.by)
    swapped = {"entry": [friday.entry(name).pk for name in ("Ben", "Cleo")]}
    olga.post(f"/events/{friday.pk}/rounds/1/swap/", swapped)
    phone = client_for(friday.actor("Ana"))
    assert phone.post(url, {"box": "A"}, headers={"Accept": "application/json"}).status_code == 409
    assert friday.table("Ana").match.result is None


def test_the_arithmetic_of_a_tiebreaker_is_shown(day, client):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    friday.score("Ana", 2, 1)
    friday.score("Cleo", 2, 0)
    words = read(client, f"{friday.entry('Ana').get_absolute_url()}tiebreakers/")
    assert "Cleo is ahead on game-win percentage: 100.00% to 66.67%" in words
    assert "Ben 0 of 3 points = 0.00%, raised to 33.33%" in words


def test_a_finished_event_shows_how_each_faction_did(day, client):
    friday = day(["Ana (Legion)", "Ben (Coalition)"], game="battlegrounds")
    friday.play()
    events.finish_event(friday.pk, by=friday.by)
    words = read(client, f"/events/{friday.pk}/")
    assert "Ana Champion" in words
    assert "Legion won 100% 1 won, 0 lost, 0 drawn, by 1 player Coalition won 0%" in words


def test_the_admin_finds_events_and_penalties_and_changes_neither(day, administrator):
    friday, ada = day(2), client_for(administrator)
    conduct.penalise(friday.entry("Ana").pk, "warning", "Slow play", by=friday.by)
    assert "Friday Night Mythrel" in read(ada, "/admin/tournaments/event/?q=Ben")
    assert "Ana Friday Night Warning Slow play" in read(ada, "/admin/tournaments/penalty/?q=Ana")
    page = f"/admin/tournaments/event/{friday.pk}/change/"
    assert "Olga" in read(ada, page)
    assert ada.post(page, {"name": "Other"}).status_code == 403


def test_every_button_refuses_nonsense_in_words(day):
    friday = day(4)
    friday.pair()
    olga, base, huge = client_for(friday.by), f"/events/{friday.pk}/", str(10**30)
    entry, table = f"entries/{friday.entry('Ana').pk}/", f"tables/{friday.table('Ana').pk}/"
    paths = [
        *("players", "desk/slip", "settings", "passes", f"staff/{huge}/remove"),
        *(entry + what for what in ("manage", "decks", f"decks/{huge}/choose")),
        *(f"{entry}penalties/{huge}/revoke", f"rounds/{huge}/publish", f"tables/{huge}/report"),
        *(f"rounds/1/{what}" for what in ("swap", "seat", "clock")),
        *(table + what for what in ("report", "confirm", "dispute", "extend", "bye")),
    ]
    fields = ("round", "slip", "entry", "minutes", "number", "box", "first", "kind", "next", "name")
    before = friday.seating()
    for path in paths:
        for value in ("a\0b", huge, "-999999999"):
            response = olga.post(f"{base}{path}/", dict.fromkeys(fields, value))
            assert response.status_code in (200, 302, 403, 404), (path, value)
    assert (friday.seating(), friday.table("Ana").match.result) == (before, None)
