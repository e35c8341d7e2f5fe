"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.readers import declare
from series.models import Series, SeriesEvent

declare(Series, "name", "key", "about", "place_points", "tiebreakers")
declare(SeriesEvent, "finishes")
