"""Exports a player's matches, and removes their name when they delete their account."""

from msgspec.structs import replace

from accounts.models import Player
from games.core import storage
from games.core.messages import write_ending
from games.core.notation import rename_seat
from matches import engine
from matches.models import Comment, Match, MatchGame, Move, Seat


def export_matches(player: Player) -> dict[str, object]:
    """Return the player's matches. Replays are linked, because a record holds hidden cards."""
    seats = player.seats.select_related("match__result", "deck__deck").order_by("match_id")
    comments = Comment.objects.filter(author=player)
    return {
        "matches": [
            {
                "title": str(seat.match),
                "game": seat.match.game,
                "sides": seat.match.side_names,
                "side": seat.side,
                "deck": _deck_label(seat),
                "score": seat.match.score and str(seat.match.score),
                "finished_at": seat.match.finished_at,
                "replays": [game.get_absolute_url() for game in seat.match.games.all()],
            }
            for seat in seats.prefetch_related("match__seats", "match__games")
        ],
        "uploaded_replays": [
            {"title": match.title, "replay": match.get_absolute_url()}
            for match in Match.objects.filter(uploaded=True, created_by=player).order_by("pk")
        ],
        "comments": list(comments.values("text", "created_at")),
    }


def _deck_label(seat: Seat) -> str | None:
    """A borrowed deck goes unnamed, since its owner may have made it private and renamed it."""
    if seat.deck is None:
        return None
    return str(seat.deck) if seat.deck.deck.owner_id == seat.player_id else "Another player's deck"


def erase_from_matches(player: Player, old_name: str) -> None:
    """Rename the player's seat in each of their games. What other people typed stays as it is."""
    Comment.objects.filter(author=player).delete()
    Match.objects.filter(uploaded=True, created_by=player).delete()
    for seat in player.seats.order_by("match_id"):
        match = Match.objects.select_for_update().get(pk=seat.match_id)
        for game in match.games.all():
            _rename_seat(match, game, game.order.index(seat.position), player)
        match.touch()


def _rename_seat(match: Match, game: MatchGame, place: int, player: Player) -> None:
    """Rename a seat in the setup, the notation and the ending. Events know it only by number."""
    before, saved = (
        engine.load_setup(game),
        storage.decode_snapshot(match.definition, game.snapshot),
    )
    seats = tuple(player.name if n == place else name for n, name in enumerate(before.seats))
    setup, cards = replace(before, seats=seats), {card.name for card in saved.cards}
    moves = list(game.moves.exclude(line="").only("game", "line"))
    for move in moves:
        move.line = rename_seat(move.line, before.seats[place], player.name, cards)
    Move.objects.bulk_update(moves, ["line"], batch_size=200)
    game.requests.all().delete()

    if saved.outcome and game.ending == write_ending(saved.outcome.why, before):
        game.set_ending(game.leaders, write_ending(saved.outcome.why, setup))
    else:
        game.set_ending(game.leaders, game.ending_sentence.renamed(player.pk, player.name))
    game.setup = storage.encode(setup)
    game.save(update_fields=["setup", "ending", "ending_names"])
