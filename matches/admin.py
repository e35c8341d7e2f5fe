"""Lets an administrator find matches, and remove uploaded replays and comments."""

from collections.abc import Sequence

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.actors import get_actor
from hall.admin import DeleteOnlyAdmin
from hall.search import folded
from matches.access import get_seat
from matches.models import Comment, Match, Result
from matches.services.replays import delete_comment
from matches.services.seating import delete_matches


class ResultInline(admin.TabularInline[Result, Match]):
    model = Result
    fk_name = "match"
    fields = ("number", "wins", "draws", "status", "reported_by", "reason", "created_at")


@admin.register(Match)
class MatchAdmin(DeleteOnlyAdmin):
    """A result is corrected on the match's own page, which keeps the old one."""

    list_display = ("__str__", "players", "score", "game", "ladder", "created_at")
    show_full_result_count = False
    list_filter = ("game", "mode", "uploaded")
    list_select_related = ("result",)
    search_fields = folded("title", "seats__player__name")
    fields = ("title", "players", "game", "mode", "options", "best_of", "ladder", "finished_at")
    inlines = (ResultInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def players(self, match: Match) -> str:
        return " v ".join(match.side_names)

    def get_deleted_objects(
        self, objs: Sequence[Match] | QuerySet[Match], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Protect the matches of events and online play, which other rows depend on.

        An administrator's own matches are protected too, since they are only a player there.
        """
        held = [m for m in objs if m.event_url or (m.mode == Match.Mode.DEALT and not m.uploaded)]
        held += [m for m in objs if m not in held and get_seat(get_actor(request), m)]
        return list(map(str, objs)), {"matches": len(objs)}, set(), list(map(str, held))

    def delete_model(self, request: HttpRequest, obj: Match) -> None:
        delete_matches([obj.pk])


@admin.register(Comment)
class CommentAdmin(DeleteOnlyAdmin):
    list_display = ("text", "author", "created_at")
    list_select_related = ("author",)
    search_fields = folded("text", "author__name")
    ordering = ("-id",)
    fields = ("text", "author", "created_at")

    def delete_model(self, request: HttpRequest, obj: Comment) -> None:
        delete_comment(obj, by=get_actor(request))
