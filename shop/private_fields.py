"""Who may read each of this app's fields. See `accounts.readers`."""

from accounts.readers import declare
from shop.models import Shop

declare(Shop, "name", "colour", "logo")
