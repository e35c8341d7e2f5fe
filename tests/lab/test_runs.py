"""Starting runs: what is played, who may, and how much."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from accounts.actors import SPECTATOR, SYSTEM, Actor
from accounts.models import Player
from accounts.services.bans import ban_player
from accounts.services.merging import merge_players
from accounts.services.privacy import erase_player, export_player
from cards.services.sets import create_set, remove_set
from decks.lists.changes import CountChange
from decks.models import Deck
from decks.services.decks import create_deck, delete_deck, update_deck
from decks.services.drafts import change_draft
from games.core.samples import SAMPLE_SET
from games.registry import get_game
from hall.errors import RateLimited
from lab import planning, quotas
from lab.experiments import created_cards
from lab.experiments.plans import OmittedCard, decode_plan
from lab.models import Run, StoredPlan
from lab.quotas import games_left
from lab.selectors import report_of
from lab.services.runs import cancel_run, delete_run, start_deck_run, start_set_run
from lab.tasks import delete_old_runs
from tests.cards.making import MYTHREL, RIDDLE, SHEET, bring, set_of
from tests.fixtures.running import at_once
from tests.lab.conftest import deck_of


def change(deck, by, **counts):
    changes = [CountChange(name.replace("_", " "), count) for name, count in counts.items()]
    change_draft(int(deck), changes, Deck.objects.get(pk=deck).revision, by=by)


def plan_of(run, game):
    return decode_plan(game, run.plan.data)


def age(**by):
    Run.objects.update(created_at=timezone.now() - timedelta(**by))


def test_a_deck_meets_each_preset_that_it_may_going_first_and_second(deck, ana, work):
    run = start_deck_run(deck, games=12, by=ana)
    work()
    run.refresh_from_db()
    results = report_of(run).results
    assert (run.state, run.played, run.against) == ("finished", 12, "3 presets")
    assert (results.first.games, results.second.games) == (6, 6)
    assert {g.name.split()[0]: g.games for g in results.groups} == dict.fromkeys(
        ["Biblical", "Egyptian", "Norse"], 4
    )
    assert "Zeus" not in [card.name for card in results.cards], "a leader is never drawn"
    assert sum(card.drawn.games for card in results.cards) == 12 * 12


def test_each_of_two_versions_plays_every_deal(deck, ana, work):
    change(deck, ana, Spartan_Infantry=0, Ares=2)
    run = start_deck_run(deck, baseline=f"{deck}?version=1", games=10, by=ana)
    work()
    run.refresh_from_db()
    report = report_of(run)
    comparison = report.comparison
    assert (run.title, run.played) == ("Greek Pantheon, draft beside version 1", 20)
    assert [(s.name, s.by) for s in comparison.swaps] == [("Ares", 1), ("Spartan Infantry", -1)]
    lead = report.results.overall.wins - comparison.baseline.overall.wins
    assert comparison.difference.value == lead / 10


def test_manual_and_unknown_cards_are_left_out_and_named(mythrel, ana):
    deck = deck_of(mythrel, "Ember", ana, lambda text: f"{text}1 Crossroads Trickster\n2 Nobody")
    run = start_deck_run(deck, presets=["fen court"], by=ana)
    assert report_of(run).omissions == (
        OmittedCard("Crossroads Trickster", "manual", "Ember Rush (version 1)"),
        OmittedCard("Nobody", "unknown", "Ember Rush (version 1)"),
    )
    assert sorted(plan_of(run, mythrel).deck.cards) == sorted(mythrel.samples.decks[0].main)


def test_a_run_outlives_its_deck_and_its_cards(deck, ana, work):
    run = start_deck_run(deck, games=10, by=ana)
    delete_deck(int(deck), by=ana)
    remove_set(set_of(SAMPLE_SET, "myth").pk, by=SYSTEM)
    work()
    run.refresh_from_db()
    assert (run.state, run.deck) == ("finished", None)


@pytest.mark.parametrize(
    ("counts", "options", "cause"),
    [
        ({"Ares": 0}, {}, "needs 25 cards to be played; it has 24"),
        ({"Zeus": 0, "Zoos": 1}, {}, "0 leaders; it needs 1. Left out as manual or unknown: Zoos"),
        ({}, {"presets": ["Greek Pantheon"]}, "may use the same pantheon"),
        ({}, {"presets": ["Norse Panteon"]}, 'Did you mean "Norse Pantheon"'),
        ({}, {"presets": ["Norse Pantheon"] * 51}, "50 opponents at most"),
        ({}, {"opponents": ["99999"]}, "no such deck"),
        ({}, {"games": 20_001}, "10 to 20,000 games"),
        ({}, {"seed": "\0"}, "ordinary characters"),
    ],
)
def test_what_bots_cannot_play_is_refused_with_the_cause(deck, ana, counts, options, cause):
    change(deck, ana, **counts)
    with pytest.raises(ValidationError, match=cause):
        start_deck_run(deck, **options, by=ana)
    assert not Run.objects.exists()


def test_other_lists_must_be_visible_of_the_game_and_different(deck, myth, mythrel, ana, ben):
    norse = deck_of(myth, "Norse", ben)
    unknown = deck_of(myth, "Norse", ana, lambda text: "1 Odin\n24 Nobody")
    for options, cause in [
        ({"opponents": [norse]}, "no such deck, or it is private"),
        ({"opponents": [deck_of(mythrel, "Ember", ana)]}, "is not a MYTH deck"),
        ({"opponents": [unknown]}, "only 1 of the 25 cards"),
        ({"baseline": deck}, "same cards in both lists"),
    ]:
        with pytest.raises(ValidationError, match=cause):
            start_deck_run(deck, **options, by=ana)
    shared = update_deck(int(norse), 1, visibility="link", by=ben)
    run = start_deck_run(deck, opponents=[f"http://hall.test/decks/{shared.secret}/"], by=ana)
    assert run.against == "Norse Pantheon (version 1)"


def test_a_deck_that_no_preset_may_meet_is_told_why(samples, ana):
    deck = deck_of(samples("battlegrounds"), "Free", ana)
    with pytest.raises(ValidationError, match="one Legion deck and one Coalition deck"):
        start_deck_run(deck, by=ana)


def test_an_editor_runs_a_draft_set_even_with_no_samples_in_the_hall(editor, ana, work):
    draft = create_set(MYTHREL, "CORE", "Core", by=editor)
    bring(SHEET)
    with pytest.raises(PermissionDenied):
        start_set_run(draft.pk, by=ana)
    run = start_set_run(draft.pk, games=10, by=editor)
    work()
    run.refresh_from_db()
    report = report_of(run)
    assert (run.card_set.is_draft, run.state) == (True, "finished")
    assert report.omissions == (OmittedCard(RIDDLE, "manual", "Core"),)
    assert {card.name: card.copies for card in report.results.cards if card.drawn.games} == {
        "Cinder Pup": 2, "Glass Sentinel": 2, "Sky Tyrant": 1, "Spark": 2, "Paper Golem": 2,
    }  # fmt: skip


MAKERS = """\
name,type,cost,species,text
Whistle,spell,1,,Summon a Den Mother.
Den Mother,creature,9,,On death: Summon a Crag Cub.
Crag Cub,creature,9,,Each player names a colour.
Lucky Dip,spell,1,,Add a random Wyvern to your hand.
Red Wyvern,creature,9,Wyvern,
"""


def test_a_plan_holds_the_cards_that_its_cards_name_or_make_at_random(mythrel, ana):
    bring(MAKERS), bring("name,type,species\nSecret,creature,Wyvern", "SOON", draft=True)

    def real_cards(name):
        deck = create_deck(mythrel, "", f"{mythrel.deck_rules.least_cards} {name}", by=ana)
        run = start_deck_run(str(deck.deck_id), games=10, by=ana)
        cancel_run(run.pk, by=ana)
        return [card.name for card in plan_of(run, mythrel).cards if not card.sample]

    assert real_cards("Whistle") == ["Crag Cub", "Den Mother", "Whistle"]
    assert {"Red Wyvern", "Secret"}.intersection(real_cards("Lucky Dip")) == {"Red Wyvern"}


def test_a_draft_whose_cards_make_others_is_played_to_the_end(mythrel, editor, work, monkeypatch):
    bring("name,type\n" + "".join(f"Ox {n},creature\n" for n in range(9)), "HERD")
    bring(MAKERS, draft=True)
    monkeypatch.setattr(created_cards, "MAX_RANDOM_CARDS", 5)
    run = start_set_run(set_of().pk, games=10, seed="s", by=editor)
    held = [card.name for card in plan_of(run, mythrel).cards]
    assert "Crag Cub" in held, "it is manual, and only the draft has it"
    assert 0 < sum(name.startswith("Ox ") for name in held) <= 5
    work()
    run.refresh_from_db()
    assert (run.state, run.played) == ("finished", 10)


def test_a_set_that_is_empty_too_large_or_without_decks_is_refused(samples, editor, monkeypatch):
    with pytest.raises(ValidationError, match="no card that bots can play"):
        start_set_run(create_set(samples("myth"), "NEW", by=editor).pk, by=editor)
    with pytest.raises(ValidationError, match="without decks"):
        start_set_run(create_set(get_game("mon"), "NEW", by=editor).pk, by=editor)
    monkeypatch.setattr(planning, "MAX_SET_CARDS", 99)
    with pytest.raises(ValidationError, match="100 cards; the lab takes 99"):
        start_set_run(set_of(SAMPLE_SET, "myth").pk, by=editor)


def test_a_quota_counts_games_for_a_day_and_deleting_gives_none_back(deck, ana, settings, work):
    settings.LAB_GAMES_A_DAY = 100
    run = start_deck_run(deck, games=95, by=ana)
    with pytest.raises(RateLimited, match="10 games, and your quota has 5 left"):
        start_deck_run(deck, games=10, by=ana)
    work(1)
    delete_run(run.pk, by=ana)
    delete_old_runs()
    assert (games_left(ana), StoredPlan.objects.count()) == (98, 0)
    age(hours=25)
    delete_old_runs()
    assert (games_left(ana), Run.objects.count()) == (100, 0)


def test_a_player_and_the_hall_have_only_so_many_runs(deck, myth, ana, ben, monkeypatch, settings):
    bens = deck_of(myth, "Norse", ben)
    first, _ = (start_deck_run(deck, by=ana) for _ in range(2))
    with pytest.raises(RateLimited, match="You have 2 runs going"):
        start_deck_run(deck, by=ana)
    monkeypatch.setattr(quotas, "RUNS_PER_HALL", 2)
    with pytest.raises(RateLimited, match="The lab is full"):
        start_deck_run(bens, by=ben)
    cancel_run(first.pk, by=ana)
    monkeypatch.setattr(quotas, "RUNS_PER_DAY", 2)
    with pytest.raises(RateLimited, match="2 runs in 24 hours"):
        start_deck_run(deck, by=ana)
    settings.LAB_GAMES_A_DAY = 0
    with pytest.raises(RateLimited, match="closed"):
        start_deck_run(bens, by=ben)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_runs_started_at_the_same_moment_share_one_quota(deck, ana, settings, sent):
    settings.LAB_GAMES_A_DAY = 2_000
    outcomes = at_once(*[lambda: start_deck_run(deck, games=2_000, by=ana)] * 6)
    assert sorted(type(each).__name__ for each in outcomes) == [*["RateLimited"] * 5, "Run"]


def test_only_its_owner_or_an_administrator_stops_a_run(deck, ana, ben, administrator):
    with pytest.raises(PermissionDenied):
        start_deck_run(deck, by=SPECTATOR)
    run = start_deck_run(deck, by=ana)
    for stop, by in [(cancel_run, ben), (delete_run, ben), (cancel_run, SPECTATOR)]:
        with pytest.raises(Run.DoesNotExist):
            stop(run.pk, by=by)
    assert cancel_run(run.pk, by=administrator).state == "cancelled"


def test_runs_follow_their_owner_through_a_merge_a_ban_an_export_and_an_erasure(myth, ana, work):
    guest = Actor.of(Player.objects.create(name="Annie"))
    start_deck_run(deck_of(myth, "Greek", guest), by=guest)
    work(1)
    merge_players(ana.player_id, guest.player_id, by=SYSTEM)
    ban_player(ana.player_id, "Rude", by=SYSTEM)
    [exported] = export_player(ana.player_id, by=SYSTEM)["lab_runs"]
    assert (exported["state"], exported["report"]["results"]["overall"]["games"]) == (
        "cancelled",
        2,
    )
    erase_player(ana.player_id, by=SYSTEM)
    assert not Run.objects.exists()


def test_a_run_is_kept_for_90_days(deck, ana):
    start_deck_run(deck, by=ana)
    for days, kept in [(89, True), (91, False)]:
        age(days=days)
        delete_old_runs()
        assert Run.objects.exists() is kept
