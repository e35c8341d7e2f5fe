from django.urls import URLPattern

app_name = "ratings"
urlpatterns: list[URLPattern] = []
api_urlpatterns: list[URLPattern] = []
