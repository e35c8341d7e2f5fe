"""Events of every kind that the settings form offers, run in any order of steps.

`FUZZ_DEPTH=10` runs ten times as many, `FUZZ_SEED=1` runs others, and `-s` shows how far they got.
A failure lists its writes.
"""

import os
import sys
from collections import Counter
from functools import partial
from random import Random

import pytest
from django.core.cache import cache
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from accounts.actors import Actor
from accounts.services.bans import ban_player
from accounts.services.merging import merge_players
from accounts.services.privacy import erase_player
from games.registry import all_games
from matches.services.games import sit_down
from matches.services.results import confirm_result, dispute_result
from tests.fixtures.people import client_for
from tests.fixtures.running import DEPTH
from tests.tournaments.generated import checks, model
from tests.tournaments.generated.organiser import Organiser, offered
from tournaments.models import Penalty
from tournaments.selectors.events import entries_with_decks
from tournaments.selectors.rounds import next_step, open_tables
from tournaments.services.results import report_table

SEED = int(os.environ.get("FUZZ_SEED", "0"))
EVENTS = 12
STEPS = 9 if DEPTH == 1 else 24
PUBLIC = [
    *("", "pairings/", "pairings/?by=name", "standings/", "standings/?after=1", "bracket/"),
    *("projector/", "projector/?show=standings", "projector/?show=bracket", "join/", "export.csv"),
    *("entries/{entry}/", "entries/{entry}/tiebreakers/", "rounds/{round}/slips/"),
]
STAFF = [
    *("players/", "settings/", "log/", "seeds/", "export.json", "entries/{entry}/manage/"),
    *("entries/{entry}/decks/", "tables/{table}/", "rounds/{round}/arrange/", "desk/boxes/?slip=1"),
    *("judging/", "penalties/", "deck-lists/?by=table"),
]
API = [
    *("", "standings/", "placings/", "bracket/", "metagame/", "entries/", "tables/", "misfits/"),
    *("seeds/", "rounds/", "rounds/{round}/review/"),
]


ACTIONS = []


def action(method):
    """Marks something that people may try at any moment. It returns whether that was allowed."""
    ACTIONS.append(method)
    return method


