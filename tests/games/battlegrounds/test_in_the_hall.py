"""Battlegrounds through the importer, stored matches, replays, the API and the ladder."""

from accounts.actors import SYSTEM
from games.battlegrounds.game import GAME
from matches.services.replays import upload_record
from matches.services.results import confirm_result
from ratings.models import Rating
from ratings.services.rating import update_ratings
from tests.cards.test_file_kinds import read
from tests.fixtures.people import api_for
from tests.games.battlegrounds.table import Table
from tests.games.battlegrounds.test_manual import RECORD

MSE = """\
mse version: 2.0.0
game: magic
card:
\tname: Night Lancer
\tcasting cost: 2
\tsuper type: <word-list-type>Legion Entity</word-list-type>
\tsub type: <word-list-race>Succubus</word-list-race> <word-list-class>Soldier</word-list-class>
\trule text:
\t\tAirborne
\t\t<sym-auto>1</sym-auto>, <sym-auto>T</sym-auto>: This entity inflicts <b>2</b> damage upon \
target opponent or entity
\ttoughness: 3
"""


def test_a_card_from_magic_set_editor_plays_with_no_manual_step():
    [row] = read(MSE, GAME).rows
    card = GAME.schema.compile(row.card, GAME.samples.catalog.known_words())
    game = Table(cards=[card], ana=["Dread Tower"], ben=["Levy Spearman"], honor=1)
    game.play("Ana: deploy Night Lancer", "Ana: attack Night Lancer -> Ben")
    assert (game["Ana"]["gold"], game["Ana"]["honor"], game["Ben"]["stamina"]) == (8, 0, 18)


def test_the_manuals_record_replays_with_what_was_waiting(client, samples, ana):
    samples("battlegrounds")
    url = f"/matches/{upload_record(RECORD.encode(), by=ana).pk}/games/1/"
    moves = [line for line in RECORD.splitlines() if line.startswith(("Ana:", "Ben:"))]
    move = next(number for number, line in enumerate(moves) if line.startswith("Ben: defend"))
    frame = client.get(f"{url}frame/", {"move": move}).text
    assert "Ben’s Desperate Defense, aimed at Levy Spearman" in frame
    assert "Wielded by Levy Spearman" in frame
    view = api_for(ana).get(f"/api/v1{url}").json()["view"]
    assert [seat["totals"]["stamina"] for seat in view["seats"]] == [20, 0]


def test_two_against_two_is_played_through_the_api_and_rated(playing, person):
    players = [person(name) for name in ("Ana", "Ben", "Cleo", "Dev")]
    table = playing("battlegrounds", *players, ladder="events")
    table.enter("Ana: deploy Dread Tower", "Ana: deploy Elite Succubus")

    def attack(target):
        move = {"line": f"Ana: attack Elite Succubus -> {target}", "key": target}
        url = f"/api/v1/matches/{table.pk}/moves/"
        return api_for(players[0]).post(url, {**move, "after": table.game.last_key})

    assert attack("Cleo").json()["rule"] == "target"
    assert attack("Dev").json()["number"] == 3
    table.enter("Ben: concede", "Dev: concede")
    confirm_result(table.pk, table.match.result.number, by=SYSTEM)
    update_ratings()
    best = Rating.objects.filter(game="battlegrounds").order_by("-value", "player__name")
    assert [rating.player.name for rating in best] == ["Ana", "Cleo", "Ben", "Dev"]
