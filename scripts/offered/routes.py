"""The routes of an OpenAPI document, with their parameters and the fields of their requests and answers.

Schemas are followed from each route, so one may be renamed, split or merged while the fields stay.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def routes(document: Json) -> Iterator[str]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"{route}: operation {operation['operationId']}"
            for parameter in operation.get("parameters", []):
                yield from fields(document, parameter["schema"], f"{route} {parameter['in']} {parameter['name']}")
            yield from bodies(document, operation.get("requestBody", {}), f"{route} request")
            for status, response in operation["responses"].items():
                yield from bodies(document, response, f"{route} {status}")


def bodies(document: Json, message: Json, name: str) -> Iterator[str]:
    for media_type, content in message.get("content", {}).items():
        yield f"{name}: {media_type}"
        yield from fields(document, content["schema"], f"{name} body")


def fields(document: Json, schema: Json, name: str, within: tuple[str, ...] = ()) -> Iterator[str]:
    """`within` has the schemas that are being followed, since one may hold itself."""
    reference = schema.get("$ref")
    if reference and reference not in within:
        named = document["components"]["schemas"][reference.rpartition("/")[2]]
        yield from fields(document, named, name, (*within, reference))
    for part in [*schema.get("allOf", []), *schema.get("oneOf", []), *schema.get("anyOf", [])]:
        yield from fields(document, part, name, within)
    types = schema.get("type", [])
    for kind in [types] if isinstance(types, str) else types:
        if kind != "null":
            yield f"{name}: {kind}"
    for value in schema.get("enum", []):
        yield f"{name}: may be {value}"
    if "default" in schema:
        yield f"{name}: default {schema['default']}"
    if "items" in schema:
        yield from fields(document, schema["items"], f"{name}[]", within)
    for field, inner in schema.get("properties", {}).items():
        yield from fields(document, inner, f"{name}.{field}", within)
