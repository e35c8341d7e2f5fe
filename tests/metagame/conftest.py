import pytest

from accounts.actors import SYSTEM
from games.registry import get_game
from tests.fixtures.people import api_for
from tournaments.services import decks, events
from tournaments.services.imports import import_event

HEADER = "round,player,opponent,wins,losses,draws,deck,opponent_deck"
EMBER, FEN, LANTERN, WINTER = (deck.text for deck in get_game("mythrel").samples.decks)
#: Ember Rush with two cards of its own.
TUNED = EMBER.replace("2 Bronze Dirk", "2 Zq Secret Tech")


def imported(*rows, header=HEADER, game="mythrel", **options):
    content = "\n".join([header, *rows]).encode()
    return import_event(content, get_game(game), by=SYSTEM, **options).event


def ask(route="", **query):
    response = api_for().get(f"/api/v1/metagame/{route}", {"game": "mythrel", **query})
    assert response.status_code == 200, response.content
    return response.json()["results"]


def table(**query):
    """Each archetype's entries, wins, losses and draws."""
    return {r["archetype"]: (r["entries"], *results(r)) for r in ask(**query)}


def grid(**query):
    return {(r["archetype"], r["against"]): results(r) for r in ask("matchups/", **query)}


def results(row):
    return row["wins"], row["losses"], row["draws"]


def id_of(name):
    return next(row["archetype_id"] for row in ask() if row["archetype"] == name)


def register(day, player, text, name=""):
    own = day.entry(player).pk, day.actor(player).player_id
    deck = decks.register_list(*own, text, name=name, by=day.by)
    return decks.accept_deck(own[0], deck.pk, by=day.by)


def finish(day, open_lists=True):
    events.finish_event(day.pk, by=day.by, open_lists=open_lists)
    return day


def set_lists(day, are_open):
    events.update_event(day.pk, by=day.by, lists_open=are_open)


@pytest.fixture
def played(day, samples):
    """Two rounds, not yet finished. Ana wins with Ember, and Ben and Cleo each win once."""
    samples("mythrel")

    def play(ana=EMBER, ben=TUNED, cleo=FEN, dev=FEN):
        made = day(4)
        for player, text in {"Ana": ana, "Ben": ben, "Cleo": cleo, "Dev": dev}.items():
            register(made, player, text)
        made.pair("Ana Cleo", "Ben Dev")
        made.report_open_tables()
        made.pair("Ana Ben", "Cleo Dev")
        made.report_open_tables()
        return made

    return play
