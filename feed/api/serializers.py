from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField, ListField

from accounts.api.private import PrivateModelSerializer
from feed.models import MAX_LABEL_LENGTH, MAX_URL_LENGTH, Change, Webhook
from feed.selectors import waiting_for
from hall.api.defaults import Pagination
from hall.api.fields import WallTimeField
from tournaments.models import Event

MAX_ID = 2**53


def _kinds(**options: Any) -> ListField:
    kind = ChoiceField(Change.Kind.choices)
    return ListField(child=kind, max_length=len(Change.Kind), **options)


class ChangeFilterSerializer(serializers.Serializer[Any]):
    after = IntegerField(
        default=0, min_value=0, max_value=MAX_ID, help_text="The `id` of the last that you have."
    )
    event = IntegerField(required=False, min_value=1, max_value=MAX_ID)
    kind = _kinds(default=list, help_text="Only these kinds. It may be repeated.")
    page_size = IntegerField(
        default=Pagination.page_size, min_value=1, help_text=f"Up to {Pagination.max_page_size}."
    )


class ChangedEntrySerializer(serializers.Serializer[Any]):
    id = IntegerField()
    name = CharField(allow_null=True, help_text="As it is now. Null once the entry is removed.")


class ChangedScoreSerializer(serializers.Serializer[Any]):
    wins = ListField(child=IntegerField(), help_text="Games won, in the order of `entries`.")
    draws = IntegerField()
    forfeit = BooleanField()
    winner = IntegerField(allow_null=True, help_text="The winner's place in `entries`, from 0.")


class ChangeSerializer(serializers.Serializer[Any]):
    id = IntegerField()
    kind = ChoiceField(Change.Kind.choices)
    at = WallTimeField()
    event = IntegerField()
    event_name = CharField(allow_null=True, help_text="Null once the event is deleted.")
    round = IntegerField(allow_null=True, help_text="The round's number.")
    table = IntegerField(allow_null=True, help_text="The table's number.")
    match = IntegerField(allow_null=True)
    entries = ChangedEntrySerializer(many=True)
    result = ChangedScoreSerializer(allow_null=True)
    text = CharField(allow_null=True, help_text="An announcement's, for as long as it is up.")


class ChangePageSerializer(serializers.Serializer[Any]):
    results = ChangeSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="Null when you have caught up.")
    latest = IntegerField(help_text="The feed's last id. Once `next` is null, go on from here.")


class NewWebhookSerializer(serializers.Serializer[Any]):
    url = CharField(max_length=MAX_URL_LENGTH)
    style = ChoiceField(  # type: ignore[assignment]
        Webhook.Style.choices, required=False, help_text="An address at Discord needs none."
    )
    label = CharField(max_length=MAX_LABEL_LENGTH, default="", allow_blank=True)  # type: ignore[assignment]
    event = serializers.PrimaryKeyRelatedField(
        queryset=Event.objects.all(),
        pk_field=IntegerField(min_value=1, max_value=MAX_ID),
        default=None,
        allow_null=True,
        help_text="Only this event's changes.",
    )
    kinds = _kinds(default=list, help_text="Only these kinds of change.")


class WebhookPauseSerializer(serializers.Serializer[Any]):
    paused = BooleanField()


class WebhookSerializer(PrivateModelSerializer[Webhook]):
    host = CharField(help_text="The rest of its address may be a secret, and is never shown.")
    event = IntegerField(source="event_id", allow_null=True)
    kinds = _kinds()
    status = CharField(help_text="new, working, failing or paused.")
    waiting = serializers.SerializerMethodField(help_text="The changes that are still to be sent.")
    retry_at = WallTimeField(allow_null=True)
    derived_from = {"host": "url"}

    class Meta:
        model = Webhook
        fields: tuple[str, ...] = (
            *("id", "label", "host", "style", "event", "kinds", "paused", "status", "waiting"),
            *("succeeded_at", "failing_since", "problem", "retry_at", "created_at"),
        )

    def get_waiting(self, webhook: Webhook) -> int:
        return waiting_for(webhook).count()


class WebhookWithSecretSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = (*WebhookSerializer.Meta.fields, "secret")
