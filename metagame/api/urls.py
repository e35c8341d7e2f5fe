from django.urls import path

from metagame.api import reports, views

_ARCHETYPE, _LIST = "metagame/archetypes/<int:archetype_id>/", "metagame/lists/<int:list_id>/"
urlpatterns = [
    path("metagame/", reports.MetagameView.as_view(), name="metagame"),
    path("metagame/matchups/", reports.MatchupsView.as_view(), name="matchups"),
    path("metagame/trends/", reports.TrendsView.as_view(), name="trends"),
    path("metagame/cards/", reports.PlayedCardsView.as_view(), name="played-cards"),
    path("metagame/lists/", reports.WinningListsView.as_view(), name="winning-lists"),
    path(_LIST, views.PublicListView.as_view(), name="public-list"),
    path(f"{_LIST}copy/", views.PublicListCopyView.as_view(), name="public-list-copy"),
    path(_ARCHETYPE, views.ArchetypeView.as_view(), name="archetype"),
    path(f"{_ARCHETYPE}merge/", views.ArchetypeMergeView.as_view(), name="archetype-merge"),
    path(f"{_ARCHETYPE}variants/", views.VariantsView.as_view(), name="archetype-variants"),
    path(f"{_ARCHETYPE}move/", views.VariantMoveView.as_view(), name="archetype-move"),
    path("decks/<slug:ref>/record/", views.DeckRecordView.as_view(), name="deck-record"),
]
