"""Divides a span of dates into the weeks, months or years of a trend."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple


class Period(NamedTuple):
    name: str
    #: The longest span that is divided by it.
    up_to: timedelta
    first_day: Callable[[date], date]
    #: For Django's `date` filter.
    format: str


PERIODS = (
    Period("week", timedelta(weeks=20), lambda day: day - timedelta(day.weekday()), "j M"),
    Period("month", timedelta(days=3 * 365), lambda day: day.replace(day=1), "M Y"),
    Period("year", timedelta.max, lambda day: day.replace(month=1, day=1), "Y"),
)


def period_for(first: date, last: date) -> Period:
    return next(period for period in PERIODS if last - first <= period.up_to)
