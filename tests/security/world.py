"""One hall with a thing in every state that a route needs, all made through the services.

What `World` keeps, the table names in braces: `/decks/{private}/`. Whatever a user can type ends
in `MARKUP`, so that any page which fails to escape it shows.
"""

import json
from datetime import timedelta

from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.utils import timezone

from accounts.actors import SYSTEM, Actor
from accounts.models import SecretLink, Token, User
from accounts.permissions import Role
from accounts.return_codes import return_code
from accounts.services import guests, links, players, tokens
from backups.folder import new_backup_path
from broadcast.services import counting, features
from broadcast.services.links import make_link
from cards.importing.mapping import ImportChoices
from cards.models import Card, CardSet, Printing, Upload
from cards.services import editing, formats, playtests, rulings, samples, sets, uploads
from decks.models import Deck
from decks.services import decks, drafts
from feed.models import Webhook
from feed.services import webhooks
from firmware_bridge.models import Counter
from firmware_bridge.services import pairing, rounds
from firmware_bridge.totals import Totals
from games.core.notation import quote
from games.registry import all_games, get_game
from lab.models import Run
from lab.services import batches, runs
from matches.models import Match, Move, Seat
from matches.scores import Score
from matches.services import games, replays, results
from matches.services.answers import answer_requests
from matches.services.seating import NewSeat, create_match
from metagame.models import Archetype, Play
from ratings.services.rating import update_ratings
from realms.models import Holding, HousePreset, Item, OnlineSeat, Season, Ticket, Transfer
from realms.registry import get_realm
from realms.selectors.play import current_match
from realms.services import collection, invitations, leaving, ledger, practice, queue, seasons
from realms.services.lobby import update_realm
from series.services import series
from shop.services import change_brand
from tests.cards.making import SHEET, picture
from tests.firmware_bridge.tables import Paired
from tests.fixtures.events import Day
from tests.fixtures.matches import Playing
from tests.fixtures.people import PASSWORD
from tests.security import people as who
from tournaments.selectors.lookups import get_pairing
from tournaments.services import (
    announcements,
    calls,
    clock,
    conduct,
    deck_checks,
    entries,
    events,
    infractions,
    manual_pairing,
)
from tournaments.services import decks as registering
from tournaments.services.advancing import advance
from tournaments.services.imports import import_event
from tournaments.services.rounds import publish_round

MARKUP = "<b x>"
ROLES = {
    "spectator": [],
    **{name: [Role.PLAYER] for name in ("player", "owner", "opponent", "steward")},
    "editor": [Role.PLAYER, Role.CARD_EDITOR],
    "judge": [Role.PLAYER, Role.JUDGE],
    "organiser": [Role.PLAYER, Role.ORGANISER],
    "rival": [Role.PLAYER, Role.ORGANISER],
    "administrator": [Role.PLAYER, Role.ADMINISTRATOR],
}


def typed(text):
    return f"{text} {MARKUP}"


