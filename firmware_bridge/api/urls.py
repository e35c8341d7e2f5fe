from django.urls import path

from firmware_bridge.api import views

urlpatterns = [
    path("counter/pair/", views.RedeemCodeView.as_view(), name="counter-pair"),
    path("counter/readings/", views.IngestView.as_view(), name="counter-ingest"),
    path("matches/<int:match_id>/counters/", views.MatchCountersView.as_view()),
    path("matches/<int:match_id>/sides/<int:side>/totals/", views.TotalsView.as_view()),
    path("counters/<int:counter_id>/", views.CounterView.as_view()),
    path("counters/<int:counter_id>/readings/", views.ReadingsView.as_view()),
    path("counters/<int:counter_id>/press/", views.PressView.as_view()),
    path("counters/<int:counter_id>/set/", views.SetCounterView.as_view()),
    path("counters/<int:counter_id>/settle/", views.ResolveDifferenceView.as_view()),
    path("readings/<int:reading_id>/round/", views.ReadingRoundView.as_view()),
]
