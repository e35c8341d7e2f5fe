"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.readers import declare, nobody
from broadcast.models import CasterLink, Tally

declare(Tally, "totals", "winners")
declare(CasterLink, digest=nobody)
