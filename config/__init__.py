"""Settings, URLs and Celery."""

# Importing the app here makes it the one that every `shared_task` uses.
from config.celery import app as celery_app

__all__ = ["celery_app"]
