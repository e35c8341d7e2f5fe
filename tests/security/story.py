"""An event in the world that goes through all that could let a secret out, a stage at a time.

The owner is its subject. The steward judges it and also plays in it. Each planted word is listed
with the people who may read it, written out here so that the declarations are checked too.
"""

from datetime import UTC, datetime

from accounts.actors import Actor
from accounts.services import bans, merging, players, privacy
from decks.models import Deck
from decks.services import decks, drafts, versions
from matches.scores import Score
from matches.services import games
from tests.fixtures.events import Day
from tests.security.people import (
    ADMIN,
    ANYONE,
    GUEST,
    HALL_ORGANISERS,
    NOBODY,
    OPPONENT,
    OWNER,
    PLAYER,
    SEATED,
    STAFF,
    STEWARD,
)
from tournaments.models import Entry, JudgeCall, Member, Penalty, Registration
from tournaments.services import (
    arrangements,
    calls,
    conduct,
    deck_checks,
    entries,
    events,
    manual_pairing,
    results,
)
from tournaments.services import decks as registering
from tournaments.services.rounds import publish_round

#: The staff who may read a hidden list.
UNENTERED = STAFF - STEWARD


class Story:
    def __init__(self, world):
        self.world, self.secrets = world, {}
        self.actors, self.by = world.actors, world.actors["organiser"]
        #: Each stage, with one outsider and one insider who have most to gain from it.
        self.stages = {
            self.penalties: ("steward", "opponent"),
            self.revoking_bans_and_merges: ("owner", "editor"),
            self.finish: ("organiser", "guest"),
            self.opened_lists: ("judge", "stranger"),
            self.deletion: ("administrator", "player"),
        }

    def secret(self, word, readers):
        self.secrets[word] = readers
        return word

    @property
    def opened(self):
        return [word for word, readers in self.secrets.items() if readers == ANYONE]

    @property
    def targets(self):
        """What stands for each of the table's names, so that its rows ask about this story."""
        events = ("coming", "running", "finished", "paired")
        matches = ("match", "played", "reported", "dealt", "between_games", "event_match")
        own = [self.entries["owner"]]
        return {
            **dict.fromkeys(events, (self.day.pk,)),
            **dict.fromkeys(matches, (self.table.match_id,)),
            "entry": own,
            "running_entry": own,
            "finished_entry": own,
            "table": [self.table.pk],
            "penalty": [self.game_loss.pk],
            "owner_id": [self.world.owner_id],
            "guest_id": [self.world.guest_id],
            "public": [self.shared],
            "private": [self.played],
        }

    @property
    def further_paths(self):
        """What no row asks: other entries and tables, an old version, every seat's cards."""
        event, match = f"events/{self.day.pk}", f"matches/{self.table.match_id}/games/1"
        others = [f"{event}/entries/{self.entries[name]}/decks/" for name in ("opponent", "guest")]
        both = [*others, f"{match}/?eyes=all", f"matches/{self.forfeited}/"]
        both += [
            f"decks/{self.shared}/?version=1",
            f"decks/{self.shared}/compare/?other={self.old}",
        ]
        return [
            *(f"{root}{path}" for root in ("/", "/api/v1/") for path in both),
            *(f"/decks/{self.shared}/{tab}?version=1" for tab in ("list.txt", "registration.pdf")),
            f"/decks/{self.shared}/compare/?with={self.old}",
            f"/matches/{self.table.match_id}/table/cards/?seat=0",
            f"/api/v1/players/{self.actors['player'].player_id}/export/",
            f"/people/{self.world.opponent.player_id}/",
            *(f"/metagame/mythrel/{tab}" for tab in ("", "matchups/", "cards/", "lists/")),
            *(f"/api/v1/metagame/{tab}?game=mythrel" for tab in ("", "cards/", "lists/")),
            *("/", "/matches/", "/api/v1/matches/", "/decks/?show=public", "/api/v1/audit/"),
        ]

    def _list_with(self, word):
        return self.world.list.replace(self.world.listed_card, word)

    def _register(self, name, label, readers):
        """Register a deck whose name and one of whose cards are secrets."""
        actor, entry = self.actors.get(name, self.twin), self.entries[name]
        text = self._list_with(self.secret(f"Zq{label}card", readers))
        title = self.secret(f"Zq{label}name", readers)
        deck = registering.register_list(entry, actor.player_id, text, name=title, by=actor)
        return registering.accept_deck(entry, deck.pk, by=self.by)

    def _revise(self, deck_id, service, *args, **details):
        revision = Deck.objects.get(pk=deck_id).revision
        return service(deck_id, *args, revision=revision, **details, by=self.world.owner)

    def _share_a_deck(self):
        world, own = self.world, OWNER | ADMIN
        self.shared = decks.start_deck(world.mythrel, "Shown", by=world.owner).pk
        self.old = f"{self.shared}%3Fversion%3D1"
        first = self._list_with(self.secret("Zqoldcard", own)), self.secret("Zqoldnote", own)
        for text, note in (first, (world.list, "Ready")):
            self._revise(self.shared, drafts.replace_draft, text)
            self._revise(self.shared, versions.save_version, note=note)
        self._revise(self.shared, decks.update_deck, visibility="public")
        self._revise(self.shared, drafts.replace_draft, f"1 {self.secret('Zqdraftcard', own)}")
        self._revise(self.shared, versions.restore_version, 2)

    def _begin(self):
        event = events.create_event(by=self.by, name="Hunted", game="mythrel")
        self.day, names = Day(event, self.by), ("owner", "opponent", "steward", "guest")
        events.add_staff(event.pk, self.actors["steward"].name, "judge", by=self.by)
        self.twin = Actor.of(*players.get_or_create_players(["Double"]))
        field = [[actor.player] for actor in (*map(self.actors.get, names), self.twin)]
        entered = entries.enter_players(event.pk, field, by=self.by)
        self.entries = {name: e.pk for name, e in zip((*names, "twin"), entered, strict=True)}
        self.played = self._register("owner", "played", OWNER | UNENTERED).version.deck_id
        self.spare = self._register("owner", "spare", OWNER | UNENTERED)
        self._register("opponent", "dropped", OPPONENT | UNENTERED)
        self._register("guest", "expelled", GUEST | UNENTERED)
        self._register("twin", "merged", UNENTERED)
        round, ids = self.day.preview(by_hand=True), list(self.entries.values())
        for table in (ids[:2], ids[2:4], ids[4:]):
            manual_pairing.seat_together(round.pk, table, by=self.by)
        publish_round(round.pk, by=self.by)
        self.table = self.day.table(self.world.owner_name)
        self.forfeited = self.day.table(self.actors["guest"].name).match_id

    def _penalise(self, name, kind, word, readers):
        reason = self.secret(word, readers | STAFF)
        return conduct.penalise(self.entries[name], kind, reason, by=self.by)

    def _plant_what_nobody_types(self):
        entry = self.entries["owner"]
        Member.objects.filter(entry=entry).update(sides=[self.secret("Zqsides", OWNER | STAFF)])
        side = self.secret("Zqspareside", OWNER | UNENTERED)
        Registration.objects.filter(pk=self.spare.pk).update(side=side)
        calls.call_judge(self.table.pk, by=self.world.owner)
        infraction = self.secret("Zqinfraction", OWNER | STAFF)
        Penalty.objects.filter(entry=entry).update(infraction_name=infraction)
        deck_checks.check_table(self.table.pk, by=self.by)
        found = {each.pk: ("passed", "") for each in self.table.entries}
        found[entry] = ("failed", self.secret("Zqmissing", OWNER | UNENTERED))
        deck_checks.record_check(self.table.pk, found, by=self.by)
        when = datetime(2087, 3, 4, 12, tzinfo=UTC)
        JudgeCall.objects.filter(pairing=self.table).update(called_at=when)
        self.secret("2087-03-04", SEATED | STAFF)
        Entry.objects.filter(pk=entry).update(paid_at=when.replace(year=2088))
        self.secret("2088-03-04", OWNER | STAFF)
        self.secret(self.day.event.seed, NOBODY)

    def penalties(self):
        self._share_a_deck()
        self._begin()
        owner, match = self.world.owner, self.table.match
        self._revise(
            self.played,
            decks.update_deck,
            name=self.secret("Zqrenamed", OWNER | ADMIN),
            description=self.secret("Zqplans", OWNER | ADMIN),
        )
        games.sit_down(match.pk, by=owner)
        self.game_loss = self._penalise("owner", "game_loss", "Zqlate", OWNER)
        self._penalise("twin", "warning", "Zqslow", NOBODY)
        self._penalise("guest", "match_loss", "Zqabsent", GUEST)
        table = int(self.secret("7351", OWNER | STAFF))
        arrangements.arrange_entry(
            self.entries["owner"], by=self.by, awarded_byes=[], fixed_table=table
        )
        self._plant_what_nobody_types()

    def revoking_bans_and_merges(self):
        expelled = self._penalise("guest", "disqualification", "Zqcheated", GUEST)
        conduct.revoke_penalty(expelled.entry_id, expelled.pk, by=self.by)
        note = self.secret("Zqruling", SEATED | STAFF)
        results.report_table(self.table.pk, Score((2, 1)), by=self.by, reason=note)
        reason = self.secret("Zqstole", OPPONENT | HALL_ORGANISERS)
        bans.ban_player(self.world.opponent.player_id, reason, by=self.by)
        merging.merge_players(self.actors["player"].player_id, self.twin.player_id, by=self.by)
        for word in ("Zqslow", "Zqmergedcard", "Zqmergedname"):
            self.secrets[word] = self.secrets[word] | PLAYER

    def finish(self):
        events.finish_event(self.day.pk, by=self.by)

    def opened_lists(self):
        """Of all the lists only one was played by someone who is still in the event."""
        events.update_event(self.day.pk, by=self.by, lists_open=True)
        self.secrets |= dict.fromkeys(("Zqplayedcard", "Zqplayedname"), ANYONE)

    def deletion(self):
        privacy.erase_player(self.world.owner_id, by=self.actors["administrator"])
        gone = ("Zqplayedname", "Zqsparename", "Zqrenamed", "Zqplans", "Zqlate", "7351")
        self.secrets |= dict.fromkeys((*gone, "Zqoldcard", "Zqoldnote", "Zqdraftcard"), NOBODY)
        self.secrets |= dict.fromkeys(("Zqinfraction", "Zqmissing"), NOBODY)
        self.secrets["Zqplayedcard"] = UNENTERED
