from django.apps import AppConfig


class ConfigConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import celery  # noqa: F401  (makes it the app of every shared task)
        from config.preparing import prepare
        from hall.commands import prepare_hall

        prepare_hall.register(prepare)
