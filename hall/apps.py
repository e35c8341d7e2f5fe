from django.apps import AppConfig
from django.urls import register_converter

from hall.converters import GameConverter


class HallConfig(AppConfig):
    name = "hall"

    def ready(self) -> None:
        register_converter(GameConverter, "game")
