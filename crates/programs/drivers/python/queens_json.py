"""What a function has returned, as JSON."""

import json
from collections.abc import Iterable


def plain(value: object) -> object:
    """What JSON can say of a NumPy array or number, a collection, an iterator, or any other object."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else repr(value)


def encode(value: object) -> str:
    return json.dumps(value, default=plain, skipkeys=True)
