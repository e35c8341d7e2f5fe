from django.apps import AppConfig


class ShopConfig(AppConfig):
    name = "shop"

    def ready(self) -> None:
        from hall.setup import database_ready
        from shop.services import publish_brand

        database_ready.register(publish_brand)
