"""Runs one generated event through the hall's forms and API. Any write may be refused."""

from collections import Counter
from itertools import count

from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from hypothesis import note

from tests.fixtures.events import Day
from tests.fixtures.forms import fields_of
from tests.fixtures.people import api_for, client_for
from tournaments.forms.settings import EventForm
from tournaments.models import Event, Pairing
from tournaments.selectors.misfits import misfits_of
from tournaments.selectors.rounds import next_step, open_tables, slip_boxes_for, with_details

#: What to type into the settings that are not a choice or a tick. The first is the most usual.
TYPED = {
    "name": ["Friday"],
    "about": ["", "Bring dice"],
    "starts_at": ["2030-01-01T19:00"],
    "deck_deadline": ["", "2001-01-01T19:00"],
    "round_minutes": [50, 0],
    "planned_rounds": [2, "", 1, 3],
    "cut_size": [0, 2, 3, 4, 8],
    "first_table": [1, "", 3, 101],
    "prizes": ["", "1st: A box\nTop 4: A pack"],
    "cap": ["", "", 4, 6],
    "fee": ["", "7.50"],
    "currency": ["", "€"],
    "check_in_minutes": [60, 0],
    "decks_a_player": [3, 1],
    "win_points": [3, 1, 5],
    "draw_points": [1, 0],
    "loss_points": [0, 1],
    "tiebreakers": ["omw, gw, ogw", "", "h2h", "gw h2h omw"],
}
TABLES = [
    model._meta.db_table
    for app in ("tournaments", "matches")
    for model in apps.get_app_config(app).get_models()
] + ["accounts_player", "accounts_auditentry", "decks_deck"]


def stored_rows():
    with connection.cursor() as cursor:
        return [(cursor.execute(f"SELECT * FROM {t}"), cursor.fetchall())[1] for t in TABLES]


def offered(game):
    """The values that the settings form offers for each of its fields."""
    form, values = EventForm(None, Event(game=game)), {}
    for name, field in form.fields.items():
        if choices := getattr(field.widget, "choices", None):
            values[name] = [value for value, _ in choices if value or not field.required]
        elif getattr(field.widget, "input_type", "") == "checkbox":
            values[name] = ["on", ""] if field.initial else ["", "on"]
        elif name != "revision":
            values[name] = TYPED[name]
    return values


