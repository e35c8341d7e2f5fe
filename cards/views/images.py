from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.cache import cache_control

from cards.images import image_path


@cache_control(max_age=365 * 24 * 3600, immutable=True)
def image(request: HttpRequest, name: str) -> FileResponse:
    """A name is a digest of the content: it never goes stale, and a draft's cannot be guessed."""
    try:
        return FileResponse(image_path(name).open("rb"), content_type="image/webp")
    except FileNotFoundError as error:
        raise Http404 from error
