"""What all of the REST API shares: reading JSON, paging, and the shape of an error."""

import json
from typing import Any

from django.core import exceptions as django
from rest_framework import exceptions, pagination, parsers, views
from rest_framework.response import Response

from files.errors import UnreadableInput
from games.registry import UnknownGame
from hall.errors import is_missing_row, status_of


class Pagination(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class JSONParser(parsers.JSONParser):
    """JSON can spell half of a surrogate pair, which no database or answer can hold."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
            json.dumps(data, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise exceptions.ParseError("A text holds half of a surrogate pair.") from error
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error
        return data


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """A refusal has `detail`, or else a list of messages under each field at fault."""
    if isinstance(error, UnreadableInput):
        return Response({"detail": error.message, "line": error.line}, status=400)
    if is_missing_row(error):
        error = exceptions.NotFound()
    if isinstance(error, UnknownGame):
        error = exceptions.ValidationError({"game": [str(error)]})
    if isinstance(error, django.ValidationError):
        by_field = hasattr(error, "error_dict")
        body = error.message_dict if by_field else {"detail": " ".join(error.messages)}
        return Response(body, status=status_of(error))
    return views.exception_handler(error, context)
