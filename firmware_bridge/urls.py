from django.urls import URLPattern

app_name = "firmware_bridge"
urlpatterns: list[URLPattern] = []
api_urlpatterns: list[URLPattern] = []
