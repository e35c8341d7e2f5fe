from celery import shared_task

from hall.background import every, gathered
from ratings.models import PendingRating
from ratings.services.rating import update_ratings


@every(seconds=10)
@gathered(seconds=1)
@shared_task
def rate() -> None:
    """Compute all pending ratings. It is safe for this task to be lost, late or repeated."""
    # Checking first avoids taking SQLite's write lock when there is nothing to do.
    if PendingRating.objects.exists():
        update_ratings()
