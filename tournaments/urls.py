from django.urls import URLPattern

app_name = "tournaments"
urlpatterns: list[URLPattern] = []
api_urlpatterns: list[URLPattern] = []
