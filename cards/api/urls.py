from django.urls import path

from cards.api.views import cards, formats, import_export, playtests, sets

urlpatterns = [
    path("cards/", cards.CardSearchView.as_view(), name="cards"),
    path("cards/<int:pk>/", cards.CardView.as_view(), name="card"),
    path("cards/<int:pk>/rulings/", cards.RulingsView.as_view()),
    path("cards/preview/", cards.CardPreviewView.as_view()),
    path("cards/import/", import_export.CardImportView.as_view()),
    path("cards/template.<card_file:kind>", import_export.CardTemplateView.as_view()),
    path("rulings/<int:pk>/", cards.RulingView.as_view()),
    path("sets/", sets.SetsView.as_view()),
    path("sets/samples/", sets.SampleSetView.as_view()),
    path("sets/<int:pk>/", sets.CardSetView.as_view()),
    path("sets/<int:pk>/release/", sets.SetReleaseView.as_view()),
    path("sets/<int:pk>/report/", sets.SetReportView.as_view()),
    path("sets/<int:pk>/cards/", sets.SetCardsView.as_view()),
    path("sets/<int:pk>/export.<card_file:kind>", import_export.SetExportView.as_view()),
    path("sets/<int:pk>/proxies.pdf", playtests.SetProxiesView.as_view()),
    path("sets/<int:pk>/playtest/", playtests.SetPlaytestView.as_view()),
    path("playtests/<slug:secret>/cards/", playtests.PlaytestCardsView.as_view()),
    path("playtests/<slug:secret>/check/", playtests.PlaytestCheckView.as_view()),
    path("playtests/<slug:secret>/proxies.pdf", playtests.PlaytestProxiesView.as_view()),
    path("printings/<int:pk>/", sets.PrintingView.as_view()),
    path("printings/<int:pk>/image/", sets.PrintingImageView.as_view()),
    path("formats/", formats.FormatsView.as_view()),
    path("formats/<game:game>/<str:key>/", formats.FormatView.as_view()),
]
