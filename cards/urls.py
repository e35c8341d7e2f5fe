from django.urls import URLPattern

app_name = "cards"
urlpatterns: list[URLPattern] = []
api_urlpatterns: list[URLPattern] = []