class GeneratedEvent(RuleBasedStateMachine):
    def __init__(self, organiser, administrator, kinds, reached):
        super().__init__()
        self.before = transaction.savepoint()
        cache.clear()
        self.desk, self.administrator = Organiser(organiser, reached), administrator
        self.kinds, self.reached, self.steps = kinds, reached, 0
        self.field, self.part_way, self.bracket_is_as_played = None, {}, True

    @initialize(rng=st.randoms(use_true_random=True))
    def make_event(self, rng):
        # Only an event that passes is counted, so Hypothesis replays a failure with the same kind.
        self.number = EVENTS * SEED + self.reached["events"]
        self.rng = rng = Random(f"{self.number} {rng.random()}")
        self.game, given = self.kinds[self.number % len(self.kinds)]
        self.desk.create(self.game, given, rng)
        event = self.desk.event
        for _ in range(rng.choice([3, 4, 5, 5, 6, 7, 8]) + event.table_size - 2):
            self.desk.enter_one(rng)
        if event.needs_check_in:
            for entry in event.entries.all()[rng.randrange(2) :]:
                self.desk.send("post", f"entries/{entry.pk}/check-in/")
        self.check()
        if self.entries and rng.random() < 0.5 and self.give_seeds():
            self.reached["seed"] += 1
        self.reached.update([event.structure, event.mode])
        if event.is_round_robin and not self.reached["left part way"]:
            self.let_someone_leave_part_way()  # By the event's end, it may be too late.

    def teardown(self):
        try:
            if self.desk.pk and not sys.exception():
                self.bring_to_its_end()
                self.reached["events"] += 1
        finally:
            transaction.savepoint_rollback(self.before)

    @rule(rng=st.randoms(use_true_random=True))
    def step(self, rng):
        """Lets the day go on a little, and then tries actions until one is allowed.

        With a rule for each action, Hypothesis would repeat a few of them in a run this short.
        """
        self.rng = Random(f"{self.number} {self.steps} {rng.random()}")
        self.steps += 1
        self.reached["steps"] += 1
        for _ in range(self.rng.choice([0, 0, 1, 1, 2])):
            self.press_on()
        actions = self.rng.sample(ACTIONS, 4)
        if sum(entry.active for entry in self.entries) < 3:  # Or the event would soon die out.
            actions = [self.rng.choice([GeneratedEvent.enter, GeneratedEvent.let_in]), *actions]
        for tried in actions if self.entries else [GeneratedEvent.enter]:
            stage = self.stage()
            if tried(self):
                self.reached.update([tried.__name__, f"a change in {stage}"])
                break
            self.look()
        self.check()
        self.open_pages()

    @action
    def enter(self):
        entered = self.desk.enter_one(self.rng)
        if entered and self.event.started_at:
            self.reached[f"late in {self.event.structure}"] += 1
        return entered

    @action
    def check_in(self):
        done = self.to_entry("post", "check-in/", present=self.rng.random() < 0.8)
        return done and self.event.needs_check_in

    @action
    def pay(self):
        return self.to_entry("post", "paid/", paid=self.rng.random() < 0.8)

    @action
    def drop(self):
        return (
            self.to_entry("post", "drop/") if self.rng.random() < 0.8 else self.to_entry("delete")
        )

    @action
    def let_in(self):
        if self.entries[2:] and all(entry.active for entry in self.entries):
            self.to_entry("post", "drop/")
            self.check()
            self.press_on()
        out = [entry for entry in self.entries if not entry.active]
        return out and self.desk.send("post", f"entries/{self.rng.choice(out).pk}/admit/")

    @action
    def change_sides_or_decks(self):
        member, rng = self.member(), self.rng
        path, decks = f"entries/{member.entry_id}/", list(member.decks.all())
        if decks and rng.random() < 0.5:
            return self.desk.send("delete", f"{path}decks/{rng.choice(decks).pk}/")
        if self.event.has_decks and rng.random() < 0.5:
            return self.desk.register(member, rng)
        sides = self.desk.some_sides(rng)
        return self.desk.send("put", f"{path}sides/", player=member.player_id, sides=sides)

    @action
    def arrange(self):
        byes = self.rng.sample([1, 2, 3], self.rng.randrange(2))
        return self.to_entry("patch", awarded_byes=byes, fixed_table=self.rng.choice([None, 1, 3]))

    @action
    def advance(self):
        if self.event.structure != "swiss":
            return self.desk.send("post", "advance/", top=2)
        self.get_tables_playing()
        for table in self.desk.tables(open_tables(self.event)):
            self.desk.rule(table, self.rng)
        rule = self.rng.choice([{"top": 2}, {"top": 4}, {"points": 1}])
        made = self.desk.send("post", "advance/", **rule)
        if self.rng.random() < 0.3:
            self.check()
            self.desk.send("delete", "advance/")
        return made

    @action
    def hand_out_a_prize(self):
        return self.to_entry("post", "prize/", given=self.rng.random() < 0.8)

    @action
    def feature(self):
        self.get_tables_playing()
        out = self.desk.tables(open_tables(self.event))
        self.desk.send("patch", "stream/", camera_table=self.rng.choice([None, 1, 2, 30]))
        return out and self.desk.send("post", f"tables/{self.rng.choice(out).pk}/feature/")

    @action
    def seed(self):
        return self.give_seeds()

    @action
    def report_and_answer(self):
        self.get_tables_playing()
        rng, out = self.rng, self.desk.tables(open_tables(self.event))
        if not out:
            return False
        table = rng.choice(out)
        first, *others = (Actor.of(entry.members.all()[0].player) for entry in table.entries)
        if self.event.online:
            self.desk.attempt("deal", partial(sit_down, table.match_id, by=first))
        score = self.desk.some_score(table, rng)
        if not self.desk.attempt("report", partial(report_table, table.pk, score, by=first)):
            return False
        number = table.match.results.latest("number").number
        answer = partial(rng.choice([confirm_result, dispute_result]), table.match_id, number)
        return self.desk.attempt(answer.func.__name__, partial(answer, by=rng.choice(others)))

    @action
    def correct(self):
        return (table := self.table_to_change()) and self.desk.rule(table, self.rng)

    @action
    def withdraw(self):
        table = self.table_to_change()
        return table and self.desk.send("delete", f"tables/{table.pk}/result/")

    @action
    def correct_bye(self):
        alone = [table for table in self.desk.tables() if not table.table]
        kind = self.rng.choice(["bye", "loss"])
        return alone and self.desk.send(
            "put", f"tables/{self.rng.choice(alone).pk}/bye/", kind=kind
        )

    @action
    def take_back(self):
        round = self.desk.round
        if self.rng.random() < 0.2 and (last := self.event.rounds.last()):
            return self.desk.send("delete", f"rounds/{last.number}/")
        path = round and f"rounds/{round.number}/take-back/"
        return path and self.desk.send("post", path, discard_results=True)

    @action
    def pair_off_plan(self):
        how = self.rng.choice([{"cut": True}, {"cut": False}, {"by_hand": True}])
        return self.desk.send("post", "rounds/", **how)

    @action
    def pair_by_hand(self):
        if self.rng.random() < 0.6:
            self.get_tables_playing()
        rng, last, ids = self.rng, self.event.rounds.last(), [entry.pk for entry in self.entries]
        if last is None or len(ids) < 2:
            return False
        some = rng.sample(ids, min(rng.randint(1, self.event.table_size), len(ids)))
        path, data = rng.choice(
            [
                ("swap/", {"entries": rng.sample(ids, 2)}),
                ("seat/", {"entries": some}),
                ("pair-the-rest/", {}),
            ]
        )
        return self.desk.send("post", f"rounds/{last.number}/{path}", **data)

    @action
    def penalise(self):
        given = list(Penalty.objects.filter(entry__event=self.event))
        if given and self.rng.random() < 0.4:
            penalty = self.rng.choice(given)
            return self.desk.send("delete", f"entries/{penalty.entry_id}/penalties/{penalty.pk}/")
        kind = self.rng.choice([*Penalty.Kind.values, *Penalty.LOSSES])
        return self.to_entry("post", "penalties/", kind=kind, reason="Marked cards")

    @action
    def judge(self):
        """Leaves a claimed call, a deck check or an announcement for other actions to meet."""
        tables = [table for table in self.desk.tables() if table.match_id]
        if not tables or self.rng.random() < 0.3:
            return self.desk.send("put", "announcement/", text=f"Step {self.steps}")
        path = f"tables/{self.rng.choice(tables).pk}/call/"
        called = self.desk.send("post", path) and self.desk.send("post", f"{path}claim/")
        return self.desk.send("post", "deck-checks/") or called

    @action
    def merge(self):
        if self.rng.random() < 0.6:
            self.desk.enter_one(self.rng)
            self.check()
        players = [self.member().player, self.entries[-1].members.all()[0].player]
        if any(player.erased_at for player in players):
            return False
        ids = [player.pk for player in players]
        self.rng.shuffle(ids)
        return self.desk.attempt(
            f"merge {ids}", partial(merge_players, *ids, by=self.administrator)
        )

    @action
    def ban_or_delete(self):
        write = self.rng.choice([partial(ban_player, reason="Rude"), partial(erase_player)])
        player = self.member().player
        if player.erased_at:
            return False
        what = f"{write.func.__name__} {player}"
        return self.desk.attempt(what, partial(write, player.pk, by=self.administrator))

    @action
    def change_settings(self):
        choices = offered(self.game)
        values = {name: self.rng.choice(choices[name]) for name in self.rng.sample([*choices], 3)}
        return self.desk.submit(f"/events/{self.desk.pk}/settings/", values)

    @action
    def finish_or_reopen(self):
        if self.desk.send("post", "finish/") and self.rng.random() < 0.6:
            self.check()
            self.open_pages()
            if self.rng.random() < 0.5 and (table := self.table_to_change()):
                self.desk.rule(table, self.rng)
            return self.desk.send("post", "reopen/")
        return self.desk.event.finished

    @action
    def export_and_import(self):
        checks.exports_read_back(self.event, self.desk.by)
        return True

    def bring_to_its_end(self):
        desk = self.desk
        assert desk.send("post", "reopen/")
        self.check()
        if self.event.is_round_robin:
            self.let_someone_leave_part_way()
        assert any(not self.press_on() for _ in range(80)), "the event goes on for ever"
        event = self.event
        if event.started_at is None:
            assert desk.send("delete", ""), desk.refusal
            return
        if next_step(event) == "finish":
            self.reached["played to the end"] += 1
            if event.is_round_robin and not event.cut_size:
                playing = [entry for entry in self.entries if checks.is_playing(event, entry)]
                checks.everyone_has_met(playing, model.published_tables(event))
        assert desk.send("post", "finish/"), desk.refusal
        self.reached["champions"] += self.check()
        checks.the_feed_tells_every_entry_and_score(self.event, self.entries)
        self.reached["rounds"] += event.rounds.count()
        self.open_pages()
        checks.exports_read_back(self.event, desk.by)

    def let_someone_leave_part_way(self):
        """Chance alone seldom has a player leave a round robin between two of their matches."""
        for _ in range(4):
            played = {entry for table in self.tables if table.score for entry in table.entries}
            if staying := [entry for entry in self.entries if entry.active and entry.pk in played]:
                self.desk.send("post", f"entries/{self.rng.choice(staying).pk}/drop/")
                self.check()
                return
            self.press_on()

    def press_on(self):
        round, losses = self.desk.round, Penalty.objects.exclude(pairing=None).count()
        goes_on = self.desk.press_on(self.rng)
        self.look()
        # A penalty that breaks up a pod may leave byes that the pairing did not give.
        unbroken = losses == Penalty.objects.exclude(pairing=None).count()
        if unbroken and (now := self.desk.round) and now.number > (round.number if round else 0):
            checks.nobody_has_a_bye_for_want_of_a_table(self.event, self.entries, self.tables)
        return goes_on

    def get_tables_playing(self):
        for _ in range(2):
            if not open_tables(self.event).exists():
                self.press_on()

    def look(self):
        self.event = event = self.desk.event
        self.entries, self.tables = list(entries_with_decks(event)), model.published_tables(event)
        left = [entry.pk for entry in self.entries if entry.has_left]
        before, self.field = self.field, (left, [table.entries for table in self.tables])
        settled = event.finished or any(table.knockout for table in self.tables)
        if not event.is_round_robin:
            self.part_way = {}
        elif self.field != before and not settled:
            self.part_way = model.left_part_way(self.tables, left)

    def check(self):
        """Returns whether the event has a champion."""
        self.look()
        played = {entry for table in self.tables if table.score for entry in table.entries}
        self.reached["left part way"] += bool(played & self.part_way.keys())
        out = self.desk.tables(open_tables(self.event))
        checks.everyone_can_be_seated(self.event, self.entries, out)
        return checks.places_follow_from_results(
            *(self.event, self.entries, self.tables, self.part_way),
            bracket_is_as_played=self.bracket_is_as_played,
        )

    def open_pages(self):
        """Opens the desk or a seat, and one more page or part of the API."""
        rng, desk, home = self.rng, self.desk, f"/events/{self.desk.pk}/"
        tables, last = desk.tables(), self.event.rounds.last()
        member = self.member() if self.entries else None
        ids = {
            "entry": member.entry_id if member else 0,
            "table": rng.choice(tables).pk if tables else 0,
            "round": last.number if last else 1,
        }
        player = member and not (member.player.banned or member.player.erased_at) and member.player
        seat = player and rng.random() < 0.4
        own = (client_for(Actor.of(player)), f"{home}me/") if seat else None
        others = [
            (client_for(), home + rng.choice(PUBLIC)),
            (desk.browser, home + rng.choice(STAFF)),
            (desk.api, f"/api/v1{home}{rng.choice(API)}"),
        ]
        for client, path in (own or (desk.browser, f"{home}desk/"), rng.choice(others)):
            status = client.get(path.format(**ids), follow=True).status_code
            assert status == 200 or (status in (403, 404) and "{" in path), path
            self.reached["pages"] += status == 200

    def stage(self):
        round = self.desk.round
        if self.event.finished or round is None:
            return self.event.status
        return "a bracket" if round.knockout else "a later round" if round.number > 1 else "round 1"

    def member(self):
        return self.rng.choice(self.rng.choice(self.entries).members.all())

    def to_entry(self, method, path="", **data):
        return self.desk.send(method, f"entries/{self.member().entry_id}/{path}", **data)

    def give_seeds(self):
        ids = [entry.pk for entry in self.entries]
        seeds = self.rng.sample(ids, self.rng.choice([len(ids), self.rng.randint(0, len(ids))]))
        return self.desk.send("put", "seeds/", entries=seeds)

    def table_to_change(self):
        decided = [table for table in self.desk.tables() if table.score]
        table = self.rng.choice(decided) if decided else None
        if table and table.round.knockout:
            self.bracket_is_as_played = False
        return table


