"""Checks documents against docs/schemas."""
import functools
import warnings
from typing import Any

import jsonschema

from .converter import read_json
from .places import ROOT

SCHEMAS = ROOT / "docs/schemas"
# As in the names that EVERY_OUTPUT gives them.
SIDECARS = ["collision", "decals", "entities", "lightmaps", "materials", "pak", "physics", "props",
            "textures", "visibility"]


def closed(schema: Any) -> Any:
    """The schema, but refusing the keys that it does not describe."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    describes_keys = "properties" in schema and "type" in schema
    return {**({"additionalProperties": False} if describes_keys else {}),
            **{key: closed(value) for key, value in schema.items()}}


@functools.cache
def validator(name: str, allow_added_keys: bool) -> jsonschema.Draft202012Validator:
    store = {path.as_uri(): read_json(path) if allow_added_keys else closed(read_json(path))
             for path in SCHEMAS.glob("*.schema.json")}
    uri = (SCHEMAS / f"{name}.schema.json").as_uri()
    with warnings.catch_warnings():
        # Debian 12 lacks the successor of RefResolver.
        warnings.simplefilter("ignore", DeprecationWarning)
        resolver = jsonschema.RefResolver(uri, store[uri], store=store)
        return jsonschema.Draft202012Validator(store[uri], resolver=resolver)


def thinned(value: Any) -> Any:
    """Long arrays cut to a spread of items and one of each kind, as jsonschema is slow."""
    def kind(item: dict[str, Any]) -> tuple:
        return *item, *map(type, item.values()), str(item.get("status")), item.get("reason")

    if isinstance(value, dict):
        return {key: thinned(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if len(value) > 8:
        kinds = {kind(item): item for item in value} if isinstance(value[0], dict) else {}
        value = [*value[::len(value) // 4], *kinds.values()]
    return [thinned(item) for item in value]


def violations(name: str, document: Any, allow_added_keys: bool = False) -> list[str]:
    """Users may meet keys that a schema lacks; our own output of the same version may not have any."""
    errors = validator(name, allow_added_keys).iter_errors(thinned(document))
    causes = (jsonschema.exceptions.best_match([error]) for error in errors)
    return [f"{name}/{'/'.join(map(str, cause.absolute_path))}: {cause.message[:300]}" for cause in causes]
