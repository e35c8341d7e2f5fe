"""Signing in to /admin/. People are managed on the hall's own pages, not there."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as _groups  # noqa: F401  (registers what is removed below)
from django.contrib.auth.models import Group

from accounts.addresses import client_address
from accounts.services.logins import check_login
from hall.forms import errors_on_form


class LimitedSignInForm(AdminAuthenticationForm):
    """The admin's sign-in form, with the hall's limits on wrong passwords."""

    def clean(self) -> dict[str, Any]:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if name and password and self.request:
            with errors_on_form(self.request, self):
                self.user_cache = check_login(name, password, address=client_address(self.request))
                self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


admin.site.login_form = LimitedSignInForm
admin.site.site_header = admin.site.site_title = "Mythhall"
admin.site.unregister(Group)
