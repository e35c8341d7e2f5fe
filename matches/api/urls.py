from django.urls import URLPattern, URLResolver, include, path

from matches.api import matches, replays, table

_game = [
    path("", replays.ReplayPosition.as_view(), name="replay"),
    path("record/", replays.Record.as_view(), name="match-record"),
    path("comments/", replays.Comments.as_view(), name="move-comments"),
    path("comments/<int:comment_id>/", replays.CommentDetail.as_view(), name="move-comment"),
]
_match: list[URLPattern | URLResolver] = [
    path("", matches.MatchDetail.as_view(), name="match"),
    path("result/", matches.MatchResult.as_view(), name="match-result"),
    path("confirm/", matches.Confirm.as_view(), name="match-confirm"),
    path("dispute/", matches.Dispute.as_view(), name="match-dispute"),
    path("rating/", matches.RatingWish.as_view(), name="match-rating"),
    path("show-cards/", matches.ShowCards.as_view(), name="match-show-cards"),
    path("sideboard/", matches.Sideboard.as_view(), name="match-sideboard"),
    path("sit/", matches.SitDown.as_view(), name="match-sit"),
    path("table/", table.LiveTable.as_view(), name="match-table"),
    path("moves/", table.Moves.as_view(), name="match-moves"),
    path("proposal/", table.ProposalAnswer.as_view(), name="match-proposal"),
    path("games/", matches.StartGame.as_view(), name="match-games"),
    path("games/<int:number>/", include(_game)),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("matches/", matches.MatchList.as_view(), name="matches"),
    path("matches/check/", replays.Check.as_view(), name="match-check"),
    path("matches/upload/", replays.Upload.as_view(), name="match-upload"),
    path("matches/<int:pk>/", include(_match)),
]
