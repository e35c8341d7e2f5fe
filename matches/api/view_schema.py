"""Describes the engine's views in the API's schema, from the same types that build them."""

import re
from functools import cache
from typing import Any, get_type_hints

import msgspec
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.plumbing import ResolvedComponent
from rest_framework import serializers

from games.core.views import MoveOption, View
from games.registry import all_games

Schema = dict[str, Any]
_REF = "#/components/schemas/"


class EngineField(serializers.Field[Any, Any, Any, Any]):
    """A `View` or a `MoveOption` of the engine's."""

    def __init__(self, kind: type[msgspec.Struct], **options: Any) -> None:
        super().__init__(**options)
        self.kind = kind

    def to_representation(self, value: msgspec.Struct) -> Any:
        return msgspec.to_builtins(value)


class EngineFieldSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = EngineField

    def map_serializer_field(self, auto_schema: Any, direction: str) -> Schema:
        for name, schema in _components().items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return {"$ref": _REF + _name(self.target.kind.__name__)}


@cache
def _components() -> dict[str, Schema]:
    cards = [game.schema.card_type for game in all_games()]
    described = (get_type_hints(game.rules.describe)["return"] for game in all_games())
    notes = [kind for kind in described if kind is not object]
    refs, found = msgspec.json.schema_components([*cards, *notes, View, MoveOption])
    # The engine leaves these two open, and each game fills them in.
    found["CardData"] = {
        "description": "A card of the view's game. A field that has its default is left out.",
        "anyOf": refs[: len(cards)],
    }
    found["View"]["properties"]["notes"] = {
        "description": "What the game adds for its board.",
        "anyOf": [*refs[len(cards) : -2], {"type": "null"}],
    }
    # Their docstrings are for the engine's programmers.
    for name in found.keys() - {"CardData"}:
        found[name].pop("description", None)
    return {_name(name): _as_openapi(schema) for name, schema in found.items()}


def _name(msgspecs: str) -> str:
    """Turn "SeatView__CardT_" into "LiveSeatView". The prefix keeps it apart from a serializer."""
    words = re.split(
        "[._]", msgspecs.partition("__")[0].removeprefix("games.").replace(".board.", ".")
    )
    return "Live" + "".join(word[:1].upper() + word[1:] for word in words)


def _as_openapi(schema: Schema) -> Schema:
    """Rewrite a JSON Schema in the older dialect of OpenAPI 3.0, which has no null and no tuple."""
    if "$ref" in schema:
        return {"$ref": _REF + _name(schema["$ref"].rpartition("/")[2])}
    new = {key: value for key, value in schema.items() if key not in ("title", "propertyNames")}
    if not new.get("required", True):
        del new["required"]
    if "properties" in new:
        new["properties"] = {name: _as_openapi(each) for name, each in new["properties"].items()}
    if "prefixItems" in new:
        new["items"] = {"anyOf": new.pop("prefixItems")}
    for key in ("items", "additionalProperties"):
        if isinstance(new.get(key), dict):
            new[key] = _as_openapi(new[key])
    if new.get("type") == "array":
        new.setdefault("items", {})
    if "anyOf" in new:
        listed = new.pop("anyOf")
        options = [_as_openapi(each) for each in listed if each != {"type": "null"}]
        if len(options) < len(listed):
            new["nullable"] = True
        if len(options) > 1:
            new["anyOf"] = options
        else:
            new |= {"allOf": options} if "$ref" in options[0] else options[0]
    return new
