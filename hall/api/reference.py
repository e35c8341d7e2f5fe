"""The API's schema as plain values, for the pages on which people browse it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from files.names import normalize_name
from hall.api.schema import build_schema

Schema = dict[str, Any]
ROOT = "/api/v1/"
_JSON = "application/json"
_SAMPLES: dict[str, object] = {"integer": 1, "number": 1, "boolean": True, "object": {}}


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    description: str = ""
    required: bool = False
    #: Its default and its bounds, in words.
    limits: str = ""
    choices: list[str] = field(default_factory=list)
    #: The fields of an object or of a list's items, or else the shapes that it may have.
    fields: list["Field"] = field(default_factory=list)


@dataclass(frozen=True)
class Answer:
    status: str
    media_types: list[str]
    fields: list[Field]


@dataclass(frozen=True)
class Operation:
    id: str
    method: str
    path: str
    schema: Schema

    @property
    def short_path(self) -> str:
        return self.path.removeprefix(ROOT)

    @property
    def path_parts(self) -> list[str]:
        return self.short_path.split("/")

    @property
    def group(self) -> str:
        return self.short_path.replace(".", "/").partition("/")[0]

    @property
    def paragraphs(self) -> list[str]:
        return [each for each in self.schema.get("description", "").split("\n\n") if each]

    @property
    def needs_token(self) -> bool:
        return {} not in self.schema.get("security", [{}])

    @property
    def path_parameters(self) -> list[Field]:
        return sorted(self._parameters("path"), key=lambda each: self.path.find(f"{{{each.name}}}"))

    @property
    def query_parameters(self) -> list[Field]:
        return sorted(self._parameters("query"), key=lambda each: not each.required)

    @property
    def body(self) -> list[Field]:
        return _fields(self._body_schema)

    @property
    def answers(self) -> list[Answer]:
        contents = {s: each.get("content", {}) for s, each in self.schema["responses"].items()}
        return [
            Answer(status, list(content), _fields(content.get(_JSON, {}).get("schema", {})))
            for status, content in contents.items()
        ]

    def curl(self, hall: str) -> str:
        """Return a command that sends the required fields, with values to be replaced."""
        required = (each for each in self.query_parameters if each.required)
        query = "&".join(f"{each.name}={next(iter(each.choices), '…')}" for each in required)
        words = ["curl" if self.method == "GET" else f"curl -X {self.method}"]
        words[0] += f" '{hall}{self.path}{query and '?'}{query}'"
        if self.needs_token:
            words.append('-H "Authorization: Bearer $TOKEN"')
        if files := [each.name for each in self.body if each.type == "file" and each.required]:
            texts = (each.name for each in self.body if each.required and each.name not in files)
            words += [*(f"-F {name}=@FILE" for name in files), *(f"-F {name}=…" for name in texts)]
        elif self.body:
            words.append(f"--json '{json.dumps(_sample(self._body_schema), ensure_ascii=False)}'")
        return " \\\n  ".join(words)

    @property
    def _body_schema(self) -> Schema:
        contents = self.schema.get("requestBody", {}).get("content", {})
        return next((content["schema"] for content in contents.values()), {})

    def _parameters(self, place: str) -> Iterator[Field]:
        for each in self.schema.get("parameters", ()):
            if each["in"] == place:
                schema = each["schema"] | {"description": each.get("description", "")}
                yield _field(each["name"], schema, required=each.get("required", False))


@cache
def operations() -> dict[str, Operation]:
    return {
        schema["operationId"]: Operation(schema["operationId"], method.upper(), path, schema)
        for path, methods in build_schema()["paths"].items()
        for method, schema in methods.items()
    }


def search_operations(query: str) -> list[Operation]:
    """Return those whose method, address and description hold every word."""
    words = normalize_name(query).split()
    return [operations()[key] for key, text in _texts().items() if all(w in text for w in words)]


@cache
def _texts() -> dict[str, str]:
    return {
        key: normalize_name(" ".join([each.method, each.path, *each.paragraphs]))
        for key, each in operations().items()
    }


def _resolved(schema: Schema) -> Schema:
    """Follow references. What is said beside one prevails, and its `title` is its name."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        own = {key: value for key, value in schema.items() if key != "$ref"}
        return _resolved(build_schema()["components"]["schemas"][name]) | {"title": name} | own
    if len(parts := schema.get("allOf", ())) == 1:
        return _resolved(parts[0]) | {key: each for key, each in schema.items() if key != "allOf"}
    options = [_resolved(each) for each in schema.get("oneOf", ())]
    if options and all("enum" in each for each in options):  # A choice that may be blank or null.
        choices = [value for each in options for value in each["enum"]]
        own = {key: value for key, value in schema.items() if key != "oneOf"}
        return options[0] | {"enum": choices} | own
    return schema


def _item(schema: Schema) -> Schema:
    """Return what a list or a map holds, or else the schema itself."""
    schema = _resolved(schema)
    inner = schema.get("items") or schema.get("additionalProperties")
    return _item(inner) if isinstance(inner, dict) and "properties" not in schema else schema


def _fields(schema: Schema, within: tuple[str, ...] = ()) -> list[Field]:
    schema = _item(schema)
    if (title := schema.get("title")) in within:
        return []
    within = (*within, title) if title else within
    if options := [*schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        shapes = [each for each in map(_resolved, options) if "properties" in each]
        return [_field(each.get("title", "or"), each, within) for each in shapes]
    return [
        _field(name, each, within, required=name in schema.get("required", ()))
        for name, each in schema.get("properties", {}).items()
    ]


def _field(
    name: str, schema: Schema, within: tuple[str, ...] = (), *, required: bool = False
) -> Field:
    schema, choices = _resolved(schema), _item(schema).get("enum", ())
    # The schema lists a choice's values in its description too.
    lines = (line for line in schema.get("description", "").splitlines() if line[:3] != "* `")
    return Field(
        name,
        _type(schema),
        " ".join(lines).strip(),
        required,
        ", ".join(_limits(schema)),
        [str(choice) for choice in choices if choice not in ("", None)],
        _fields(schema, within),
    )


def _type(schema: Schema) -> str:
    schema = _resolved(schema)
    name: str = schema.get("type", "any")
    if options := [*schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        name = " or ".join(dict.fromkeys(map(_type, options)))
    elif name == "array":
        name = f"list of {_type(schema['items'])}"
    elif schema.get("additionalProperties"):
        name = f"map of {_type(schema['additionalProperties'])}"
    elif name == "string" and "format" in schema:
        name = "file" if schema["format"] == "binary" else schema["format"]
    return f"{name} or null" if schema.get("nullable") else name


def _limits(schema: Schema) -> Iterator[str]:
    if schema.get("default") not in (None, "", []):
        yield f"by default {json.dumps(schema['default'])}"
    if schema.get("maximum", 1e9) < 1e6:  # A larger bound is only the database's.
        yield f"from {schema.get('minimum', 0):g} to {schema['maximum']:g}"
    if "maxLength" in schema:
        yield f"up to {schema['maxLength']:,} characters"


def _sample(schema: Schema) -> object:
    schema = _resolved(schema)
    if "properties" in schema:
        names = schema.get("required") or list(schema["properties"])[:1]
        return {name: _sample(schema["properties"][name]) for name in names}
    if "enum" in schema:
        return schema["enum"][0]
    if "items" in schema:
        return [_sample(schema["items"])]
    return _SAMPLES.get(schema.get("type", ""), "…")
