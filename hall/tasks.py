from celery import shared_task

from hall import idempotency, sharing, steady
from hall.background import every


@every(seconds=steady.MARK_EVERY_SECONDS)
@shared_task
def save_time_mark() -> None:
    steady.save_mark()


@every(seconds=600)
@shared_task
def forget_old_answers() -> None:
    idempotency.forget_old_answers()


@every(seconds=600)
@shared_task
def forget_what_is_shared() -> None:
    """Empty the cache, so that a deleted name does not stay in a list that nobody opens."""
    sharing.forget_what_is_shared()
