from django.apps import AppConfig
from django.core import checks
from django.urls import register_converter

from hall.checks import check_game_files
from hall.converters import GameConverter


class HallConfig(AppConfig):
    name = "hall"

    def ready(self) -> None:
        register_converter(GameConverter, "game")
        checks.register(check_game_files)
