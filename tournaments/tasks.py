from celery import shared_task

from hall.background import every
from tournaments.services.clock import call_time_on_due_tables


@every(seconds=5)
@shared_task
def call_time() -> None:
    call_time_on_due_tables()
