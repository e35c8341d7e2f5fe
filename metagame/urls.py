from django.urls import path

from metagame.views import editing, lists, reports

app_name = "metagame"
urlpatterns = [
    path("", reports.index, name="index"),
    path("archetypes/<int:archetype_id>/", reports.archetype, name="archetype"),
    path("archetypes/<int:archetype_id>/edit/", editing.edit, name="edit"),
    path("lists/<int:list_id>/", lists.one_list, name="list"),
    path("lists/<int:list_id>/copy/", lists.copy, name="copy"),
    path("<game:game>/", reports.overview, name="overview"),
    path("<game:game>/matchups/", reports.matchups, name="matchups"),
    path("<game:game>/cards/", reports.cards, name="cards"),
    path("<game:game>/lists/", reports.winning_lists, name="lists"),
]
