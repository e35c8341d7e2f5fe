from typing import Any

from msgspec.structs import asdict
from rest_framework import serializers

from hall.api.fields import RevisionField
from hall.revisions import revision_of
from shop.brand import Brand
from shop.models import MAX_NAME_LENGTH


class ShopEditSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)
    colour = serializers.CharField(
        max_length=30, required=False, allow_blank=True, help_text="Such as #1a6b8c."
    )
    revision = RevisionField()


class ShopSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="Each part is blank until it is set.")
    colour = serializers.CharField()
    logo = serializers.CharField(source="logo_url", help_text="The address of a PNG.")
    revision = serializers.SerializerMethodField(help_text=RevisionField().help_text)

    def get_revision(self, brand: Brand) -> str:
        return revision_of(asdict(brand))


class LogoSerializer(serializers.Serializer[Any]):
    logo = serializers.FileField()
