"""What all of the REST API shares: reading input, and answering with a result or a refusal."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, permissions, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.defaults import WHY_FORBIDDEN
from hall.api.unread import refuse_unread_fields
from hall.refusals import refusal_for

SerializerClass = type[serializers.Serializer[Any]]
#: A request's validated body or query string.
Input = dict[str, Any]


class SignedInView(views.APIView):
    permission_classes = (permissions.IsAuthenticated,)


def read_input(serializer_class: SerializerClass, request: Request, **options: Any) -> Input:
    """Validate and return the request's body, or its query string if it is a GET or a DELETE."""
    data = request.query_params if request.method in ("GET", "HEAD", "DELETE") else request.data
    serializer = serializer_class(data=data, **options)
    serializer.is_valid(raise_exception=True)
    if request.method not in permissions.SAFE_METHODS:
        refuse_unread_fields(request, serializer)
    return dict(serializer.validated_data)


def endpoint(
    takes: SerializerClass | None = None,
    *,
    returns: SerializerClass | None = None,
    status: int = 200,
) -> Callable[[Callable[..., object]], Callable[..., Response]]:
    """Decorate a view's method with its serializers, which the code and the schema then share.

    With `takes`, the method gets the validated input after `request`. Its result is serialized with
    `returns`, unless it is a `Response` already. Without `returns`, the answer is 204.
    """

    def decorate(method: Callable[..., object]) -> Callable[..., Response]:
        has_query = method.__name__ in ("get", "delete")

        @extend_schema(
            request=None if has_query else takes,
            parameters=[takes] if takes and has_query else None,
            responses={status: returns} if returns else {204: None},
        )
        @wraps(method)
        def respond(view: views.APIView, request: Request, **ids: object) -> Response:
            data = read_input(takes or serializers.Serializer, request)
            result = method(view, request, data, **ids) if takes else method(view, request, **ids)
            if isinstance(result, Response):
                return result
            if returns is None:
                return Response(status=204)
            return Response(returns(result, context={"request": request}).data, status)

        return respond

    return decorate


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer with `detail`, or with a list of messages under each field at fault."""
    is_forbidden = isinstance(error, PermissionDenied | exceptions.PermissionDenied)
    if is_forbidden and (why := context["request"].META.get(WHY_FORBIDDEN)):
        error = exceptions.PermissionDenied(why)
    if isinstance(error, exceptions.APIException):
        return views.exception_handler(error, context)
    if (refusal := refusal_for(error)) is None:
        return None
    body = refusal.field_errors or refusal.as_json()
    return Response(body, status=refusal.status, headers=refusal.headers)
