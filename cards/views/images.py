from django.http import FileResponse, Http404, HttpRequest
from django.utils.cache import patch_cache_control

from accounts.actors import get_actor
from accounts.permissions import Permission
from cards.images import image_path
from cards.models import Printing


def image(request: HttpRequest, name: str) -> FileResponse:
    """Serve a card's picture. Only card editors see it until the card is released."""
    released = Printing.objects.filter(image=name, card__isnull=False).exists()
    if not (released or get_actor(request).has_perm(Permission.EDIT_CARDS)):
        raise Http404
    response = image_response(name)
    if released:
        # A name is a digest of the content, so it never goes stale.
        patch_cache_control(response, max_age=365 * 24 * 3600, immutable=True)
    else:
        patch_cache_control(response, private=True, no_cache=True)
    return response


def image_response(name: str) -> FileResponse:
    try:
        return FileResponse(image_path(name).open("rb"), content_type="image/webp")
    except FileNotFoundError as error:
        raise Http404 from error
