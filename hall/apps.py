from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created
from django.db.models import CharField, TextField
from django.urls import register_converter

from hall.checks import check_game_files
from hall.converters import GameConverter, IdsConverter
from hall.search import FoldedContains, FoldedExact, add_sqlite_function


class HallConfig(AppConfig):
    name = "hall"

    def ready(self) -> None:
        register_converter(GameConverter, "game")
        register_converter(IdsConverter, "ids")
        checks.register(check_game_files)
        CharField.register_lookup(FoldedContains)
        TextField.register_lookup(FoldedContains)
        TextField.register_lookup(FoldedExact)
        connection_created.connect(add_sqlite_function)
