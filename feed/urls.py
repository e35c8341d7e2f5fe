from django.urls import path

from feed import views

app_name = "feed"
urlpatterns = [
    path("", views.index, name="webhooks"),
    path("status/", views.status, name="status"),
    path("<int:webhook_id>/test/", views.test, name="test"),
    path("<int:webhook_id>/pause/", views.pause, {"paused": True}, name="pause"),
    path("<int:webhook_id>/resume/", views.pause, {"paused": False}, name="resume"),
    path("<int:webhook_id>/skip/", views.skip, name="skip"),
    path("<int:webhook_id>/remove/", views.remove, name="remove"),
]
