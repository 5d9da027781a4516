"""JSON Schemas for msgspec types, with the unions that clients switch on given names."""

from collections.abc import Iterable
from typing import Any

import msgspec

from domain.commands import Command, ListedMove, Move
from domain.events import PublicEvent

Schema = dict[str, Any]

_NAMED_UNIONS: dict[str, Any] = {
    "Event": PublicEvent,
    "Move": Move,
    "LegalMove": ListedMove,
    "Command": Command,
}


class Schemas:
    def __init__(self, kinds: Iterable[Any], prefix: str = "#/components/schemas/") -> None:
        self._prefix = prefix
        everything = list(dict.fromkeys([*kinds, *_NAMED_UNIONS.values()]))
        schemas, components = msgspec.json.schema_components(everything, ref_template=prefix + "{name}")
        self._by_kind = dict(zip(everything, schemas, strict=True))
        self._unions = {name: self._by_kind[kind] for name, kind in _NAMED_UNIONS.items()}
        self.components: dict[str, Schema] = self._with_names(components) | {
            name: {"oneOf": union["anyOf"], "discriminator": union["discriminator"]}
            for name, union in self._unions.items()
        }

    def of(self, kind: Any) -> Schema:
        schema: Schema = self._with_names(self._by_kind[kind])
        return schema

    def _with_names(self, part: Any) -> Any:
        if isinstance(part, list):
            return [self._with_names(item) for item in part]
        if not isinstance(part, dict):
            return part
        for name, union in self._unions.items():
            if part.get("discriminator") == union["discriminator"]:
                return {"$ref": self._prefix + name}
        named = {key: self._with_names(value) for key, value in part.items()}
        # msgspec leaves the type of an enum unsaid, and client generators need it. All ours are strings.
        return {"type": "string", **named} if isinstance(part.get("enum"), list) else named


def parameters_of(query: type[msgspec.Struct]) -> Iterable[Schema]:
    for field in msgspec.structs.fields(query):
        schema = msgspec.json.schema(field.type)
        # A parameter is left out, not null.
        [schema] = [option for option in schema.get("anyOf", [schema]) if option.get("type") != "null"]
        if "enum" in schema:
            schema["type"] = "string"
        if field.default is not None:
            schema["default"] = field.default
        described = {"description": schema.pop("description")} if "description" in schema else {}
        yield {"name": field.name, "in": "query", **described, "schema": schema}
