from django.urls import include, path

from realms.api import collection, play, rankings

_online = [
    path("realms/", play.Realms.as_view(), name="realms"),
    path("realms/<slug:game>/<slug:key>/", play.RealmTerms.as_view(), name="realm-terms"),
    path("presets/", play.Presets.as_view(), name="presets"),
    path("queue/", play.Queue.as_view(), name="queue"),
    path("invitations/", play.Invitations.as_view(), name="invitations"),
    path("invitations/<str:secret>/", play.InvitationDetail.as_view(), name="invitation"),
    path("invitations/<str:secret>/accept/", play.Acceptance.as_view(), name="invitation-accept"),
    path("practice/", play.Practice.as_view(), name="practice"),
    path("matches/<int:pk>/leave/", play.Leave.as_view(), name="match-leave"),
    path("rankings/", rankings.Rankings.as_view(), name="rankings"),
    path("seasons/", rankings.Seasons.as_view(), name="seasons"),
    path("seasons/<int:pk>/table/", rankings.SeasonTable.as_view(), name="season-table"),
    path("collection/", collection.Holdings.as_view(), name="collection"),
    path("collection/<int:item_id>/open/", collection.OpenBooster.as_view(), name="booster-open"),
    path("collection/<int:item_id>/give/", collection.Gift.as_view(), name="gift"),
    path("ledger/", collection.Ledger.as_view(), name="ledger"),
    path("boosters/", collection.Boosters.as_view(), name="boosters"),
    path("boosters/grants/", collection.Grants.as_view(), name="booster-grants"),
    path("cosmetics/", collection.Cosmetics.as_view(), name="cosmetics"),
    path("cosmetics/<slug:key>/buy/", collection.Purchase.as_view(), name="cosmetic-buy"),
    path("locker/", collection.OwnLocker.as_view(), name="locker"),
]
urlpatterns = [path("online/", include(_online))]
