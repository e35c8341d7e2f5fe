from accounts.actors import Actor
from hall.hooks import Hook
from matches.models import Game, Match

#: A result was reported, confirmed, disputed, corrected or withdrawn, or the match's ladder
#: changed. The match is locked. `Match.score` is what counts now.
result_changed: Hook[[Match], None] = Hook()

#: A game began or ended, a move was made in it, or consent was asked. The match is locked.
game_changed: Hook[[Match, Game], None] = Hook()

#: Whether the actor runs or judges the event that this match belongs to.
officiates: Hook[[Actor, Match], bool] = Hook()

#: The name of a template to show under a match's table, or None. It gets `match` and `actor`, is
#: drawn once, and keeps itself current.
table_panels: Hook[[Match], str | None] = Hook()

#: The same under each position of a replay. It also gets the rows `game` and `move`.
replay_panels: Hook[[Match], str | None] = Hook()
