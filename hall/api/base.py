"""What all of the REST API shares: reading input, paging, and answering with a refusal."""

from typing import Any

from rest_framework import exceptions, permissions, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from hall.api.defaults import Pagination
from hall.refusals import refusal_for


class SignedInView(views.APIView):
    permission_classes = (permissions.IsAuthenticated,)


def read_input(
    serializer_class: type[serializers.BaseSerializer[Any]], request: Request, **options: Any
) -> dict[str, Any]:
    """Validate and return the request's body, or its query string if it is a GET or a DELETE."""
    data = request.query_params if request.method in ("GET", "HEAD", "DELETE") else request.data
    serializer = serializer_class(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def paginate(
    request: Request,
    items: Any,
    serializer_class: type[serializers.BaseSerializer[Any]],
    **options: Any,
) -> Response:
    """Answer with the page of `items`, a queryset or a list, that the request asks for."""
    paginator = Pagination()
    page = paginator.paginate_queryset(items, request)
    return paginator.get_paginated_response(serializer_class(page, many=True, **options).data)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer with `detail`, or with a list of messages under each field at fault."""
    if isinstance(error, exceptions.APIException):
        return views.exception_handler(error, context)
    if (refusal := refusal_for(error)) is None:
        return None
    body = refusal.field_errors or refusal.as_json()
    return Response(body, status=refusal.status, headers=refusal.headers)
