"""A hall of release 0.1.0 has its cards read again, and its games keep theirs."""

from pathlib import Path

import pytest
from django.utils import timezone

from cards.models import Card
from games.core.history import replay_steps
from matches import engine
from matches.models import MatchGame
from tests.cards.making import card, names
from tests.fixtures.running import run_command

# An old backup is migrated in a scratch SQLite file, whichever database the hall uses.
pytestmark = [pytest.mark.slow, pytest.mark.once]

BACKUP = Path(__file__).parents[1] / "backups/releases/games-0.1.0.zip"


def test_manual_and_misread_cards_are_put_right_but_not_in_stored_games(
    transactional_db, settings, tmp_path, client
):
    settings.DATA_DIR, began = tmp_path, timezone.now()
    assert run_command("restore", BACKUP).exit == 0

    def then_and_now(name):
        return card(name, as_of=began), card(name)

    then, now = then_and_now("Dusk Bell")
    assert (bool(then.manual), now.manual, names("dusk bell is:automatic")) == (
        True,
        "",
        [now.name],
    )
    assert ["target" in each.program for each in then_and_now("Blunt Verdict")] == [False, True]
    assert ["end of turn" in each.program for each in then_and_now("Brief Fury")] == [False, True]
    assert card("Pale Verdict", "battlegrounds").unread[0].word == "Nonblack"
    page = client.get(Card.objects.get(name="Dusk Bell").get_absolute_url()).text
    assert "Its text was read again" in page
    assert f"<ins>{now.program}</ins>" in page

    games = MatchGame.objects.filter(match__game="mythrel").exclude(leaders=None)
    states = [
        replay_steps(engine.load_setup(game), engine.load_steps(game.match, game)) for game in games
    ]
    assert {state.cards["Dusk Bell"] for state in states if "Dusk Bell" in state.cards} == {then}
