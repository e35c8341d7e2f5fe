from django.urls import include, path

from matches.views import lobby, match, replay, table

app_name = "matches"

_table = [
    path("", table.page, name="table"),
    path("position/", table.position, name="position"),
    path("sit/", table.sit, name="sit"),
    path("start/", table.start, name="start_game"),
    path("move/", table.move, name="move"),
    path("why/", table.why, name="why"),
    path("answer/", table.answer, name="answer"),
    path("cards/", table.cards, name="picker"),
    path("names/", table.names, name="card_names"),
]
_replay = [
    path("", replay.page, name="replay"),
    path("frame/", replay.frame, name="frame"),
    path("reopen/", match.reopen, name="reopen"),
    path("download/", replay.download, name="download"),
    path("moves/<int:move>/comments/", replay.comment, name="comment"),
    path("comments/<int:comment_id>/delete/", replay.remove_comment, name="remove_comment"),
]
urlpatterns = [
    path("", lobby.index, name="index"),
    path("new/<game:game>/", lobby.new, name="new"),
    path("upload/", lobby.upload, name="upload"),
    path("counter/", lobby.counter, name="counter"),
    path("<int:pk>/", match.page, name="match"),
    path("<int:pk>/report/", match.report, name="report"),
    path("<int:pk>/confirm/", match.confirm, name="confirm"),
    path("<int:pk>/dispute/", match.dispute, name="dispute"),
    path("<int:pk>/withdraw/", match.withdraw, name="withdraw"),
    path("<int:pk>/delete/", match.delete, name="delete"),
    path("<int:pk>/rating/", match.rating, name="rating"),
    path("<int:pk>/show-cards/", match.show_cards, name="show_cards"),
    path("<int:pk>/sideboard/", match.sideboard, name="sideboard"),
    path("<int:pk>/table/", include(_table)),
    path("<int:pk>/games/<int:number>/", include(_replay)),
]
