"""How a service says no.

It raises Django's `PermissionDenied` for the wrong person, `ValidationError` for bad input or a
change that the rules forbid, and `Conflict` when someone else got there first. Pages, the API and
commands each show these in their own way.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.forms import BaseForm
from django.http import HttpRequest

from files.errors import UnreadableInput


class Conflict(ValidationError):
    """The change was made against a state that has moved on."""

    status = 409


def status_of(error: ValidationError) -> int:
    """The HTTP status of a refusal."""
    return getattr(error, "status", 400)


def is_missing_row(error: BaseException) -> bool:
    """Whether a row that was asked for by its id is not there. A broken relation is a bug."""
    return isinstance(error, ObjectDoesNotExist) and not isinstance(error, AttributeError)


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    """Puts a refusal on the form, which is then shown again with all that was typed."""
    try:
        yield
    except UnreadableInput as error:
        form.add_error(None, str(error))
    except ValidationError as error:
        for field, problems in error.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(problems))


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a button with no form around it: the refusal shows at the top of the next page."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
