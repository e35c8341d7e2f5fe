from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.images import MAX_IMAGE_BYTES
from hall.api.base import Input, endpoint
from shop.api.serializers import LogoSerializer, ShopEditSerializer, ShopSerializer
from shop.brand import Brand
from shop.selectors import stored_brand
from shop.services import change_brand


class ShopView(APIView):
    @endpoint(returns=ShopSerializer)
    def get(self, request: Request) -> Brand:
        return stored_brand()

    @endpoint(ShopEditSerializer, returns=ShopSerializer)
    def patch(self, request: Request, data: Input) -> Brand:
        """Change the name or the colour. A blank one brings back the hall's own."""
        return change_brand(**data, by=get_actor(request))


class ShopLogoView(APIView):
    @extend_schema(request={"multipart/form-data": LogoSerializer})
    @endpoint(LogoSerializer, returns=ShopSerializer)
    def put(self, request: Request, data: Input) -> Brand:
        return change_brand(logo=data["logo"].read(MAX_IMAGE_BYTES + 1), by=get_actor(request))

    @endpoint(returns=ShopSerializer)
    def delete(self, request: Request) -> Brand:
        return change_brand(logo=b"", by=get_actor(request))
