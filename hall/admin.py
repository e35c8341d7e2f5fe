from django.http import HttpRequest


class ReadOnlyAdminMixin:
    """Makes an admin page read-only. Its forms would skip the services' checks, locks and log."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
