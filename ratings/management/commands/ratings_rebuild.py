from collections.abc import Iterable
from typing import Any

from accounts.actors import SYSTEM
from hall.commands import HallCommand, Report
from ratings.services.rating import rebuild


class Command(HallCommand):
    help = "Works out every rating again from the results, without the worker."

    def reports(self, **options: Any) -> Iterable[Report]:
        matches = rebuild(by=SYSTEM)
        yield Report(f"Matches rated: {matches:,}.", {"matches": matches})
