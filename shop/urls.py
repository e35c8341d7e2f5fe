from django.urls import path, re_path

from shop import views
from shop.logos import NAME_PATTERN

app_name = "shop"
urlpatterns = [
    path("", views.edit, name="edit"),
    re_path(r"^colour-(?P<colour>[0-9a-f]{6})\.css$", views.stylesheet, name="stylesheet"),
    re_path(rf"^(?P<name>{NAME_PATTERN})$", views.logo, name="logo"),
]
