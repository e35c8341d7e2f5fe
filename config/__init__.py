"""Settings, URLs, Celery and the embedded server."""
