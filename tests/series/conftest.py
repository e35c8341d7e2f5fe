import pytest

from matches.scores import Score
from series.models import Series
from series.selectors.standings import shared_table
from series.services.series import add_event, create_series
from tournaments.services import events, results


class League:
    """Runs a series of one-round events, and speaks of players by name."""

    def __init__(self, day, by, **settings):
        self.day, self.by = day, by
        self.pk = create_series(**{"name": "League", **settings}, by=by).pk

    @property
    def series(self):
        return Series.objects.get(pk=self.pk)

    def week(self, *tables, finish=True, **settings):
        """`week("Ana Ben", "Cleo")`: the first name wins, and a name alone has the bye."""
        made = self.day(" ".join(tables).split(), **settings)
        add_event(self.series, made.pk, by=self.by)
        made.pair(*tables)
        for table in made.round.pairings.exclude(match=None):
            winners = [names.split()[0] for names in tables]
            wins = tuple(2 * (entry.name in winners) for entry in table.entries)
            results.report_table(table.pk, Score(wins), by=self.by)
        if finish:
            events.finish_event(made.pk, by=self.by)
        return made

    def table(self):
        return [(row.rank, name, row.points, row.events) for row, name in shared_table(self.series)]


@pytest.fixture
def league(day, organiser):
    return lambda **settings: League(day, organiser, **settings)
