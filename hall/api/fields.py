from datetime import datetime

from rest_framework import serializers

from hall import steady
from hall.markdown import render_markdown


class WallTimeField(serializers.DateTimeField):
    """A steady moment, given by the computer's clock, so that a script can compare it with now."""

    def to_representation(self, value: datetime) -> str:
        return super().to_representation(steady.to_wall(value))


class RevisionField(serializers.CharField):
    """A `revision`, which an edit may send back. Its service gives it to `require_revision`."""

    def __init__(self) -> None:
        help_text = "Send it back with an edit, which gets 409 if anything has changed since."
        super().__init__(required=False, help_text=help_text)


class MarkdownField(serializers.CharField):
    """A note as the pages show it."""

    def __init__(self, source: str) -> None:
        help_text = f"The Markdown of `{source}`, as HTML that is safe to put in a page."
        super().__init__(source=source, read_only=True, help_text=help_text)

    def to_representation(self, value: str) -> str:
        return render_markdown(value)
