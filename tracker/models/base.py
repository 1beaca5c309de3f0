import secrets

from django.db import models


def new_id() -> str:
    """Random, so that an id says nothing about how many others there are."""
    return secrets.token_hex(8)


class Row(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)

    class Meta:
        abstract = True


class NamedRow(Row):
    name = models.TextField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name
