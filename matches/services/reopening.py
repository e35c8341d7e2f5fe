"""Lets an official go back into any game of a match. Later games are set aside, and never lost."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from games.core.notation import quote
from hall import steady
from matches import engine, hooks
from matches.access import require_official
from matches.models import Match, MatchGame
from matches.services.endings import update_ending
from matches.services.moves import JUDGES_DECISION, EnteredMove, store_move
from matches.services.requests import lapse_requests
from matches.services.results import clear_result
from matches.services.seating import lock_match


@transaction.atomic
def reopen_game(match_id: int, number: int, *, by: Actor, reason: str = "") -> None:
    """Take back what ended a game, and withdraw the match's result, so that the game goes on."""
    match = lock_match(match_id)
    require_official(by, match, "reopen a game")
    game = match.games.get(number=number)
    if match.uploaded:
        raise ValidationError("An uploaded record is only a replay, and cannot be played on.")
    if game.set_aside:
        raise ValidationError(f"{game} is set aside. It comes back if the match comes to it.")
    if not (game.finished or match.result):
        return
    clear_result(match, by=by, ruling=True)
    _go_back_to(match, game, reason, by)
    if game.finished and not game.awarded:
        last = engine.standing_moves(game)[-1]
        _undo(match, game, last.seat or 0, 1, secrets.token_hex(8), reason or JUDGES_DECISION, by)
        return
    game.awarded = False
    update_ending(match, game, engine.load_referee(match, game))
    game.save()
    match.touch()
    hooks.game_changed(match, game)


def rewind(
    match: Match, game: MatchGame, speaker: int, count: int, *, key: str, reason: str, by: Actor
) -> EnteredMove:
    """Take back moves for an official, and go on into the game before if this one has too few.

    The caller holds the match's lock and has checked `by`.
    """
    standing = len(engine.standing_moves(game))
    earlier = match.games.filter(number=game.number - 1).first()
    if count <= standing or earlier is None:
        return _undo(match, game, speaker, count, key, reason, by)
    if earlier.awarded:
        raise ValidationError(f"No move ended {earlier}. Reopen it from the match's page.")
    if standing:
        _undo(match, game, speaker, standing, secrets.token_hex(8), reason, by)
    _go_back_to(match, earlier, reason, by)
    speaker = earlier.order.index(game.order[speaker])
    return rewind(match, earlier, speaker, count - standing, key=key, reason=reason, by=by)


def _go_back_to(match: Match, game: MatchGame, reason: str, by: Actor) -> None:
    match.games.filter(number__gt=game.number).update(set_aside=True)
    lapse_requests(match, f"A judge has reopened game {game.number}.")
    game.turn_started_at = steady.now()
    audit.record(match, "reopen", f"{game} is reopened. {reason}".strip(), by=by)


def _undo(
    match: Match, game: MatchGame, speaker: int, count: int, key: str, reason: str, by: Actor
) -> EnteredMove:
    referee = engine.load_referee(match, game)
    line = f"{quote(referee.state.setup.seats[speaker])}: undo {count}"
    return store_move(match, game, referee, line, key=key, reason=reason, seat=None, by=by)
