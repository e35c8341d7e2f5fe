"""One table is played twice, with two different hidden lists. Nobody else can tell which it is."""

import re
from collections import Counter
from itertools import count

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import SYSTEM
from accounts.permissions import Role
from decks.models import DeckVersion
from decks.services.decks import create_deck
from games.core.errors import MoveRefusal
from games.core.judging import find_first_difference, judge_record
from games.core.notation import quote
from games.registry import all_games
from matches import engine
from matches.models import Match
from matches.scores import Score
from matches.services import games
from matches.services.answers import answer_requests
from matches.services.play import try_line
from matches.services.results import report_result
from matches.services.seating import NewSeat, create_match
from tests.fixtures.matches import Playing
from tests.fixtures.people import client_for
from tests.security.calling import undone

WITH_LISTS = [game.key for game in all_games() if game.deck_rules]
#: What differs between any two requests: a form's token, a time, and the seconds on a clock.
NOISE = re.compile(
    r'\b\w{64}\b|\d{4}-\d\d-\d\dT[\d:.+Z-]+|(seconds(_left)?|data-left)[\\"=:]+-?\d+'
)
PAGES = ("", "table/position/", "table/cards/?seat=0", "games/1/?eyes=0", "games/1/download/")
CALLS = ("", "table/", "games/1/?eyes=0", "games/1/?eyes=all", "games/1/record/")
#: The verb that puts a card from the hand on the table.
PLAYS = {"mythrel": "play", "battlegrounds": "deploy", "myth": "play"}


def two_lists(game, version):
    """Two lists of one length, and three cards: one in each list alone, and one in both."""
    main = version.names()
    # A MYTH leader starts face up, so both lists have the same one.
    drawn = [
        n for n in dict.fromkeys(main) if game.deck_rules.is_drawn(game.samples.catalog.find(n))
    ]
    cheap = sorted(drawn, key=lambda name: game.schema.cost(game.samples.catalog.find(name)) or 0)
    one, other, both = cheap[:3]
    changed = {one, other, *cheap[3::2]}
    lists = [[kept if name in changed else name for name in main] for kept in (one, other)]
    return lists, (one, other, both)


class Table:
    """Ned, who goes first, against Ana. All chance and all keys are the same every time."""

    def __init__(self, match, people, neds_list, monkeypatch):
        self.game, self.mode, (self.ned, self.ana, self.judge) = (
            match.definition,
            match.mode,
            people,
        )
        lines = [{"name": n, "count": c, "sideboard": False} for n, c in Counter(neds_list).items()]
        DeckVersion.objects.filter(deck__owner=self.ned.player).update(lines=lines)
        keys = count()
        monkeypatch.setattr(games.secrets, "token_hex", lambda _: f"chance-{next(keys)}")
        monkeypatch.setattr(games.secrets, "randbelow", lambda _: 0)
        games.start_game(match.pk, by=SYSTEM)
        self.playing, self.heard = Playing(match, people[:2]), []

    def attempt(self, what, *args, **options):
        try:
            result = what(*args, **options)
        except (MoveRefusal, ValidationError, PermissionDenied) as refusal:
            self.heard.append(
                (args[-1], type(refusal).__name__, str(refusal), vars(refusal).get("rule"))
            )
        else:
            self.heard.append((args[-1], result and (result.key, result.proposed)))

    def look(self, clients):
        pk = self.playing.pk
        paths = [
            *(f"/matches/{pk}/{p}" for p in PAGES),
            *(f"/api/v1/matches/{pk}/{p}" for p in CALLS),
        ]
        for client in clients:
            for path in paths:
                response = client.get(path)
                self.heard.append((path, response.status_code, NOISE.sub("", response.text)))

    def ask_about(self, cards):
        """Try each card as Ned's, in every way that a line can name one, and keep no move."""
        play = PLAYS[self.game.key]
        for card in map(quote, cards):
            for asker in (self.ana, self.judge) if self.mode == "table" else (self.ana,):
                self.attempt(try_line, self.playing.match, f"Ned: {play} {card}", by=asker)
            for line in (
                f"Ned: invoke {card}",
                f"Ned: force {play} {card}",
                f"Ana: move {card} from Ned/deck -> Ned/hand",
                f"Ana: move {card} from Ned/hand -> Ned/deck",
                f"Ana: adjust Ned/{card} -> damage 1",
                f"Ana: define {card} -> type=spell",
            ):
                with undone():
                    self.attempt(self.playing.enter, line, by=self.ana)

    def play_for_ned(self, cards):
        """At a physical table Ana's phone may enter Ned's moves, and propose to force them."""
        play = PLAYS[self.game.key]
        for card in map(quote, cards):
            self.attempt(self.playing.enter, f"Ned: {play} {card}", by=self.ana)
            self.attempt(self.playing.enter, f"Ned: force {play} {card}", by=self.ana)
            if proposal := self.playing.game.requests.waiting().last():
                self.attempt(
                    answer_requests, self.playing.pk, [proposal.key], agree=True, by=self.ned
                )


