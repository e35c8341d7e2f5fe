from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from hall.art.icons import icons


@require_safe
def art(request: HttpRequest, code: str) -> HttpResponse:
    if code not in icons():
        raise Http404
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-200 -200 912 912">'
        '<path fill="#27504a" d="M-200-200h912v912h-912z"/>'
        f'<path fill="#f3dfae" d="{icons()[code]}"/></svg>'
    )
    return HttpResponse(svg, content_type="image/svg+xml")