def kinds_of_event():
    """Every game, seating, structure and mode. The first ten have every game and structure."""
    games = sorted(all_games(), key=lambda game: len(game.seatings))
    choices = {game.key: offered(game.key) for game in games}
    seatings = [(game, tables) for game, of in choices.items() for tables in of.get("tables", [""])]
    for lap in range(8):
        for place, (game, tables) in enumerate(seatings):
            structures, modes = choices[game]["structure"], choices[game]["mode"]
            if tables and not tables.startswith("2x") and lap % len(structures):
                continue  # The form takes a pod only with Swiss, so one lap for each mode will do.
            given = {
                "structure": structures[(place + lap) % len(structures)],
                "mode": modes[(place + lap // len(structures)) % len(modes)],
            }
            yield game, given | ({"tables": tables} if tables else {})


@pytest.mark.slow
@pytest.mark.once
def test_whatever_the_form_offers_works(organiser, administrator, samples):
    for game in all_games():
        samples(game.key)
    reached = Counter()
    machine = partial(GeneratedEvent, organiser, administrator, [*kinds_of_event()], reached)
    # Shrinking would take minutes, and a failure's list of writes is short enough to read.
    plan = settings(
        max_examples=EVENTS * DEPTH,
        stateful_step_count=STEPS,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(machine, settings=plan)
    print(dict(sorted(reached.items())))  # noqa: T201
    least = {"played to the end": 5, "champions": 4, "rounds": 20, "refusals": 20, "pages": 140}
    least |= {f"a change in {stage}": 8 for stage in ("round 1", "a later round", "a bracket")}
    least |= dict.fromkeys(["left part way", "refused by name", "late in swiss"], 1)
    assert {what: reached[what] for what in least if reached[what] < least[what]} == {}
