from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError

from files.numbers import parse_integer
from hall.commands import CommandResult, ExitCode, HallCommand
from series.models import Series
from series.selectors.series import find_series
from series.selectors.standings import Standing, table_of


class Command(HallCommand):
    help = "Prints a series' table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--best", metavar="N", help="count only each player's N best events")

    def results(self, **options: Any) -> Iterator[CommandResult]:
        try:
            best, series = _read_best(options["best"]), find_series(options["name"])
        except ValidationError as refusal:
            error = {"line": None, "message": refusal.messages[0]}
            data: dict[str, Any] = {"series": None, "standings": [], "error": error}
            yield CommandResult(refusal.messages[0], data, ExitCode.UNREADABLE)
            return
        table = table_of(series, best)
        standings = [
            {"rank": row.rank, "player": name, "points": row.points, "events": row.events}
            | {"titles": row.titles, "wins": row.wins, "best_place": row.place}
            for row, name in table
        ]
        text = "\n".join(_lines(series, best or series.best, table))
        yield CommandResult(text, {"series": series.pk, "standings": standings, "error": None})


def _read_best(text: str | None) -> int | None:
    if text is None:
        return None
    if (best := parse_integer(text)) is None or best < 1:
        raise ValidationError(f'--best takes a number of events, such as 4, and not "{text}".')
    return best


def _lines(series: Series, best: int | None, table: list[Standing]) -> Iterator[str]:
    yield f"{series}, at {series.get_absolute_url()}"
    if not table:
        yield "None of its events is finished yet."
        return
    if best:
        yield f"Only each player's best {best} count{'s' if best == 1 else ''}."
    width = max(len(name) for name in ["Player", *(name for _, name in table)])
    yield f"\nRank  {'Player':<{width}}  Points  Events  Titles  Wins"
    for row, name in table:
        figures = f"{row.points:>8}{row.events:>8}{row.titles:>8}{row.wins:>6}"
        yield f"{row.rank:>4}  {name:<{width}}{figures}"
