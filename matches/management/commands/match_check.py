from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from cards.selectors import catalog
from files.text import decode, read_file
from games.core.judging import judge_record
from hall.commands import CommandResult, ExitCode, HallCommand
from matches.verdicts import UNREADABLE_VERDICT, verdict_as_json


class Command(HallCommand):
    help = "Checks each move of .match files, with the hall's cards. Nothing is saved."
    unreadable_data = UNREADABLE_VERDICT

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def results(self, **options: Any) -> Iterator[CommandResult]:
        self._catalog = cache(catalog)
        for path in options["files"]:
            yield self.result_for_file(path, self._check)

    def _check(self, path: Path) -> CommandResult:
        judged = judge_record(decode(read_file(path)), self._catalog)
        verdict = verdict_as_json(judged)
        if refusal := verdict["refusal"]:
            headline = f"{path}, line {judged.line}: {refusal['detail']} {refusal['note']}".strip()
            if judged.is_unreadable:
                return CommandResult(headline, verdict, ExitCode.UNREADABLE)
        else:
            headline = f"{path}: legal. {judged.state.ending or 'The game is not over.'}"
        text = "\n".join([headline, *map(_seat_line, verdict["seats"])])
        return CommandResult(
            text, verdict, ExitCode.AGAINST_THE_RULES if refusal else ExitCode.FINE
        )


def _seat_line(seat: dict[str, Any]) -> str:
    totals = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in seat["totals"].items())
    return f"  {seat['name']}: {totals}; in play: {', '.join(seat['in_play']) or 'nothing'}"