@pytest.mark.slow
@pytest.mark.once
@pytest.mark.parametrize("mode", Match.Mode.values)
@pytest.mark.parametrize("key", WITH_LISTS)
def test_the_opponent_gets_the_same_answers_whichever_list_it_is(
    key, mode, samples, person, ana, monkeypatch
):
    game, ned = samples(key), person("Ned")
    people = (ned, ana, person("Jude", Role.JUDGE))
    decks = [
        create_deck(game, "", sample.text, by=actor)
        for actor, sample in zip(people[:2], game.samples.decks, strict=False)
    ]
    lists, cards = two_lists(game, decks[0])
    opponent, spectator, holder = client_for(ana), client_for(), client_for(ned)
    match = create_match(game, [NewSeat(deck.deck.owner, deck) for deck in decks], mode=mode)
    match.seats.update(present=True)
    heard, own = [], []
    for neds_list in lists:
        with undone():
            table = Table(match, people, neds_list, monkeypatch)
            pk = table.playing.pk
            own.append(
                holder.get(f"/matches/{pk}/table/{'cards/?seat=0' * (mode == 'table')}").text
            )
            table.ask_about(cards)
            if mode == "table":
                table.play_for_ned(cards)
            table.look([opponent])
            table.playing.enter("Ana: concede")
            table.look([opponent, spectator])
            heard.append(table.heard)

    for first, second in zip(*heard, strict=True):
        assert first == second
    # Ned himself can tell them apart, and Ana was both served and refused.
    assert NOISE.sub("", own[0]) != NOISE.sub("", own[1])
    assert {len(answer) for answer in heard[0]} == {2, 3, 4}


def test_a_list_is_checked_on_its_owners_phone_alone(playing, ana, ben):
    table = playing("mythrel", ana, ben, decks=True)
    catalog = table.match.definition.samples.catalog
    cheap = (card.name for card in catalog.all() if card.cost == 1 and card.type == "creature")
    line = f"Ana: play {next(name for name in cheap if name not in table.state.setup.decks[0])}"
    with pytest.raises(MoveRefusal, match="not in Ana's deck list"):
        table.enter(line, by=ana)
    table.enter(line, "Ben: concede", by=ben)
    report_result(table.pk, Score((1, 0)), by=SYSTEM)

    # The record still judges, since it leaves out the one list that the game did not keep to.
    transcript = engine.load_transcript(table.match, table.game)
    decks = re.findall(r"Deck: (\w+) -> \d+ (\S)", record := transcript.write())
    assert [(name, first == "?") for name, first in decks] == [("Ana", True), ("Ben", False)]
    assert judge_record(record, lambda game: catalog).refusal is None
    assert find_first_difference(transcript) is None


def test_a_deck_that_cannot_be_dealt_keeps_its_cards_name(samples, ana, ben):
    game = samples("mythrel")
    text = game.samples.decks[0].text
    seats = [
        NewSeat(actor.player, create_deck(game, "", f"{text}\n{more}", by=actor))
        for actor, more in ((ana, ""), (ben, "1 Zqunknown"))
    ]
    with pytest.raises(ValidationError, match="Ben's deck has a card that the hall does not know"):
        games.start_game(create_match(game, seats, mode="dealt").pk, by=ana)
