"""The API of the feed, and of the webhooks that send it on."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.exceptions import APIException
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.actors import get_actor
from feed import selectors
from feed.api import serializers
from feed.api.serializers import WebhookSerializer, WebhookWithSecretSerializer
from feed.models import Webhook
from feed.services import webhooks
from hall.api.base import Input, SignedInView, endpoint
from hall.api.defaults import Pagination


class Forgotten(APIException):
    status_code = 410
    default_detail = (
        "The feed no longer has all the changes after that one. Read what you follow afresh, "
        "and go on from the `latest` of a request with no `after`."
    )


class ChangesView(APIView):
    @endpoint(serializers.ChangeFilterSerializer, returns=serializers.ChangePageSerializer)
    def get(self, request: Request, data: Input) -> dict[str, Any]:
        """List what has changed in public since a given id, the oldest first.

        The answer is 410 if some of the changes after that id are too old to be kept.
        """
        # It is read first, so that a reader who goes on from it misses nothing.
        latest = selectors.latest_id()
        after, size = data["after"], min(data["page_size"], Pagination.max_page_size)
        wanted = selectors.changes_after(after, data.get("event"), data["kind"])
        found = list(wanted.filter(pk__lte=latest)[: size + 1])
        if 0 < after < selectors.last_forgotten_id():
            raise Forgotten
        following = None
        if len(found) > size:
            following = replace_query_param(
                request.build_absolute_uri(), "after", found[size - 1].pk
            )
        return {"results": selectors.with_names(found[:size]), "next": following, "latest": latest}


class WebhooksView(SignedInView, ListAPIView[Webhook]):
    """List the webhooks, and how each is doing. For administrators."""

    serializer_class = WebhookSerializer
    queryset = Webhook.objects.none()

    def get_queryset(self) -> QuerySet[Webhook]:
        return selectors.webhooks_for(get_actor(self.request))

    @endpoint(serializers.NewWebhookSerializer, returns=WebhookWithSecretSerializer, status=201)
    def post(self, request: Request, data: Input) -> Webhook:
        """Add a webhook, which is sent the changes from now on."""
        return webhooks.add_webhook(**data, by=get_actor(request))


class WebhookView(SignedInView):
    @endpoint(returns=WebhookWithSecretSerializer)
    def get(self, request: Request, webhook_id: int) -> Webhook:
        """Get a webhook, with the secret that signs its requests."""
        return selectors.webhooks_for(get_actor(request)).get(pk=webhook_id)

    @endpoint(serializers.WebhookPauseSerializer, returns=WebhookSerializer)
    def patch(self, request: Request, data: Input, webhook_id: int) -> Webhook:
        """Pause or resume. What happens in between waits for it."""
        return webhooks.pause_webhook(webhook_id, **data, by=get_actor(request))

    @endpoint()
    def delete(self, request: Request, webhook_id: int) -> None:
        """Remove a webhook."""
        webhooks.remove_webhook(webhook_id, by=get_actor(request))


class WebhookTestView(SignedInView):
    @endpoint(returns=WebhookSerializer, status=202)
    def post(self, request: Request, webhook_id: int) -> Webhook:
        """Have a test sent. In a moment the webhook's `status` says how that went."""
        return webhooks.send_test(webhook_id, by=get_actor(request))


class WebhookSkipView(SignedInView):
    @endpoint(returns=WebhookSerializer)
    def post(self, request: Request, webhook_id: int) -> Webhook:
        """Give up on the changes that are waiting."""
        return webhooks.skip_waiting(webhook_id, by=get_actor(request))
