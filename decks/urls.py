from django.urls import URLPattern

app_name = "decks"
urlpatterns: list[URLPattern] = []
api_urlpatterns: list[URLPattern] = []
