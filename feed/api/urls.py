from django.urls import path

from feed.api import views

urlpatterns = [
    path("changes/", views.ChangesView.as_view(), name="changes"),
    path("webhooks/", views.WebhooksView.as_view()),
    path("webhooks/<int:webhook_id>/", views.WebhookView.as_view()),
    path("webhooks/<int:webhook_id>/test/", views.WebhookTestView.as_view()),
    path("webhooks/<int:webhook_id>/skip/", views.WebhookSkipView.as_view()),
]
