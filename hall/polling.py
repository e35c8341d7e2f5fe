"""Live pages ask again with the version that they show, and get 204 while it stands."""

from django.http import HttpRequest, HttpResponse


def unchanged(request: HttpRequest, version: object) -> HttpResponse | None:
    """The answer to a poll that is up to date.

    Call it before anything touches the session or the user, so that such a poll costs one query.
    """
    return HttpResponse(status=204) if request.GET.get("v") == str(version) else None
