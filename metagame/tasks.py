from celery import shared_task

from hall.background import every
from metagame.services.tallies import count_running_events


@every(seconds=15)
@shared_task
def follow_running_events() -> None:
    """Bring up to date the tallies of events with labels that are still being played."""
    count_running_events()
