from django.urls import include, path

from realms.api.views import collection, play, rankings

_online = [
    path("realms/", play.RealmsView.as_view(), name="realms"),
    path("realms/<slug:game>/<slug:key>/", play.RealmSettingsView.as_view(), name="realm-settings"),
    path("presets/", play.PresetsView.as_view(), name="presets"),
    path("queue/", play.QueueView.as_view(), name="queue"),
    path("invitations/", play.InvitationsView.as_view(), name="invitations"),
    path("invitations/<str:secret>/", play.InvitationView.as_view(), name="invitation"),
    path(
        "invitations/<str:secret>/accept/",
        play.AcceptInvitationView.as_view(),
        name="invitation-accept",
    ),
    path("practice/", play.PracticeView.as_view(), name="practice"),
    path("lessons/", play.LessonsView.as_view(), name="lessons"),
    path("matches/<int:pk>/hint/", play.HintView.as_view(), name="match-hint"),
    path("matches/<int:pk>/leave/", play.LeaveMatchView.as_view(), name="match-leave"),
    path("matches/<int:pk>/again/", play.RematchView.as_view(), name="match-again"),
    path("matches/<int:pk>/games/<int:number>/play-on/", play.PlayOnView.as_view(), name="play-on"),
    path("rankings/", rankings.RankingsView.as_view(), name="rankings"),
    path("seasons/", rankings.SeasonsView.as_view(), name="seasons"),
    path("seasons/<int:pk>/table/", rankings.SeasonTableView.as_view(), name="season-table"),
    path("collection/", collection.HoldingsView.as_view(), name="collection"),
    path(
        "collection/<int:item_id>/open/", collection.OpenBoosterView.as_view(), name="booster-open"
    ),
    path("collection/<int:item_id>/give/", collection.GiftView.as_view(), name="gift"),
    path("ledger/", collection.LedgerView.as_view(), name="ledger"),
    path("boosters/", collection.BoostersView.as_view(), name="boosters"),
    path("boosters/grants/", collection.GrantBoostersView.as_view(), name="booster-grants"),
    path("cosmetics/", collection.CosmeticsView.as_view(), name="cosmetics"),
    path("cosmetics/<slug:key>/buy/", collection.BuyCosmeticView.as_view(), name="cosmetic-buy"),
    path("locker/", collection.InventoryView.as_view(), name="locker"),
]
urlpatterns = [path("online/", include(_online))]
