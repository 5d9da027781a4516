"""What an OpenAPI document has lost since a release."""

import re

from tests.compatibility.schemas import Schemas, forms

_METHODS = ("get", "put", "post", "delete", "patch", "head", "options")
# These inherited a game's tokens from the document, but never took them. Their descriptions had it right.
_OF_NO_GAME = ("create_game", "list_games", "import_record")


def breaks(old, new):
    """One sentence for each thing that a program written against `old` would miss in `new`."""
    return sorted(set(_Comparison(old, new).breaks()))


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = old, new
        self._sent, self._read = Schemas(old, new, sent=True), Schemas(old, new, sent=False)

    def breaks(self):
        old, new = self._old["components"], self._new["components"]
        yield from (f"the schema {name} is gone" for name in old["schemas"].keys() - new["schemas"].keys())
        for name, scheme in old["securitySchemes"].items():
            now = new["securitySchemes"].get(name, {})
            if any(now.get(key) != scheme[key] for key in scheme.keys() - {"description"}):
                yield f"the scheme {name} is gone or changed"
        for section, compare in (("paths", self._operation), ("webhooks", self._webhook)):
            today = _operations(self._new, section)
            for route, operation in _operations(self._old, section).items():
                name = operation["operationId"]
                if route not in today:
                    yield f"{name} is gone"
                    continue
                if today[route].get("operationId") != name:
                    yield f"{name} has another id"
                yield from compare(operation, today[route], name)

    def _operation(self, old, new, where):
        for credential in _stated_credentials(self._old, old) - _credentials(self._new, new):
            yield f"{where} no longer takes the credential {credential}"
        yield from self._parameters(_parameters(old), _parameters(new), where)
        before, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not before.get("required"):
            yield f"{where} now requires a body"
        yield from _content(self._sent, before, now, f"{where} body")
        for status, response in old["responses"].items():
            if status in new["responses"]:
                yield from self._response(response, new["responses"][status], f"{where} {status}")
            else:
                yield f"{where} {status} is gone"

    def _parameters(self, olds, news, where):
        for name, new in news.items():
            if new.get("required") and not olds.get(name, {}).get("required"):
                yield f"{where} {name} is now required"
        for name, old in olds.items():
            if name not in news:
                yield f"{where} {name} is gone"
                continue
            schemas = news[name]["schema"], *self._single_values(news[name])
            yield from min((self._sent.breaks(old["schema"], s, f"{where} {name}") for s in schemas), key=len)

    def _single_values(self, parameter):
        """In a query, an array of one is written as its item alone."""
        if parameter["in"] == "query" and parameter.get("style", "form") == "form":
            for _, form in forms(self._new, parameter["schema"], ""):
                if form.get("type") == "array" and form.get("minItems", 0) <= 1:
                    yield form.get("items", {})

    def _response(self, old, new, where):
        yield from (f"{where} lost the code {code}" for code in _codes(old) - _codes(new))
        headers = {name.lower(): header for name, header in new.get("headers", {}).items()}
        for name, header in old.get("headers", {}).items():
            yield from self._header(header, headers.get(name.lower()), f"{where} header {name}")
        yield from _content(self._read, old, new, where)

    def _webhook(self, old, new, where):
        """The service sends this request, so a program reads it as it does an answer."""
        for name, header in _parameters(old).items():
            yield from self._header(header, _parameters(new).get(name), f"{where} {name}")
        yield from _content(self._read, old["requestBody"], new.get("requestBody", {}), f"{where} body")

    def _header(self, old, new, where):
        if new is None:
            yield f"{where} is gone"
            return
        if old.get("required") and not new.get("required"):
            yield f"{where} may now be missing"
        yield from self._read.breaks(old["schema"], new["schema"], where)


def _content(schemas, old, new, where):
    for media_type, content in old.get("content", {}).items():
        if now := new.get("content", {}).get(media_type):
            yield from schemas.breaks(content["schema"], now.get("schema", {}), where)
        else:
            yield f"{where} is no longer {media_type}"


def _operations(document, section):
    items = document.get(section, {}).items()
    return {(method, path): item[method] for path, item in items for method in _METHODS if method in item}


def _parameters(operation):
    return {
        f"{each['in']} {each['name'].lower() if each['in'] == 'header' else each['name']}": each
        for each in operation.get("parameters", ())
    }


def _codes(response):
    is_problem = "application/problem+json" in response.get("content", {})
    return set(re.findall(r"`(\w+)`", response["description"])) if is_problem else set()


def _credentials(document, operation):
    requirements = operation.get("security", document.get("security")) or [{}]
    return {" and ".join(sorted(requirement)) or "none" for requirement in requirements}


def _stated_credentials(document, operation):
    if operation["operationId"] in _OF_NO_GAME and "security" not in operation:
        line = re.search(r"^Credentials: (.+)\.$", operation["description"], re.MULTILINE)
        return set(line[1].replace("`", "").split(", "))
    return _credentials(document, operation)
