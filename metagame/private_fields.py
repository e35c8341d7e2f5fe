"""Who may read each of this app's fields. See `accounts.readers`.

None is private, since a row is written only from public lists and labels, and goes when they do.
"""

from accounts.readers import declare
from metagame.models import Archetype, CardTally, EventTally, Variant

declare(Archetype, "name", "key")
declare(Variant, "key", "label")
declare(EventTally, "tables")
declare(CardTally, "key", "name")
