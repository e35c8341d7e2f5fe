from shop.brand import Brand
from shop.models import Shop


def stored_brand() -> Brand:
    return Brand(*Shop.objects.values_list("name", "colour", "logo").first() or ())
