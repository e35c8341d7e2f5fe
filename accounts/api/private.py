from collections.abc import Mapping
from typing import Any, TypeVar

from django.db.models import Model
from rest_framework import serializers

from accounts.actors import SPECTATOR, get_actor
from accounts.readers import may_read

M = TypeVar("M", bound=Model)


# It empties each private field that the caller may not read, so an answer keeps its shape. Without
# a request in its context it answers as to a stranger. A docstring would show in the API's schema.
class PrivateModelSerializer(serializers.ModelSerializer[M]):
    #: For a field that is worked out from a private one, the name of that one.
    derived_from: Mapping[str, str] = {}

    def to_representation(self, instance: M) -> dict[str, Any]:
        data = super().to_representation(instance)
        request = self.context.get("request")
        actor = get_actor(request) if request else SPECTATOR
        for name, value in data.items():
            field = self.fields[name]
            model_field = self.derived_from.get(name) or str(field.source).split(".")[0]
            if value and not may_read(actor, instance, model_field):
                # It must look as an unset one does, or it would tell that there is a value.
                has_blank = isinstance(value, str | list) and not field.allow_null
                data[name] = type(value)() if has_blank else None
        return data
