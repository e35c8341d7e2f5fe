from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest
from rest_framework.permissions import SAFE_METHODS


class CorsForReading(CorsMiddleware):
    """Shows another origin the answers to reads alone.

    Any page can post a form without asking first. If it could read the answer, a site that the
    organiser visits could sign up or try passwords at a hall that only their laptop reaches.
    """

    def is_enabled(self, request: HttpRequest) -> bool:
        return request.method in SAFE_METHODS and super().is_enabled(request)
