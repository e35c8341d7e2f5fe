from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from hall.art.addresses import read_code

_YEAR = 365 * 24 * 60 * 60


@require_safe
@gzip_page
@cache_control(public=True, max_age=_YEAR, immutable=True)
def art(request: HttpRequest, code: str) -> HttpResponse:
    """Draw a card's art for anyone. It reads neither the session nor the database."""
    if not (picture := read_code(code)):
        raise Http404
    return HttpResponse(picture.for_screen(), content_type="image/svg+xml")
