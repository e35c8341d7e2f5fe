from collections.abc import Iterable
from typing import Any

from accounts.actors import SYSTEM
from hall.commands import CommandResult, HallCommand
from ratings.services.rating import rebuild_ratings


class Command(HallCommand):
    help = "Recomputes every rating from the results, without the worker."

    def results(self, **options: Any) -> Iterable[CommandResult]:
        matches = rebuild_ratings(by=SYSTEM)
        yield CommandResult(f"Matches rated: {matches:,}.", {"matches": matches})
