from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from accounts.actors import Actor
from hall.hooks import Hook
from matches.models import Match, MatchGame


@dataclass(frozen=True)
class Banner:
    """Its template gets the position's context, with this object as `banner`."""

    template: str
    stylesheet: str
    context: Mapping[str, object]


#: A result was reported, confirmed, disputed, corrected or withdrawn, or the match's ladder
#: changed. The match is locked. `Match.score` is what counts now.
result_changed: Hook[[Match], None] = Hook()

#: A game began or ended, a move was made, consent was asked or refused, or a player came to a
#: dealt game. The match is locked.
game_changed: Hook[[Match, MatchGame], None] = Hook()

#: Whether the actor runs or judges the event that this match belongs to.
officiates: Hook[[Actor, Match], bool] = Hook()

#: When the clock of a dealt match runs out, if one is running.
clock_due: Hook[[Match], datetime | None] = Hook()

#: What to show above the board, drawn again with each position.
table_banners: Hook[[Actor, Match], Banner | None] = Hook()

#: The name of a template to show under a match's table, or None. It gets `match` and `actor`, is
#: drawn once, and keeps itself current.
table_panels: Hook[[Match], str | None] = Hook()

#: The same under each position of a replay. It also gets the rows `game` and `move`.
replay_panels: Hook[[Match], str | None] = Hook()
