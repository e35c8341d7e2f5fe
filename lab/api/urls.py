from django.urls import path

from lab.api import views

urlpatterns = [
    path("lab/runs/", views.RunsView.as_view()),
    path("lab/runs/quota/", views.QuotaView.as_view()),
    path("lab/runs/<int:pk>/", views.RunView.as_view()),
    path("lab/runs/<int:pk>/cancel/", views.RunCancelView.as_view()),
    path("lab/runs/<int:pk>/report/", views.RunReportView.as_view()),
]
