"""The paths and types in a JSON value."""

from collections.abc import Iterator

# What is inside these is data, or a stored format with frozen samples of its own.
OPAQUE = {"certificates", "moves", "left_out", "certificate.proof"}
# Programs compare these with fixed words.
WORDS = {"goal", "status", "verdict", "state", "intended_from", "trick", "hope", "model", "kind"}
TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", dict: "object"}


def shape(subject: str, value: object, path: str = "") -> Iterator[str]:
    """A field that is null has no type."""
    field = path.rpartition(".")[2]
    if path and value is None:
        yield f"{subject} {path}"
    elif path:
        yield f"{subject} {path}: {TYPES[type(value)]}"
    if field in OPAQUE or f"{subject}.{path}" in OPAQUE:
        return
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from shape(subject, inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            yield from shape(subject, inner, f"{path}[]")
    elif isinstance(value, str) and field in WORDS:
        yield f"{subject} {path}: may be {value}"
