from collections.abc import Iterable
from datetime import timedelta

from django import forms
from django.http import QueryDict

from accounts.models import MAX_NAME_LENGTH, MAX_REASON_LENGTH, Player
from accounts.permissions import Role
from accounts.services.tokens import MAX_LABEL_LENGTH
from files.names import normalize_name
from hall.revisions import RevisionForm

MAX_PASSWORD_LENGTH = 200


def _own_name(help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "autofocus": True})
    return forms.CharField(max_length=MAX_NAME_LENGTH, widget=widget, help_text=help_text)


def _password(label: str, *, new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=MAX_PASSWORD_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
        help_text="At least 8 characters. A few unrelated words work well." if new else "",
    )


def _email() -> forms.EmailField:
    return forms.EmailField(
        label="Email (optional)",
        required=False,
        max_length=254,
        help_text="Used only if you forget your password.",
    )


class SignUpForm(forms.Form):
    name = _own_name("As it should appear on pairings and standings.")
    password = _password("Password", new=True)
    email = _email()


class SignInForm(forms.Form):
    name = _own_name()
    password = _password("Password")


class GuestSignInForm(SignInForm):
    claim = forms.BooleanField(label="Add this guest's history to my login", required=False)


class ReturnCodeForm(forms.Form):
    code = forms.CharField(
        label="Return code",
        max_length=60,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "autofocus": True}),
    )


class ForgottenPasswordForm(forms.Form):
    name = _own_name()


class NewPasswordForm(forms.Form):
    password = _password("New password", new=True)


class CurrentPasswordForm(forms.Form):
    current = _password("Current password")


class PasswordForm(CurrentPasswordForm):
    password = _password("New password", new=True)


class EmailForm(CurrentPasswordForm):
    email = _email()


class GuestDeletionForm(forms.Form):
    name = forms.CharField(label="Type your name to confirm", max_length=MAX_NAME_LENGTH)


class DeletionForm(GuestDeletionForm):
    current = _password("Your password")


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=MAX_LABEL_LENGTH)
    event_id = forms.TypedChoiceField(
        label="It works in", coerce=int, required=False, empty_value=None
    )
    lifetime = forms.TypedChoiceField(
        label="It expires",
        choices=[("", "Never"), (1, "In a day"), *((n, f"In {n} days") for n in (3, 30, 365))],
        coerce=lambda days: timedelta(days=int(days)),
        required=False,
        empty_value=None,
    )
    read_only = forms.BooleanField(label="Read-only: it can change nothing", required=False)

    def __init__(self, data: QueryDict | None, events: Iterable[tuple[int, str]]) -> None:
        super().__init__(data)
        held = self.fields["event_id"]
        assert isinstance(held, forms.ChoiceField)
        held.choices = [("", "The whole hall"), *events]


class PeopleSearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    kind = forms.CharField(required=False)


class RolesForm(RevisionForm):
    roles = forms.MultipleChoiceField(
        choices=Role.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="An administrator has every role. With none, one can only watch.",
    )


class RenameForm(RevisionForm):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)


class BanForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text="Staff see it, and so does a login that tries to sign in.",
    )


class MergeForm(forms.Form):
    duplicate = forms.CharField(
        label="The duplicate's name",
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"list": "namesakes", "autocomplete": "off"}),
    )

    def clean_duplicate(self) -> Player:
        name = self.cleaned_data["duplicate"]
        if player := Player.objects.filter(key=normalize_name(name), erased_at=None).first():
            return player
        raise forms.ValidationError(f'Nobody here is called "{name}".')