class World:
    def __init__(self):
        #: Texts that are private, each with those who may read it.
        self.secrets = {}
        #: Those of them that no answer spells out, even to someone who may know them.
        self.unshown = set()
        self.mythrel = get_game("mythrel")
        self._people()
        self._shop()
        self._cards()
        self._decks()
        self._matches()
        self._counters()
        self._events()
        self._broadcast()
        self._metagame()
        self._online()
        self._webhooks()
        self._what_nobody_types()
        update_ratings()
        self._backups()

    def _webhooks(self):
        url, label = f"http://127.0.0.1:9/{self.secret('Zqhook', who.ADMIN)[:6]}", "Zqrobots"
        added = webhooks.add_webhook(url, label=self.secret(label, who.ADMIN), by=SYSTEM)
        self.webhook = added.pk
        self.secret(added.secret, who.ADMIN)
        self.unshown.add("Zqhook")
        self.paused_webhook = webhooks.add_webhook(f"{url}/2", by=SYSTEM).pk
        webhooks.pause_webhook(self.paused_webhook, by=SYSTEM)
        Webhook.objects.update(cursor=0, failing_since=timezone.now(), problem="It answered 500.")

    def _backups(self):
        path = new_backup_path("before-restore.zip")
        path.write_text(self.secret("Zqbackup", who.ADMIN))
        self.backup = path.stem

    def secret(self, text, readers):
        self.secrets[text] = readers
        return typed(text)

    def plant(self, rows, field, text, readers):
        """Put a secret in a field that no user types into."""
        assert rows.update(**{field: self.secret(text, readers)})

    def _people(self):
        self.actors = {"stranger": Actor()}
        for name, roles in ROLES.items():
            user = User.objects.create_user(
                typed(name.title()), PASSWORD, roles=roles, email=f"{name}@example.com"
            )
            self.actors[name] = Actor.of(user.player)
            self.secret(user.email, {name} | who.ADMIN)
            self.secret(user.password, who.NOBODY)
        visitor = guests.create_guest(typed("Guest"), address="")
        self.actors["guest"] = Actor.of(visitor.player)
        self.owner, self.opponent = self.actors["owner"], self.actors["opponent"]
        self.owner_id, self.owner_name = self.owner.player_id, self.owner.name
        self.guest_id, self.steward_id = visitor.player.pk, self.actors["steward"].player_id
        self.password = PASSWORD

        names = ("Cleo", "Dev", "Elif", "Finn", "Gus", "Twin", "Barred")
        *self.extras, twin, barred = players.get_or_create_players(map(typed, names))
        barred.banned_at, barred.ban_reason = timezone.now(), typed("Rude")
        barred.save()
        self.twin, self.twin_name, self.barred = twin.pk, twin.name, barred.pk
        self.guest_link = links.new_link(SecretLink.Kind.GUEST, twin)
        self.return_code = return_code(links.find_guest_link(self.guest_link))
        self.password_link = links.new_link(SecretLink.Kind.PASSWORD, self.owner.player)
        self.first_link = links.new_link(SecretLink.Kind.FIRST)
        label = self.secret("Owners script", who.OWNER | who.HALL_ORGANISERS)
        self.token = tokens.create_token(label, by=self.owner)[0].pk

    def _shop(self):
        brand = change_brand(name=typed("Keep"), colour="teal", logo=picture(), by=SYSTEM)
        self.logo = brand.logo

    def _cards(self):
        game, editor = self.mythrel, self.actors["editor"]
        for each in all_games():
            samples.install_samples(each)
        self.sample_set = CardSet.objects.get(game=game.key).pk
        self.cells = {"name": "Newt", "type": "spell", "rarity": "common", "cost": "1"}
        self.set = sets.create_set(game, "CORE", typed("Core"), released=True, by=editor).pk
        shown = editing.save_card(
            self.set,
            self.cells
            | {"name": typed("Imp"), "text": typed("Dance.")}
            | dict.fromkeys(("flavour", "artist"), typed("Hop")),
            image=picture(colour="teal"),
            by=editor,
        )
        self.printing, self.card, self.image = shown.pk, shown.card_id, shown.image
        self.card_name = typed("Imp")
        self.draft = sets.create_set(
            game, "ZQNEXT", self.secret("Unheard", who.EDITORS), by=editor
        ).pk
        self.secret("ZQNEXT", who.EDITORS)
        flavour = {name: self.secret(f"Zq{name}", who.EDITORS) for name in ("flavour", "artist")}
        hidden = editing.save_card(
            self.draft,
            self.cells | {"name": self.secret("Spoiler", who.EDITORS), **flavour},
            image=picture(colour="red"),
            by=editor,
        )
        self.draft_printing, self.draft_image = hidden.pk, hidden.image
        self.plant(Printing.objects.filter(pk=hidden.pk), "number", "Zq7731", who.EDITORS)
        self.ruling = rulings.add_ruling(Card.objects.get(pk=self.card), typed("Yes"), by=editor).pk
        house = formats.save_format(game, typed("House"), by=editor)
        self.format, self.format_id = house.key, house.pk
        self.sheet, self.picture = SHEET.encode(), picture(colour="blue")
        self._upload(editor)
        self._playtest(editor)

    def _playtest(self, editor):
        """Everyone holds the link to one draft, and that must open nothing of the other."""
        self.secret(playtests.open_playtest(self.draft, by=editor).playtest_secret, who.EDITORS)
        self.tested = sets.create_set(self.mythrel, "TEST", typed("Tested"), by=editor).pk
        cells = self.cells | dict.fromkeys(("name", "flavour", "artist"), typed("Eft"))
        card = editing.save_card(self.tested, cells, image=picture(colour="plum"), by=editor)
        self.playtest = playtests.open_playtest(self.tested, by=editor).playtest_secret
        self.tested_image = card.image
        self.unlinked = sets.create_set(self.mythrel, "LATER", by=editor).pk

    def _upload(self, editor):
        texts = ("Zqfile", "Zqcolumn", "Zqtitle", "ZQMORE")
        file_name, column, title, code = (self.secret(text, who.EDITORS) for text in texts)
        file = ContentFile(
            self.sheet.replace(b"text\n", f"{column}\n".encode()), f"{file_name}.csv"
        )
        choices = ImportChoices(columns={"text": column})
        self.upload = uploads.receive_file(
            self.mythrel, code.split()[0], file, choices, name=title, by=editor
        ).pk
        uploads.process_upload(self.upload)
        self.plant(Upload.objects.all(), "note", "Zqwhynot", who.EDITORS)

    def _deck(self, name, visibility, by):
        version = decks.create_deck(self.mythrel, name, self.list, by=by)
        deck = Deck.objects.get(pk=version.deck_id)
        details = {"visibility": visibility, "description": typed("Notes")}
        return decks.update_deck(deck.pk, deck.revision, **details, by=by)

    def _decks(self):
        by, sample = self.owner, self.mythrel.samples.decks[0]
        self.list, self.sample_name = sample.text, sample.name
        self.public_deck = self._deck(typed("Famous"), "public", by)
        self.public, self.listed_card = self.public_deck.pk, self.public_deck.entries[0].name
        self.spare = self._deck(typed("Spare"), "public", by).pk
        linked = self._deck(typed("Shared"), "link", by)
        self.linked, self.link = linked.pk, linked.secret
        private = self._deck(self.secret("Hushed", who.OWNER | who.ADMIN), "private", by)
        idea = self.secret("Unpolished", who.OWNER | who.ADMIN)
        unsaved = f"{self.list}\n1 {idea}\n1 {self.card_name}"
        for deck in (self.public_deck, private):
            self.revision = drafts.replace_draft(deck.pk, unsaved, deck.revision, by=by).revision
        news = {
            "card": self.secret("Zqerratum", who.OWNER),
            "text": self.secret("Zqnews", who.OWNER),
        }
        self.private, self.notice = private.pk, private.notices.create(**news).pk
        self.secret(private.secret, who.OWNER | who.ADMIN)
        self.house_preset = HousePreset.objects.create(deck=self.public_deck).pk
        self.finished_run = runs.start_deck_run(f"{self.public}?version=1", games=10, by=by).pk
        while batch := batches.take_turn(batches.current_turn()):
            batches.play_batch(batch)
        self.run = runs.start_deck_run(f"{self.private}?version=1", games=100, by=by).pk
        for field in ("title", "against"):
            self.plant(Run.objects.all(), field, f"Zqlab{field}", who.OWNER | who.ADMIN)

    def _table(self, key="mythrel", deck=None, **settings):
        """The owner against the opponent, each at their own phone."""
        sittings = [NewSeat(actor.player, deck) for actor in (self.owner, self.opponent)]
        match = create_match(
            get_game(key), sittings, title=typed("Duel"), created_by=self.owner.player, **settings
        )
        match.seats.update(present=True)
        games.start_game(match.pk, by=SYSTEM)
        return Playing(match, (self.owner, self.opponent))

    def _matches(self):
        owner, deck = quote(self.owner_name), self.public_deck.latest
        self.end_turn, self.adjust = f"{owner}: end", f"{owner}: adjust {owner} -> life 99"
        table, at_table = self._table(), who.SEATED | who.HALL_JUDGES
        table.enter(self.adjust, by=self.owner, reason=self.secret("Zqoops", at_table))
        self.match, self.last_key = table.pk, table.game.last_key
        self.proposal = table.game.requests.waiting().get().key
        dealt = self._table(deck=deck, mode=Match.Mode.DEALT)
        self.dealt, self.dealt_key = dealt.pk, dealt.game.last_key
        wish = self.secret("Zqwish", at_table)
        for key in ("withdrawn", "waiting"):
            dealt.enter(f"{owner}: force play {wish}", by=self.owner, key=key)
        answer_requests(dealt.pk, ["withdrawn"], agree=False, by=self.owner)
        self.concede = f"{owner}: concede"

        self.reported, note = self._table().pk, self.secret("Zqwonall", at_table)
        results.report_result(self.reported, Score((1, 0)), reason=note, by=self.owner)
        between = self._table(deck=deck, best_of=3)
        between.enter(self.concede, by=self.owner)
        self.between_games = between.pk
        self.lineup = {line.name: line.count for line in deck.entries}
        self.sideboarding = {f"card_{n}": count for n, count in enumerate(self.lineup.values())}

        played = self._table(ladder="casual")
        played.enter(self.end_turn, by=self.owner)
        played.enter(self.adjust, by=self.owner, key="asked")
        answer_requests(played.pk, ["asked"], agree=True, by=self.opponent)
        played.enter(self.concede, by=self.owner)
        results.report_result(played.pk, Score((0, 1)), by=SYSTEM)
        move = played.game.moves.get(number=1)
        self.played = played.pk
        self.comment = replays.add_comment(move, typed("Bold"), by=self.owner).pk
        self.record = f"Game: mythrel\nSeats: {quote(typed('Ana'))}, Ben\n\nBen: concede\n"
        self.uploaded = replays.upload_record(self.record.encode(), by=self.owner).pk

    def _counters(self):
        by = self.owner
        self.myth = self._table("myth").pk
        self.screen = pairing.pair_counter(self.myth, 0, Counter.Kind.SCREEN, by=by).pk
        self.code = pairing.pair_counter(self.myth, 1, Counter.Kind.BRIDGE, by=self.opponent).code
        self.secret(f"{self.code[:3]}-{self.code[3:]}", who.OPPONENT | who.HALL_JUDGES)
        self.secret(self.code, who.OPPONENT | who.HALL_JUDGES)

        self.wired = self._table("myth").pk
        self.browser = pairing.pair_counter(self.wired, 0, Counter.Kind.BROWSER, by=by).pk
        rounds.type_totals(self.wired, 0, round=1, attack=3, defense=1, by=by)

        board = Paired(self._table("myth"), 0, by)
        board.round().say("set", Totals(2, 0, 70)).send()
        self.bridged, self.board, self.counter_token = board.table.pk, board.pk, board.token
        self.question, self.reading = board.team.question.pk, board.team.reading.pk
        self.line = board.say("attack", Totals(3, 0, 70)).take()[0]
        self.secret(board.counter.digest, who.NOBODY)

    def _event(self, name, **settings):
        """The owner, the opponent and three guests, under the organiser and the steward."""
        by = self.actors["organiser"]
        event = events.create_event(
            by=by, name=typed(name), about=typed("About"), **{"game": "mythrel", **settings}
        )
        events.add_staff(event.pk, self.actors["steward"].name, "judge", by=by)
        field = [self.owner.player, self.opponent.player, *self.extras[:3]]
        entered = entries.enter_players(event.pk, [[player] for player in field], by=by)
        return Day(event, by), [entry.pk for entry in entered]

    def _pair(self, day, ids, publish=True):
        """The owner meets the opponent at table 1, and the last entry has the bye."""
        round = day.preview(by_hand=True)
        for table in (ids[:2], ids[2:4], ids[4:]):
            manual_pairing.seat_together(round.pk, table, by=day.by)
        if publish:
            publish_round(round.pk, by=day.by)
        return day.table(self.owner_name, round)

    def _events(self):
        events.create_event(by=self.actors["rival"], name="Elsewhere", game="mythrel")
        self.results = "round,player,opponent,wins,losses,draws\n1,Ana,Ben,2,1,0\n"

        day, (self.entry, *_, self.dropped_entry) = self._event(
            "Coming", needs_check_in=True, fee=5, currency=MARKUP
        )
        self.coming = day.pk
        entries.drop(self.dropped_entry, by=day.by)
        lists = who.OWNER | who.STAFF
        name, own = self.secret("Surprise", lists), (self.entry, self.owner_id)
        self.registered = registering.register_list(*own, self.list, name=name, by=self.owner).pk
        unknown = self.list.replace(self.listed_card, self.secret("Unheralded", lists))
        self.unverified = registering.register_list(*own, unknown, by=self.owner).pk
        warning = self.secret("Dawdled", lists)
        self.penalty = conduct.penalise(
            self.entry, "warning", warning, by=self.actors["steward"]
        ).pk
        judge = self.actors["judge"]
        self.infraction = infractions.add_infraction(name=typed("Noise"), by=judge).pk
        conduct.penalise(self.dropped_entry, "warning", typed("Loud"), by=judge)

        day, (self.sided_entry, *_) = self._event("Sided", game="battlegrounds")
        self.sided = day.pk

        day, ids = self._event("Paired")
        self.paired, self.preview_table = day.pk, self._pair(day, ids, publish=False).pk
        self.apart = [ids[0], ids[2]]

        day, ids = self._event("Running", cut_size=2)
        self.running, self.running_entry, table = day.pk, ids[0], self._pair(day, ids)
        self.table, self.event_match = table.pk, table.match_id
        self.bye = day.table(self.extras[2].name).pk
        clock.start_clock(day.round.pk, by=day.by)
        results.report_result(table.match_id, Score((2, 0)), by=self.owner)
        calls.call_judge(table.pk, by=self.owner)
        self._judging(day)

        day, ids = self._event("Fresh")
        self.fresh, self.fresh_table = day.pk, self._pair(day, ids).pk

        day, ids = self._event("Corrected")
        table, self.corrected = self._pair(day, ids), day.pk
        day.report_open_tables()
        day.preview()
        results.report_result(table.match_id, Score((1, 1)), by=day.by)

        day, ids = self._event("Advanced")
        self.advanced = day.pk
        self._pair(day, ids)
        day.report_open_tables()
        advance(day.pk, by=day.by, top=2)

        for state in ("settled", "finished"):
            day, ids = self._event(state.title(), cut_size=2, prizes=f"1-8: {typed('Box')}")
            registering.register_deck(ids[0], self.owner_id, self.public_deck.latest, by=self.owner)
            self._pair(day, ids)
            day.report_open_tables()
            setattr(self, state, day.pk)
        day.play()
        self.finished_entry = ids[0]
        events.finish_event(day.pk, by=day.by, open_lists=True)
        self.plant(day.event.entries.filter(pk=ids[0]), "prize_given", "Zqprize", lists)
        league = series.create_series(name=typed("League"), about=typed("About"), by=day.by)
        series.add_event(league, day.pk, by=day.by)
        self.series, self.finalists = league.pk, [self.owner_id, self.opponent.player_id]
        self.empty = events.create_event(by=day.by, name=typed("Empty"), game="mythrel").pk

    def _broadcast(self):
        steward = self.actors["steward"]
        features.feature_table(self.fresh_table, by=steward)
        counting.end_game(get_pairing(self.fresh, self.fresh_table), 0, by=self.owner)
        day, ids = self._event("Streamed", game="mon", mode=Match.Mode.DEALT)
        table = self._pair(day, ids)
        game = games.start_game(table.match_id, by=SYSTEM)
        game.moves.update(created_at=timezone.now() - timedelta(hours=1))
        link, path = make_link(day.pk, table=table.pk, by=steward)
        self.streamed, self.caster_link, self.cast = day.pk, link.pk, path.split("/")[-2]
        self.secret(link.digest, who.NOBODY)

    def _judging(self, day):
        """The steward has table 2's call, and has begun to check its decks."""
        steward, table = self.actors["steward"], day.table(self.extras[0].name)
        self.claimed_table = table.pk
        self.checked, self.also_checked = (each.pk for each in table.entries)
        calls.call_judge(table.pk, by=steward)
        calls.claim_call(table.pk, by=steward)
        deck_checks.check_table(table.pk, by=steward)
        announcements.announce(day.pk, typed("Lunch"), by=steward)

    def _metagame(self):
        header = "round,player,opponent,wins,losses,deck,opponent_deck"
        sheet = f"{header}\n1,{typed('Finn')},{typed('Gus')},2,0,{typed('Aggro')},{typed('Ramp')}"
        import_event(sheet.encode(), self.mythrel, by=SYSTEM, name=typed("Imported"))
        play = Play.objects.exclude(registration=None).first()
        self.open_list, self.variant = play.registration_id, play.variant_id
        self.archetype, self.labelled = play.variant.archetype_id, Archetype.objects.last().pk

    def _online(self):
        game, league = self.mythrel, get_realm(self.mythrel, "league")
        update_realm(game, league, least_level=1, by=SYSTEM)
        for actor in (self.owner, self.opponent):
            queue.join_queue(game, league, by=actor)
        leaving.leave_match(current_match(self.owner.player).pk, by=self.opponent)
        week = timedelta(days=7)
        season = Season.objects.get()
        season.starts_at, season.ends_at = season.starts_at - week, season.ends_at - week
        season.save()
        seasons.close_seasons()
        self.season = season.pk

        self.practice = practice.play_bot(game, "random", by=self.owner).pk
        self.played_online = practice.play_bot(get_game("mon"), "random", by=self.owner).pk
        leaving.leave_match(self.played_online, by=self.owner)
        self.host = self.extras[3]
        self.invitation = invitations.invite(game, by=Actor.of(self.host)).secret
        queue.join_queue(game, get_realm(game, "origin"), by=self.owner)

        own = who.OWNER | who.ADMIN
        practising = OnlineSeat.objects.filter(bout=self.practice, seat__player=self.owner_id)
        self.plant(practising, "preset", "Zqpreset", own)
        everyone = [actor for actor in self.actors.values() if actor.player]
        granted = collection.grant_boosters([a.name for a in everyone], self.set, 2, by=SYSTEM)
        self.booster = granted.transfers.first().item_id
        self.ledger_entry = collection.open_booster(self.booster, by=self.owner).pk
        card = Item.objects.get(kind=Item.Kind.CARD, set_code="CORE")
        self.item = card.pk
        gifts = [(card, 1), (ledger.scales_item(), 50)]
        ledger.post_entry(
            "grant", [Transfer(item=i, count=n, taker=a.player) for a in everyone for i, n in gifts]
        )
        collection.give_cards(card.pk, 1, self.opponent.name, by=self.owner)
        self.holding = Holding.objects.first().pk
        self.deck_type = ContentType.objects.get_for_model(Deck).pk

    def _what_nobody_types(self):
        own, editor = who.OWNER | who.ADMIN, self.actors["editor"].player.user
        name = self.secret("Zqadmin", who.EDITORS)
        LogEntry.objects.create(user=editor, object_repr=name, action_flag=ADDITION)
        self.plant(Ticket.objects.filter(player=self.owner_id), "trouble", "Zqtrouble", own)
        self.plant(Ticket.objects.filter(player=self.owner_id), "preset", "Zqqueued", own)
        tally = json.dumps({self.secret("Zqtally", own): 0})
        Run.objects.filter(pk=self.run).update(tally=tally)
        seat = Seat.objects.filter(match=self.dealt, player=self.owner_id)
        seat.update(lineup=[self.secret("Zqlineup", who.OWNER)])
        line = f"Nobody: play {self.secret('Zqmove', who.NOBODY)}"
        Move.objects.filter(game__match=self.dealt).update(line=line)
        self.unshown |= {"Zqqueued", "Zqtally", "Zqlineup", "Zqwhynot", "Zqtitle", self.code}
        self.secrets |= dict.fromkeys(
            (
                Upload.objects.get().file.name,
                SecretLink.objects.last().digest,
                Token.objects.last().digest,
            ),
            who.NOBODY,
        )
