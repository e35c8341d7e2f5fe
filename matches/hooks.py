from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from accounts.actors import Actor
from games.core.referee import Referee
from hall.hooks import Hook
from matches.models import Match, MatchGame
from matches.scores import Score


@dataclass(frozen=True)
class Banner:
    """What another app adds to the table. Its template gets the table's context and `banner`.

    It is drawn once for each `place`: "board", just before the board; "news", in the strip for the
    last move; "menu"; and "ending", beside the buttons under a finished game. Two more places are
    drawn only when the page loads: "bar", beside Undo, and "dock", after the bars.
    """

    template: str
    stylesheet: str
    context: Mapping[str, object]
    #: The key of the card back at each seat's position, for the banner's stylesheet to draw.
    backs: Mapping[int, str] = field(default_factory=dict)
    #: A module. The table sends the document "tabledrawn", with its state, each time that it draws.
    script: str = ""


#: Called with the locked matches, of one round at most, whose result or ladder has changed.
results_changed: Hook[[Sequence[Match]], None] = Hook()

#: Called with the locked match when a game has begun or ended, a move was made, a request was made
#: or ended, a player arrived at a dealt game, or its event paused, resumed or gave time back.
game_changed: Hook[[Match, MatchGame], None] = Hook()

#: Called when the referee has made a move that the game does not have yet. Raises to refuse it.
check_move: Hook[[Match, MatchGame, Referee[Any]], None] = Hook()

#: Returns whether the actor runs or judges the event that this match belongs to.
is_event_judge: Hook[[Actor, Match], bool] = Hook()

#: Returns whether the actor does so, and nobody else does.
is_only_event_judge: Hook[[Actor, Match], bool] = Hook()

#: Returns whether the actor has any duty in the match's event, a scorekeeper's included.
is_event_staff: Hook[[Actor, Match], bool] = Hook()

#: Returns whether the actor runs the event that this match belongs to, with no other staff.
is_only_event_staff: Hook[[Actor, Match], bool] = Hook()

#: Called with (match, score, whether an official insists). Raises if the event objects to it.
check_score: Hook[[Match, Score, bool], None] = Hook()

#: Returns whether the actor is entered in the event that this match belongs to.
is_event_entrant: Hook[[Actor, Match], bool] = Hook()

#: Returns whether a bot has a seat in a dealt match.
has_bot: Hook[[Match], bool] = Hook()

#: Returns the time on the clock of a dealt match, if it has one.
time_left: Hook[[Match], timedelta | None] = Hook()

#: Returns the steady time at which the match's event was paused, if it is paused now.
paused_since: Hook[[Match], datetime | None] = Hook()

#: Returns a banner for the table. It is drawn again with each position.
table_banners: Hook[[Actor, Match], Banner | None] = Hook()

#: Returns the name of a template to show under the table. The template gets `match` and `actor`, is
#: drawn once, and polls for its own changes.
table_panels: Hook[[Match], str | None] = Hook()

#: Returns a template to show under each position of a replay. It also gets `game` and `move`.
replay_panels: Hook[[Match], str | None] = Hook()

#: Returns a template that offers something to do from the move that a replay shows. It gets
#: `replay` and `move`, and is drawn once: the page keeps a field named `move` current.
replay_offers: Hook[[MatchGame], str | None] = Hook()
