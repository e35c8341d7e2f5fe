from celery import shared_task

from hall.background import every
from ratings.models import PendingRating
from ratings.services.rating import update_ratings


@every(seconds=10)
@shared_task
def rate() -> None:
    """Does all that is owed. It names no match, so it may be lost, late or repeated."""
    # Looking first spares an idle SQLite its write lock.
    if PendingRating.objects.exists():
        update_ratings()
