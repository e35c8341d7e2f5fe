"""Read-only admin pages. Events are changed on their own pages."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from hall import steady
from hall.admin import ReadOnlyAdminMixin
from hall.search import folded
from tournaments.models import Event, Penalty, Round, StaffMember
from tournaments.selectors.events import events_with_size
from tournaments.services.events import SETTINGS


class StaffInline(ReadOnlyAdminMixin, admin.TabularInline[StaffMember, Event]):
    model = StaffMember
    fields = ("player", "duty")


class RoundInline(ReadOnlyAdminMixin, admin.TabularInline[Round, Event]):
    model = Round
    fields = readonly_fields = ("number", "label", "published_at", "ends")

    @admin.display(description="Ends at")
    def ends(self, round: Round) -> str:
        return (
            date_format(timezone.localtime(steady.to_wall(round.ends_at)), "DATETIME_FORMAT")
            if round.ends_at
            else "-"
        )


@admin.register(Event)
class EventAdmin(ReadOnlyAdminMixin, admin.ModelAdmin[Event]):
    list_display = ("name", "game", "status", "starts_at", "size", "pages")
    list_filter = ("game", "status", "structure", "starts_at")
    search_fields = folded("name", "members__player__name")
    fields = ("pages", "status", *SETTINGS)
    inlines = (StaffInline, RoundInline)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return events_with_size()

    @admin.display(description="Entries", ordering="size")
    def size(self, event: Event) -> int:
        return int(vars(event)["size"])

    @admin.display(description="Run it")
    def pages(self, event: Event) -> str:
        desk = reverse("tournaments:desk", args=[event.pk])
        settings = reverse("tournaments:settings", args=[event.pk])
        return format_html('<a href="{}">Desk</a> · <a href="{}">Settings</a>', desk, settings)


@admin.register(Penalty)
class PenaltyAdmin(ReadOnlyAdminMixin, admin.ModelAdmin[Penalty]):
    """Lists the penalties of all events, so that repeat offenders stand out."""

    list_display = ("given_at", "entry", "entry__event", "kind", "grounds", "given_by")
    list_filter = ("kind", "infraction")
    list_select_related = ("entry__event", "given_by")
    search_fields = folded("entry__members__player__name", "entry__event__name", "reason")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Penalty]:
        return super().get_queryset(request).prefetch_related("entry__members")
