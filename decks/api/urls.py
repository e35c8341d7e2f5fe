from django.urls import path

from decks.api.views import decks, notices, tools

urlpatterns = [
    path("decks/", decks.DecksView.as_view()),
    path("decks/check/", decks.DeckCheckView.as_view()),
    path("decks/<slug:ref>/", decks.DeckView.as_view()),
    path("decks/<slug:ref>/changes/", decks.DeckChangesView.as_view()),
    path("decks/<slug:ref>/draft/", decks.DeckDraftView.as_view()),
    path("decks/<slug:ref>/versions/", decks.DeckVersionsView.as_view()),
    path("decks/<slug:ref>/versions/<int:number>/restore/", decks.DeckRestoreView.as_view()),
    path("decks/<slug:ref>/copy/", decks.DeckCopyView.as_view()),
    path("decks/<slug:ref>/compare/", tools.DeckCompareView.as_view()),
    path("decks/<slug:ref>/hand/", tools.DeckHandView.as_view()),
    path("decks/<slug:ref>/odds/", tools.DeckOddsView.as_view()),
    path("decks/<slug:ref>/export/", tools.DeckExportView.as_view()),
    path("deck-notices/", notices.NoticesView.as_view()),
    path("deck-notices/<int:pk>/", notices.NoticeView.as_view()),
]
