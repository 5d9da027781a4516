"""What a JSON Schema has lost since a release, for one who sends it or one who reads it."""

from math import inf

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
# Whether a change to one of these admits less is not worked out: any new value counts as narrower.
_CONSTRAINTS = ("pattern", "format", "multipleOf", "uniqueItems", "propertyNames", "allOf", "not", "if")


class Schemas:
    """Compares the schemas of two documents. `sent` is for requests, and otherwise they are answers."""

    def __init__(self, old_document, new_document, sent):
        self._old, self._new, self._sent = old_document, new_document, sent
        self._under_way = set()

    def breaks(self, old, new, where):
        pair = id(old), id(new)
        if pair in self._under_way:
            return []
        self._under_way.add(pair)
        found = list(self._compare_forms(forms(self._old, old, where), forms(self._new, new, where), where))
        self._under_way.remove(pair)
        return found

    def _compare_forms(self, olds, news, where):
        for name, old in olds:
            attempts = [list(self._compare(old, new, name)) for _, new in news if self._fits(old, new)]
            yield from min(attempts, key=len, default=[f"{where} is no longer {_kind(old)}"])
        # A reader skips objects with a tag that it does not know, but not a value of another type.
        types = {old.get("type") for _, old in olds}
        if not self._sent and None not in types:
            for _, new in news:
                if new.get("type") not in types:
                    yield f"{where} may now be {_kind(new)}"

    def _fits(self, old, new):
        is_wider = "type" not in new or (old.get("type"), new["type"]) == ("integer", "number")
        has_its_tag = all(_tags(new).get(name, tag) == tag for name, tag in _tags(old).items())
        return has_its_tag and (old.get("type") == new.get("type") or (self._sent and is_wider))

    def _compare(self, old, new, where):
        if _values(old) and _values(new):
            yield from (f"{where} lost the value {v!r}" for v in _values(old) if v not in _values(new))
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.breaks(field, new["properties"][name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
        for part in ("items", "additionalProperties", "contentSchema"):
            before, now = old.get(part, True), new.get(part, True)
            if before is not False and now is not False and (before, now) != (True, True):
                yield from self.breaks(before, now, f"{where}[]")
        yield from (_narrower if self._sent else _less_certain)(old, new, where)


def forms(document, schema, where):
    """Each (name, schema) that a value may take, with references, unions and lists of types undone."""
    schema = {} if schema is True else schema
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return forms(document, document["components"]["schemas"].get(name, {}) | rest, name)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [form for choice in choices for form in forms(document, rest | choice, where)]
    if isinstance(schema.get("type"), list):
        return [(where, schema | {"type": each}) for each in schema["type"]]
    return [(where, schema)]


def _narrower(old, new, where):
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{where}.{name} is now required"
    tighter = [key for key in _FLOORS if new.get(key, -inf) > old.get(key, -inf)]
    tighter += [key for key in _CEILINGS if new.get(key, inf) < old.get(key, inf)]
    tighter += [key for key in _CONSTRAINTS if key in new and new[key] != old.get(key)]
    yield from (f"{where} has a tighter {key}" for key in tighter)
    if _values(new) and not _values(old):
        yield f"{where} now takes only listed values"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield f"{where} now takes only listed fields"
    if "default" in old and new.get("default") != old["default"]:
        yield f"{where} has another default"


def _less_certain(old, new, where):
    for name in set(old.get("required", ())) - set(new.get("required", ())):
        yield f"{where}.{name} may now be missing"
    if "format" in old and new.get("format") != old["format"]:
        yield f"{where} lost its format"


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _tags(schema):
    return {name: field["const"] for name, field in schema.get("properties", {}).items() if "const" in field}


def _kind(schema):
    return " ".join([schema.get("type", "anything"), *map(str, _tags(schema).values())])
