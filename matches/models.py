from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.managers import WithPlayerManager
from accounts.models import Player
from accounts.sentences import NameSpan, Sentence, joined, to_sentence
from decks.models import DeckVersion
from games.core.game import AnyGame
from games.registry import game_choices, get_game
from hall import steady
from hall.prepared import prepared
from hall.prepared_writes import update
from matches.scores import Score, ScoreChange

MAX_ANNOUNCEMENT = 200


class Match(models.Model):
    """One or more games that give one result. Every change to it or its parts locks this row."""

    class Mode(models.TextChoices):
        TABLE = "table", "At a table, with real cards"
        DEALT = "dealt", "Dealt by the hall"

    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.TABLE)
    best_of = models.PositiveSmallIntegerField(default=1)
    #: All `best_of` games are played, and the highest running total wins.
    running_total = models.BooleanField(default=False)
    #: The ladder that rates it; empty if none does.
    ladder = models.CharField(max_length=20, blank=True)
    title = models.CharField(max_length=200, blank=True)
    #: The page of the event that it belongs to; empty for a match outside any event.
    event_url = models.CharField(max_length=200, blank=True)
    #: A copy of its event's announcement, so that the table needs no query for it.
    announcement = models.CharField(max_length=MAX_ANNOUNCEMENT, blank=True)
    #: Errata after this moment do not apply.
    cards_as_of = models.DateTimeField(default=steady.now)
    #: The latest version of the result, confirmed or not.
    result = models.OneToOneField("Result", models.SET_NULL, null=True, related_name="+")
    #: When a result was first confirmed. Ratings apply in this order, also after a correction.
    finished_at = models.DateTimeField(null=True)
    #: An official has opened the hidden cards of its replays to everyone.
    opened = models.BooleanField(default=False)
    #: It was uploaded as a file. It is only a replay: it has no seats and no ratings.
    uploaded = models.BooleanField(default=False)
    #: It is a game's guided first game, which no list shows.
    guided = models.BooleanField(default=False)
    created_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    #: Goes up with every change, for the pages that poll.
    version = models.PositiveIntegerField(default=0)

    #: It is not stored. It tells the listeners of `results_changed` what became of `score`.
    score_change: ScoreChange | None = None

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["game", "ladder", "finished_at"]),
            models.Index(fields=["id"], condition=models.Q(guided=False), name="listed_matches"),
        ]

    def __str__(self) -> str:
        return self.title or f"{self.definition.name} match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("matches:match", args=[self.pk])

    @property
    def definition(self) -> AnyGame:
        return get_game(self.game)

    @property
    def score(self) -> Score | None:
        """The confirmed score, or None."""
        result = self.result
        return result.score if result and result.status == Result.Status.CONFIRMED else None

    @property
    def disputed(self) -> bool:
        return self.result is not None and self.result.status == Result.Status.DISPUTED

    @property
    def was_corrected(self) -> bool:
        """Whether the result has changed since it was first confirmed."""
        at = self.finished_at
        return at is not None and (self.result is None or self.result.created_at > at)

    @property
    def takes_reports(self) -> bool:
        """Whether players may report a score. In an online event they may agree on a draw."""
        return self.mode == self.Mode.TABLE or bool(self.event_url)

    @property
    def sides(self) -> list[list["Seat"]]:
        sides: dict[int, list[Seat]] = {}
        for seat in self.seats.all():
            sides.setdefault(seat.side, []).append(seat)
        return [sides[side] for side in sorted(sides)]

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(seat.player.name for seat in side) for side in self.sides]

    @property
    def heading(self) -> str:
        """Who plays whom. An uploaded record has no seats, and goes by its title."""
        return " v ".join(self.side_names) or self.title

    def current_game(self) -> "MatchGame | None":
        """Return the game in play, or the last that counts."""
        return next(iter(self._as_own(_last_game(self.pk))), None)

    def all_games(self) -> list["MatchGame"]:
        return self._as_own(_games(self.pk))

    def _as_own(self, games: list["MatchGame"]) -> list["MatchGame"]:
        for game in games:
            game.match = self
        return games

    def side_sentence(self, side: int) -> Sentence:
        """Return a side's names, for a sentence that is stored."""
        return joined(" & ", self.sides[side])

    def touch(self, *fields: str) -> None:
        """Save these fields of a locked match, and raise its version so that open pages update."""
        self.version += 1
        update(self, "version", *fields)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    deck = models.ForeignKey(DeckVersion, models.PROTECT, null=True, related_name="seats")
    #: The faction or pantheon that it plays as, in a game that has them.
    plays_as = models.CharField(max_length=40, blank=True)
    #: The cards of its deck after sideboarding; null while it plays the deck as registered.
    lineup = models.JSONField(null=True)
    #: Between games, the player has finished sideboarding.
    ready = models.BooleanField(default=False)
    #: The player has opened the table on their own device, so they can be asked about the result.
    present = models.BooleanField(default=False)
    #: At a physical table, the steady time at which that device was last heard from.
    heard_at = models.DateTimeField(default=steady.now)
    #: It has been silent for too long since. See `matches.services.presence`.
    away = models.BooleanField(default=False)
    #: The hall has had to move for a player who has not come to this dealt match.
    absent = models.BooleanField(default=False)
    #: Outside an event, a match is rated when every seat has agreed to that.
    wants_rating = models.BooleanField(default=False)
    #: The player lets everyone see their hidden cards in the replays.
    shows_cards = models.BooleanField(default=False)

    objects = WithPlayerManager["Seat"]()

    class Meta:
        ordering = ("position",)
        constraints = [
            models.UniqueConstraint("match", "position", name="one_seat_a_position"),
            models.UniqueConstraint("match", "player", name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return self.player.name

    def as_sentence(self) -> Sentence:
        return self.player.as_sentence()

    @property
    def is_here(self) -> bool:
        """Whether the player's own device is at the table, so that nobody else agrees for them."""
        return self.present and not self.away


class Result(models.Model):
    """One version of a match's result. A correction adds a version, and keeps the old one."""

    class Status(models.TextChoices):
        REPORTED = "reported", "Waiting for the opponent"
        CONFIRMED = "confirmed"
        DISPUTED = "disputed"

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    number = models.PositiveIntegerField()
    wins = models.JSONField()
    draws = models.PositiveSmallIntegerField(default=0)
    forfeit = models.BooleanField(default=False)
    all_lose = models.BooleanField(default=False)
    #: The round's clock gave this score, and no person did. At a table it is only a proposal.
    on_time = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status)
    reported_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    #: The sides that agree with it. See `matches.agreement`.
    agreed = models.JSONField(default=list)
    reason = models.CharField(max_length=300, blank=True)
    #: The keys of the reports that got this version as their answer. A repeat gets it again.
    keys = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("number",)
        constraints = [
            models.UniqueConstraint("match", "number", name="one_result_a_number"),
        ]

    def __str__(self) -> str:
        return str(self.score)

    @property
    def score(self) -> Score:
        return Score(tuple(self.wins), self.draws, self.forfeit, self.all_lose)


class MatchGameQuerySet(models.QuerySet["MatchGame"]):
    def counted(self) -> Self:
        return self.filter(set_aside=False)


class MatchGame(models.Model):
    """One recorded game of a match. `snapshot` caches the position that its moves lead to."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField()
    #: The match's seat positions, in this game's turn order.
    order = models.JSONField()
    # The engine's own JSON, kept as text so that no database reorders it. Both hold secrets.
    setup = models.TextField()
    snapshot = models.TextField()
    rules_version = models.PositiveSmallIntegerField()
    events_version = models.PositiveSmallIntegerField()
    #: The number and key of its last move.
    last_number = models.PositiveIntegerField(default=0)
    last_key = models.CharField(max_length=64)
    turn_started_at = models.DateTimeField(default=steady.now)
    #: Once time is called, the last turn to be played.
    last_turn = models.PositiveIntegerField(null=True)
    #: In a cut there are no draws on time: this side, the higher seed, wins a tie.
    favoured_side = models.PositiveSmallIntegerField(null=True)
    #: The last turns ended before the game did.
    cut_short = models.BooleanField(default=False)
    #: People overruled the engine, or applied some card's text themselves.
    partly_manual = models.BooleanField(default=False)
    #: The sides that won or tied for first, or null while the game is in progress.
    leaders = models.JSONField(null=True)
    #: A penalty or a player's leaving decided the game, so an undo cannot reopen it.
    awarded = models.BooleanField(default=False)
    #: The sides that lost it by conceding or leaving.
    conceded = models.JSONField(default=list)
    #: An official has reopened an earlier game. This one counts again if the match comes to it.
    set_aside = models.BooleanField(default=False)
    #: What each side adds to a running total.
    points = models.JSONField(default=list)
    #: The sentence that says how it ended. Change it with `set_ending`.
    ending = models.TextField(blank=True)
    #: The player, start and end of each name in an ending that the engine did not write.
    ending_names = models.JSONField(default=list)
    started_at = models.DateTimeField(default=timezone.now)

    objects = MatchGameQuerySet.as_manager()

    class Meta:
        ordering = ("number",)
        constraints = [models.UniqueConstraint("match", "number", name="one_game_a_number")]

    def __str__(self) -> str:
        return f"Game {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("matches:replay", args=[self.match_id, self.number])

    def set_ending(self, leaders: list[int] | None, ending: Sentence | str) -> None:
        """Set who won the unsaved game, and how."""
        self.leaders, self.ending = leaders, str(ending)
        self.ending_names = [list(span) for span in to_sentence(ending).names]

    @property
    def ending_sentence(self) -> Sentence:
        return Sentence(self.ending, tuple(map(NameSpan._make, self.ending_names)))

    @property
    def finished(self) -> bool:
        return self.leaders is not None

    @property
    def summary(self) -> str:
        """How it ended or how it stands, in words that follow its name."""
        if self.set_aside:
            return f"is set aside, since an earlier game was reopened. {self.ending}".strip()
        return self.ending or ("was not recorded to its end." if self.over else "is under way.")

    @property
    def over(self) -> bool:
        """Whether the game is finished, or its match has a result anyway."""
        return self.finished or self.match.uploaded or self.match.score is not None


@prepared
def _games(match_id: int) -> models.QuerySet[MatchGame]:
    return MatchGame.objects.filter(match=match_id)


@prepared
def _last_game(match_id: int) -> models.QuerySet[MatchGame]:
    return MatchGame.objects.filter(match=match_id).counted().order_by("-number")[:1]


class Move(models.Model):
    """One step of a game, with the events that it caused. Move 0 is the deal.

    Rows are only ever added. They never change, except to remove a deleted player's name.
    """

    game = models.ForeignKey(MatchGame, models.CASCADE, related_name="moves")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=10)
    seat = models.PositiveSmallIntegerField(null=True)
    line = models.TextField()
    events = models.TextField()
    undone = models.PositiveIntegerField(default=0)
    #: Why it was made. In an uploaded record, the comments at its line.
    reason = models.TextField(blank=True)
    #: Who entered it or, if it was asked for, who gave the last consent.
    entered_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    #: In steady time, since the casters' delay counts from it.
    created_at = models.DateTimeField(default=steady.now)

    class Meta:
        ordering = ("number",)
        constraints = [
            models.UniqueConstraint("game", "number", name="one_move_a_number"),
            models.UniqueConstraint("game", "key", name="one_move_a_key"),
        ]

    def __str__(self) -> str:
        return f"Move {self.number}"

    def was_wanted_by(self, player_id: int | None) -> bool:
        """Return whether the player asked for the move or, if nobody did, entered it."""
        return player_id is not None and (self.asked_by_id or self.entered_by_id) == player_id


class MoveRequestQuerySet(models.QuerySet["MoveRequest"]):
    def waiting(self) -> Self:
        return self.filter(outcome="")


class MoveRequest(models.Model):
    """One tap that needs the other sides' consent. It is kept when it ends, to tell its asker."""

    class Outcome(models.TextChoices):
        MADE = "made"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    game = models.ForeignKey(MatchGame, models.CASCADE, related_name="requests")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    #: The key of the game's last move when it was asked.
    after = models.CharField(max_length=64, blank=True)
    line = models.TextField()
    #: The line names its pieces by stable references. Any other lapses with the next move.
    pinned = models.BooleanField(default=False)
    reason = models.CharField(max_length=300, blank=True)
    #: The sides that have yet to agree.
    awaits = models.JSONField()
    #: The asker vouches for the sides that have no device at the table.
    vouched = models.BooleanField(default=False)
    #: Empty while it waits.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    #: The sentence that tells its asker how it ended.
    words = models.TextField(blank=True)
    #: The key of the last of the taps that ended together. If they were made, it is the move's.
    ended_with = models.CharField(max_length=64, blank=True)
    ended_at = models.DateTimeField(null=True)

    objects = MoveRequestQuerySet.as_manager()

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("game", "key", name="one_request_a_key")]

    def __str__(self) -> str:
        return self.line

    @property
    def move(self) -> Move | None:
        """The move that it was made as, if it was."""
        made = self.outcome == self.Outcome.MADE
        return Move.objects.filter(game=self.game_id, key=self.ended_with).first() if made else None


class Comment(models.Model):
    move = models.ForeignKey(Move, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=1000)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.text
