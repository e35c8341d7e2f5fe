from celery import shared_task

from feed.selectors import free_webhooks, has_news
from hall.background import every, gathered


@every(seconds=10)
@gathered(seconds=1)
@shared_task
def deliver() -> None:
    """Start a sender for each webhook that has news. It waits for none of them."""
    for webhook in filter(has_news, list(free_webhooks())):
        # A hall with no webhooks never loads what sends.
        from feed.sending.turns import start_turn

        start_turn(webhook.pk)


@every(seconds=3600)
@shared_task
def forget_old_changes() -> None:
    from feed.services import changes  # It imports this module.

    changes.forget_old_changes()
