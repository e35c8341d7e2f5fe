from django.db import models

MAX_NAME_LENGTH = 60


class Shop(models.Model):
    """The hall has at most one such row. Pages read its copy: see `shop/brand.py`."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    #: As "#rrggbb".
    colour = models.CharField(max_length=7, blank=True)
    #: A file's name under the uploads.
    logo = models.CharField(max_length=80, blank=True)

    def __str__(self) -> str:
        return self.name or "The shop"
