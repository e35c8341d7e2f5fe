"""A hidden card reaches nobody but its holder, by any road."""

import json
from functools import partial
from html import unescape

import pytest

from accounts.hooks import player_erased, player_exported
from games.core.judging import find_first_difference
from matches import engine
from matches.services.replays import show_all_cards, show_own_cards
from tests.fixtures.people import api_for, client_for


@pytest.fixture
def dealt(playing, ana, ben):
    table = playing("mythrel", ana, ben, mode="dealt")
    table.enter("Ana: mulligan", "Ben: mulligan")
    return table


def seat_of(table, name):
    return table.state.setup.seats.index(name)


def bens_secrets(table):
    """The seed, and the cards that only Ben's deck has."""
    setup = table.state.setup
    own = set(setup.decks[seat_of(table, "Ben")]) - set(setup.decks[seat_of(table, "Ana")])
    return {setup.seed, *own}


def all_that_is_sent(table, actor):
    page, api = f"/matches/{table.pk}/", f"/api/v1/matches/{table.pk}/"
    eyes = ["", "?eyes=0&move=2", "?eyes=1&move=2", "?eyes=all&move=2"]
    pages = ["", "table/", "table/position/", "games/1/download/", "table/cards/?seat=0"]
    pages += [f"games/1/{part}{query}" for part in ("", "frame/") for query in eyes]
    calls = ["", "table/", "games/1/record/", *(f"games/1/{query}" for query in eyes)]
    client, caller = client_for(actor), api_for(actor)
    sent = [client.get(page + path) for path in pages] + [caller.get(api + path) for path in calls]
    return unescape("".join(response.text for response in sent))


def leaked(table, actor):
    sent = all_that_is_sent(table, actor)
    return {secret for secret in bens_secrets(table) if secret in sent}


def test_during_a_game_only_its_holder_sees_a_hand(dealt, ana, ben, administrator):
    show_all_cards(dealt.pk, True, by=administrator)
    assert [leaked(dealt, actor) for actor in (ana, administrator, None)] == [set()] * 3
    assert leaked(dealt, ben)
    assert dealt.state.setup.seed not in leaked(dealt, ben)


def test_a_refusal_does_not_tell_what_the_other_hand_holds(dealt, ana):
    def answers(template):
        ask = partial(client_for(ana).get, headers={"Accept": "application/json"})
        lines = {name: template.format(name) for name in bens_secrets(dealt) - {seed}}
        why = {name: ask(f"{dealt.url}why/", {"line": line}).json() for name, line in lines.items()}
        return {answer["detail"].replace(name, "CARD") for name, answer in why.items()}

    seed = dealt.state.setup.seed
    assert answers('Ben: play "{}"') == {"In a dealt game only Ben moves for Ben."}
    assert len(answers('Ana: move "{}" from Ben/hand -> Ben/graveyard')) == 1


def test_after_the_match_cards_show_when_their_player_or_an_official_allows(dealt, ana, ben, judge):
    dealt.enter("Ben: concede")
    assert leaked(dealt, ana) == set()
    show_own_cards(dealt.pk, True, by=ben)
    assert leaked(dealt, None)
    assert dealt.state.setup.seed not in leaked(dealt, None)
    show_own_cards(dealt.pk, False, by=ben)
    show_all_cards(dealt.pk, True, by=judge)
    assert leaked(dealt, None) == bens_secrets(dealt)


def test_a_replay_opens_at_the_viewers_own_seat(dealt, ana, ben):
    for actor in (ana, ben):
        view = api_for(actor).get(f"/api/v1/matches/{dealt.pk}/games/1/").json()["view"]
        seen = [s["name"] for s in view["seats"] if s["zones"]["hand"]["pieces"][0]["card"]]
        assert seen == [actor.name]


def test_at_a_physical_table_a_list_is_offered_to_its_owner_alone(playing, ana, ben):
    table = playing("mythrel", ana, ben, decks=True)

    def offered(actor):
        cards = client_for(actor).get(f"{table.url}cards/?seat=1").json()["cards"]
        return {card["name"] for card in cards}

    assert offered(ben) == set(table.state.setup.decks[1])
    assert len(offered(ana)) == len(table.match.definition.samples.catalog.all())
    table.enter("Ana: concede")
    record = client_for(ana).get(f"/matches/{table.pk}/games/1/download/").text
    assert f"Deck: Ben -> {len(table.state.setup.decks[1])} ?" in record
    assert not [name for name in offered(ben) if name in record]


def test_an_export_holds_no_opponents_cards(dealt, ana):
    dealt.enter("Ben: concede")
    exported = json.dumps(player_exported(ana.player), default=str)
    assert '"Ben"' in exported
    assert not [secret for secret in bens_secrets(dealt) if secret in exported]


def test_an_erased_players_name_leaves_a_replay_that_still_judges(playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben")
    table.enter("Ben: move ? from Ben/deck -> Ben/hand", "Ben: adjust Ben -> life 9", agreed=True)
    table.enter("Ben: concede")
    ben.player.name = "Former player 2"
    ben.player.save()
    player_erased(ben.player, "Ben")
    assert "Ben" not in all_that_is_sent(table, ana) + "".join(table.lines)
    assert table.game.ending == "Former player 2 concedes: Ana wins."
    assert find_first_difference(engine.load_transcript(table.match, table.game)) is None
