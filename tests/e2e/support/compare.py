"""Compares JSON value for value."""
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np


def same_scalar(expected: Any, actual: Any) -> bool:
    """A float may be spelt in any way that reads back as the same 32 bits; an integer may not."""
    if type(expected) is float and type(actual) in (float, int):
        return expected == actual or np.float32(expected) == np.float32(actual)
    return type(expected) is type(actual) and expected == actual


def differences(expected: Any, actual: Any, added: Collection[str] = (), path: str = "") -> Iterator[str]:
    """Says where two documents differ. Keys named in `added` may appear in `actual` alone."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        if expected.keys() != actual.keys():
            yield from (f"{path}/{key}: missing" for key in expected if key not in actual)
            yield from (f"{path}/{key}: not expected" for key in actual
                        if key not in expected and key not in added)
        pairs = ((key, value, actual[key]) for key, value in expected.items() if key in actual)
    elif isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            yield f"{path}: {len(actual)} items, expected {len(expected)}"
            return
        pairs = zip(range(len(expected)), expected, actual)
    else:
        yield f"{path}: {actual!r:.100}, expected {expected!r:.100}"
        return
    for key, wanted, found in pairs:
        if isinstance(wanted, (dict, list)) or not same_scalar(wanted, found):
            yield from differences(wanted, found, added, f"{path}/{key}")


def without(record: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in keys}
