"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.actors import Actor
from accounts.readers import declare
from matches.access import get_seat, is_official, sets_results, visible_seats
from matches.models import Comment, Match, MatchGame, Move, MoveRequest, Result, Seat

#: What the hall writes beside a result that a person entered without a note.
STANDARD_REASONS = ("Recorded at the table.", "From the slip.")


def players_and_officials(actor: Actor, match: Match) -> bool:
    return get_seat(actor, match) is not None or is_official(actor, match)


def table_if_typed(actor: Actor, result: Result) -> bool:
    """A note that a person typed is private. The hall's own, such as "Match loss", is not."""
    if result.reported_by_id is None or result.reason in STANDARD_REASONS:
        return True
    if actor.player is None:
        return False
    return get_seat(actor, result.match) is not None or sets_results(actor, result.match)


def table_of_request(actor: Actor, request: MoveRequest) -> bool:
    return players_and_officials(actor, request.game.match)


def its_asker(actor: Actor, request: MoveRequest) -> bool:
    return its_player(actor, request.seat)


def its_player(actor: Actor, seat: Seat) -> bool:
    return actor.player_id == seat.player_id


def those_who_see_every_card(actor: Actor, row: MatchGame | Move) -> bool:
    """The rest get what `games.core.views` draws from these for them."""
    game = row.game if isinstance(row, Move) else row
    return len(visible_seats(actor, game.match, game)) == len(game.order)


declare(Match, "options", "ladder", "title", "event_url", "announcement")
declare(Seat, "plays_as", lineup=its_player)
declare(Result, "wins", "keys", "agreed", reason=table_if_typed)
declare(
    MatchGame,
    *("order", "last_key", "leaders", "conceded", "points", "ending", "ending_names"),
    setup=those_who_see_every_card,
    snapshot=those_who_see_every_card,
)
declare(
    Move, "key", "kind", "reason", line=those_who_see_every_card, events=those_who_see_every_card
)
declare(
    MoveRequest,
    *("key", "after", "awaits", "ended_with"),
    line=table_of_request,
    reason=table_of_request,
    words=its_asker,
)
declare(Comment, "text")
