from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from games.core.judging import find_first_difference
from hall.commands import CommandResult, ExitCode, HallCommand, game_argument
from matches import engine
from matches.models import MatchGame


class Command(HallCommand):
    help = "Judges stored games again under today's rules, and changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("matches", nargs="*", type=int, metavar="MATCH", help="default: all")
        parser.add_argument("--game", type=game_argument)

    def results(self, **options: Any) -> Iterator[CommandResult]:
        games = MatchGame.objects.select_related("match").order_by("match", "number")
        if options["matches"]:
            games = games.filter(match__in=options["matches"])
        if options["game"]:
            games = games.filter(match__game=options["game"].key)
        judged = different = 0
        for game in games.iterator(chunk_size=100):
            transcript = engine.load_transcript(game.match, game)
            if transcript.setup.continued:
                continue
            judged += 1
            if difference := find_first_difference(transcript):
                different += 1
                move, why = difference
                yield CommandResult(
                    f"Match {game.match_id}, game {game.number}, move {move}: {why}",
                    {"match": game.match_id, "game": game.number, "move": move, "message": why},
                    ExitCode.AGAINST_THE_RULES,
                )
        yield CommandResult(
            f"Games judged again: {judged:,}. Different today: {different:,}.",
            {"judged": judged, "different": different},
        )
