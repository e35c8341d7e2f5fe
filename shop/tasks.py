from celery import shared_task

from hall.background import every
from shop import services


@every(seconds=600)
@shared_task
def publish_brand() -> None:
    """Catch up, if a process was killed between saving the brand and copying it."""
    services.publish_brand()
