from django.urls import URLPattern, re_path

from cards.images import NAME_PATTERN
from cards.views import images

app_name = "cards"
urlpatterns = [re_path(rf"^images/(?P<name>{NAME_PATTERN})$", images.image, name="image")]
api_urlpatterns: list[URLPattern] = []
