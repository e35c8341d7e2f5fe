"""An exported event, imported again, has the same rows."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db.models import Model

from accounts.actors import SPECTATOR, SYSTEM
from accounts.models import Player
from accounts.permissions import Role
from accounts.services.privacy import erase_player
from files.errors import UnreadableInput
from games.registry import get_game
from matches.agreement import agreeing_sides
from matches.scores import Score
from matches.services.games import start_game
from matches.services.results import dispute_result, report_result
from tests.fixtures.events import Day
from tests.fixtures.matches import Playing
from tests.fixtures.people import api_for, client_for
from tournaments.models import Entry, Event, Pairing, Registration, Round
from tournaments.selectors.exports import export_event
from tournaments.services import (
    announcements,
    calls,
    clock,
    conduct,
    deck_checks,
    decks,
    entries,
    events,
    infractions,
    manual_pairing,
    seeding,
)
from tournaments.services.imports import import_event

#: The way from each of the app's models to its event. A new model must be added, or left out here.
TO_EVENT = {
    "Event": "pk",
    "StaffMember": "event",
    "Entry": "event",
    "Member": "event",
    "Registration": "member__event",
    "DeckLabel": "member__event",
    "Round": "event",
    "Pairing": "round__event",
    "PairingSide": "round__event",
    "Penalty": "entry__event",
    "JudgeCall": "pairing__round__event",
    "FormerTable": "event",
    "DeckCheck": "entry__event",
}
NOT_CARRIED = {"LogSubject", "EventVersion", "EntryVersion", "MergedEntry", "ReturnCode", "Place"}
#: The hall's own, which a penalty finds again by its name.
NOT_CARRIED |= {"Infraction"}
#: Secrets, and the moments at which this hall stored something.
LEFT_BEHIND = {
    *("id", "event", "Event.seed", "started_at", "published_at", "attempt", "entered_at"),
    *("called_at", "ends_at", "paused_at", "paired_after", "featured", "announced_at"),
}


def describe(value):
    """A related row, as what it says and not by its id."""
    match value:
        case Pairing():
            return value.round.number, value.names
        case Model() if value._meta.model_name == "match":
            result = value.result
            return {
                "terms": (value.best_of, value.ladder, value.mode, value.options),
                "announcement": value.announcement,
                "seats": [(str(s), s.plays_as, describe(s.deck)) for s in value.seats.all()],
                "result": result and (result.score, result.status),
                "open": value.score
                or (agreeing_sides(value), [game.leaders for game in value.games.all()]),
            }
        case Model() if value._meta.model_name == "deckversion":
            return value.deck.name, sorted(value.names())
        case [int(), int()]:  # The entries of a former table.
            return [Entry.objects.get(pk=pk).name for pk in value]
        case Model():
            return str(value)
    return value


def rows_of(event):
    models = {model.__name__: model for model in apps.get_app_config("tournaments").get_models()}
    found = {}
    for name in models.keys() - NOT_CARRIED:
        fields = [f.name for f in models[name]._meta.fields]
        fields = [f for f in fields if not {f, f"{name}.{f}"} & LEFT_BEHIND]
        rows = models[name].objects.filter(**{TO_EVENT[name]: event.pk})
        found[name] = sorted(str({f: describe(getattr(row, f)) for f in fields}) for row in rows)
    return found


def import_again(source, **options):
    _, content = export_event(source.event, "json", by=source.by)
    return import_event(content, source.event.definition, by=source.by, **options)


@pytest.fixture
def eventful(day, person, samples):
    """The middle of round 2, with something different at each table."""
    logins = {name: person(name) for name in ("Ana", "Ben", "Cleo", "Dev", "Jude")}
    made, lists = day(13), samples("mythrel").samples.decks
    by, ana = made.by, (made.entry("Ana").pk, logins["Ana"].player_id)
    events.add_staff(made.pk, "Jude", "judge", by=by)
    events.add_staff(made.pk, person("Sam").name, "scorekeeper", by=by)
    _, spare = (decks.register_list(*ana, d.text, name=d.name, by=by) for d in lists[:2])
    unknown = lists[0].text.replace(spare.member.decks.first().version.names().pop(), "Unheard Of")
    decks.register_list(*ana, unknown, name="Unverified", by=by)
    spare.member.labels.create(name="Burn")
    spare.member.labels.create(name="Fen", round=2)
    seeding.seed_entries(made.pk, [made.entry(name).pk for name in ("Milo", "Ana")], by=by)
    made.pair("Ana Ben", "Cleo Dev", "Elif Finn", "Gus Hana", "Ivo Juno", "Kai Lena", "Milo")
    report_result(made.table("Gus").match_id, Score((0, 0), 1, all_lose=True), by=SYSTEM)
    made.report_open_tables()
    decks.choose_deck(ana[0], spare.pk, by=by)
    events.update_event(made.pk, best_of=5, by=by)
    round = made.pair(
        "Ana Cleo", "Ben Dev", "Elif Gus", "Finn Hana", "Ivo Kai", "Juno Lena", "Milo"
    )
    manual_pairing.swap_entries(round.pk, made.entry("Lena").pk, made.entry("Milo").pk, by=by)

    clock.start_clock(round.pk, by=by)
    clock.extend_table(made.table("Ana").pk, 7, by=by)
    clock.pause_clock(round.pk, by=by)
    made.score("Ana", 3, 1, by=logins["Ana"])
    reported = made.score("Ben", 3, 0, by=logins["Ben"])
    dispute_result(reported.match_id, reported.number, by=logins["Dev"])
    calls.call_judge(made.table("Ben").pk, by=logins["Dev"])
    calls.claim_call(made.table("Ben").pk, by=logins["Jude"])
    checked = deck_checks.check_table(made.table("Ana").pk, by=logins["Jude"])
    deck_checks.record_check(checked.pk, {e.pk: ("failed", "59") for e in checked.entries}, by=by)
    announcements.announce(made.pk, "Lunch is at one", by=by)
    slow = infractions.add_infraction(name="Dawdling", by=by)
    conduct.penalise(made.entry("Elif").pk, "game_loss", "Late", by=logins["Jude"])
    conduct.penalise(made.entry("Finn").pk, "warning", by=by, infraction=slow.pk)
    conduct.penalise(made.entry("Ivo").pk, "ban", "Rude", by=by)
    conduct.penalise(made.entry("Lena").pk, "match_loss", "Marked cards", by=by)
    return made


def test_an_event_in_mid_round_reads_back_the_same_and_goes_on_the_same(eventful):
    copy = Day(import_again(eventful).event, eventful.by)
    assert copy.event.rated
    before, after = rows_of(eventful.event), rows_of(copy.event)
    assert all(before.values()), "every model has a row to compare"
    assert after == before
    assert copy.round.paused_at
    assert abs(copy.round.time_left - eventful.round.time_left) < timedelta(seconds=1)

    copy.report_open_tables()
    copy.pair()
    assert copy.entry("Lena").penalties.get().pairing.round.number == 3


def test_a_strangers_export_has_no_penalty_or_judge_call(eventful):
    text = export_event(eventful.event, "json", by=SPECTATOR)[1].decode()
    private = ("penalties", "judge_called", "call_claimed_by", "deck_checks", "decks")
    assert not [key for key in private if f'"{key}"' in text]


def test_the_waiting_list_keeps_its_order(day):
    source = day(5, cap=2)
    Entry.objects.filter(pk=source.entry("Cleo").pk).update(entered_at="2999-01-01T00:00Z")
    copy = Day(import_again(source).event, source.by)
    entries.drop(copy.entry("Ana").pk, by=copy.by)
    assert [copy.entry(name).status for name in ("Cleo", "Dev")] == ["waiting", "active"]


def test_a_banned_player_does_not_go_on_playing(day):
    source = day(2)
    Player.objects.filter(name="Ana").update(banned_at="2026-01-01T00:00Z")
    with pytest.raises(ValidationError, match="Banned from the hall: Ana"):
        import_again(source)


def test_a_deleted_account_is_no_new_guest_in_another_hall(day):
    source = day(2)
    source.play()
    former = erase_player(source.actor("Ben").player_id, by=SYSTEM).name
    text = export_event(source.event, "json", by=SYSTEM)[1].decode()
    unknown = text.replace(former, "Former player 0").encode()
    assert import_event(unknown, get_game("mythrel"), by=SYSTEM).newcomers == []
    assert Player.objects.get(name="Former player 0").erased_at


def test_staff_with_no_login_here_are_named(day):
    document = json.loads(export_event(day(2).event, "json", by=SYSTEM)[1])
    document["staff"].append({"name": "Ben", "duty": "judge"})
    imported = import_event(
        json.dumps(document).encode(), get_game("mythrel"), by=SYSTEM, rated=False
    )
    assert imported.warnings == ["Ben has no login here. Add this judge under Settings."]
    assert [str(each) for each in imported.event.staff.all()] == ["Olga, organiser"]


@pytest.mark.parametrize("rated", [True, False])
def test_it_is_rated_as_it_was_unless_the_importer_says(day, person, rated):
    text = export_event(day(2, rated=rated).event, "json", by=SYSTEM)[1].decode()
    actor, asked = person("Rita", Role.ORGANISER), {"game": "mythrel", "text": text}
    for extra, expected in (({}, rated), ({"rated": "off"}, False), ({"rated": "on"}, True)):
        client_for(actor).post("/events/import/", asked | extra)
        assert Event.objects.latest("pk").rated is expected
        for format in ("json", "multipart"):
            answer = api_for(actor).post("/api/v1/events/import/", asked | extra, format=format)
            assert Event.objects.get(pk=answer.json()["event"]).rated is expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"games": [{"leaders": [2]}]}, "places 0 to 1"),
        ({"games": [{"leaders": [0], "points": [1]}]}, "for every entry"),
        ({"report": {"wins": [9, 0]}}, "not possible"),
        ({"decks": [0]}, "for every player"),
    ],
)
def test_a_table_that_cannot_be_is_refused(day, change, cause):
    source = day(2)
    source.pair()
    document = json.loads(export_event(source.event, "json", by=SYSTEM)[1])
    document["rounds"][0]["tables"][0] |= change
    with pytest.raises(UnreadableInput, match=cause):
        import_event(json.dumps(document).encode(), get_game("mythrel"), by=SYSTEM)


def test_the_first_releases_export_opens_whole(samples):
    samples("mythrel")
    content = (Path(__file__).parent / "stored/event-0.1.0.json").read_bytes()
    imported = import_event(content, get_game("mythrel"), by=SYSTEM)
    assert imported.warnings == []
    assert imported.summary()["standings"] == json.loads(content)["standings"]
    assert (Round.objects.count(), Registration.objects.count()) == (3, 8)


def test_a_concession_in_a_match_that_is_still_out_is_carried(day, samples):
    samples("mythrel")
    event = day(["Ana", "Ben"])
    event.pair()
    table = Playing(event.table("Ana").match, [])
    start_game(table.pk, by=SYSTEM)
    table.enter("Ben: concede", by=SYSTEM)
    copy = import_again(event).event
    assert copy.rounds.get().pairings.get().match.games.get().conceded == table.game.conceded != []


def test_the_importers_own_results_stay_confirmed_beside_other_staff(day, ana):
    event = day(["Olga", "Ben"])
    event.pair()
    event.event.staff.create(player=ana.player, duty="judge")
    report_result(event.table("Olga").match_id, Score((2, 0)), by=ana)
    copy = import_again(event).event
    assert copy.staff.count() == 2
    assert copy.rounds.get().pairings.get().match.score == Score((2, 0))