class Organiser(Day):
    def __init__(self, by, reached: Counter):
        self.by, self.reached, self.pk = by, reached, None
        self.browser, self.api = client_for(by), api_for(by)
        self.names = (f"Player {letter}{n}" for n in count(1) for letter in "ABCDEFG")

    def attempt(self, what, write):
        """Returns whether the write was made. If not, `refusal` says why."""
        before = stored_rows()
        try:
            write()
        except (ValidationError, PermissionDenied) as refusal:
            self.refusal = str(refusal)
            note(f"{what}: refused: {refusal}")
            assert stored_rows() == before, f"{what} was refused, and yet changed something"
            self.reached["refusals"] += 1
            return False
        note(what)
        self.reached["writes"] += 1
        return True

    def send(self, method, path, **data):
        def write():
            answer = getattr(self.api, method)(f"/api/v1/events/{self.pk}/{path}", data)
            assert answer.status_code in (200, 201, 204, 400, 403, 409), answer.content
            if answer.status_code >= 400:
                raise ValidationError(answer.text)

        return self.attempt(f"{method} {path} {str(data)[:200]}", write)

    def submit(self, url, values):
        """Changes these fields of a page's form, and leaves the rest as the page has them."""
        fields = fields_of(self.browser.get(url), "structure") | values

        def write():
            answer = self.browser.post(url, {k: v for k, v in fields.items() if v != ""})
            assert answer.status_code in (200, 302), answer.content
            if answer.status_code == 200:
                raise ValidationError(answer.context["form"].errors.as_text())

        return self.attempt(f"{url} {values}", write)

    def create(self, game, given, rng):
        """Makes the event, and mends each field that the form objects to."""
        choices = offered(game)
        usual = {name: values[0] for name, values in choices.items()}
        values = {n: rng.choice(v) if rng.random() < 0.6 else v[0] for n, v in choices.items()}
        if rng.random() < 0.7 and "format" in values:
            values["format"] = usual["format"]
        values |= given
        while not self.submit(f"/events/new/{game}/", values):
            wrong = [name for name in values if f"* {name}" in self.refusal]
            if "draw_points" in wrong:
                wrong += ["win_points", "loss_points"]
            assert any(values[name] != usual[name] for name in wrong), self.refusal
            values |= {name: usual[name] for name in wrong}
        self.pk = Event.objects.latest("pk").pk
        Event.objects.filter(pk=self.pk).update(seed=str(rng.random()))

    def some_sides(self, rng):
        sides = self.event.definition.sides
        return rng.sample(sides, min(rng.choice([0, 1, 1, 2]), len(sides)))

    def enter_one(self, rng):
        event, players = self.event, []
        for _ in range(event.team_size):
            sides = ", ".join(self.some_sides(rng))
            players.append(f"{next(self.names)} ({sides})" if sides else next(self.names))
        if not self.send("post", "entries/", names=" & ".join(players)):
            return False
        for member in event.entries.last().members.all() if event.needs_decks else ():
            any(self.register(member, rng) for _ in range(2))
        return True

    def register(self, member, rng):
        text = rng.choice(member.event.definition.samples.decks).text
        return self.send(
            "post", f"entries/{member.entry_id}/decks/", player=member.player_id, text=text
        )

    def tables(self, rows=None):
        rows = Pairing.objects.filter(round__event=self.pk) if rows is None else rows
        return list(with_details(rows).order_by("pk"))

    def some_score(self, table, rng):
        boxes = [box.score for box in slip_boxes_for(table)]
        played = [score for score in boxes if not score.forfeit]
        return rng.choice(played if rng.random() < 0.7 else boxes)

    def rule(self, table, rng):
        score = self.some_score(table, rng)
        sent = {"wins": score.wins, "draws": score.draws, "forfeit": score.forfeit}
        if made := self.send("post", f"tables/{table.pk}/result/", **sent, despite_penalty=True):
            assert Pairing.objects.get(pk=table.pk).score == score
        return made

    def press_on(self, rng):
        """Does what the desk asks for next. Returns False once only the finish is left."""
        event = self.event
        if event.finished:
            return False
        repairs = [misfit.kind for misfit in misfits_of(event) if not misfit.table]
        if repairs:
            assert self.send("post", "misfits/", kind=repairs[0]), self.refusal
            self.reached[f"repair: {repairs[0]}"] += 1
            return True
        if out := self.tables(open_tables(event)):
            for table in out:
                assert self.rule(table, rng), self.refusal
            return True
        playing = event.entries.filter(status="active")
        if (playing.filter(checked_in=True) if event.needs_check_in else playing).count() < 2:
            return False
        if preview := event.rounds.filter(published_at=None).first():
            self.publish_somehow(preview, rng)
        elif next_step(event) == "finish":
            return False
        else:
            assert self.send("post", "rounds/"), self.refusal
        return True

    def publish_somehow(self, preview, rng):
        """Publishes, or else pairs again, or else drops someone whom the refusal names."""
        path = f"rounds/{preview.number}/"
        if self.send("post", f"{path}publish/", with_clock=rng.random() < 0.5):
            return
        if not self.send("post", f"{path}pair-again/"):
            assert self.send("delete", path), self.refusal
        elif not self.send("post", f"{path}publish/"):
            playing = self.event.members.filter(entry__status="active")
            named = [member for member in playing if member.player.name in self.refusal]
            assert named, f"The round cannot be published, and nobody is named: {self.refusal}"
            self.reached["refused by name"] += 1
            assert self.send("post", f"entries/{rng.choice(named).entry_id}/drop/"), self.refusal
