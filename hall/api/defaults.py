"""Classes that the REST_FRAMEWORK setting names. DRF imports these before its own views."""

import json
from typing import Any

from rest_framework import exceptions, pagination, parsers
from rest_framework.negotiation import DefaultContentNegotiation

#: The key in `request.META` of what to say in place of the words of a 403.
WHY_FORBIDDEN = "mythhall.why_forbidden"


class Pagination(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class JSONParser(parsers.JSONParser):
    """Also refuses half of a surrogate pair, which JSON can spell and no database can store."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
            json.dumps(data, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise exceptions.ParseError("A text holds half of a surrogate pair.") from error
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error
        return data


class AnyAccept(DefaultContentNegotiation):
    """For a view that sends a file. DRF would refuse a client that asks for that file's type."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
