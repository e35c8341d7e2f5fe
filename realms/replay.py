"""What online play adds to a replay."""

from matches.models import MatchGame
from realms.services.continuing import may_play_on


def play_on_offer(game: MatchGame) -> str | None:
    return "realms/_play_on.html" if may_play_on(game) else None
