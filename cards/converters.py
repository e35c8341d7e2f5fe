from django.urls.converters import StringConverter

from cards.exporting import FILE_KINDS


class FileKindConverter(StringConverter):
    regex = "|".join(FILE_KINDS)
