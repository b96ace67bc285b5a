"""What a function has returned, as JSON."""

import json
from collections.abc import Iterable


def plain(value: object) -> object:
    """What JSON can say of a value of NumPy or pandas, a collection, an iterator, or any other object."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else repr(value)


def encode(value: object) -> str:
    if isinstance(value, dict):
        # JSON would drop a row that is one of NumPy's numbers.
        value = {str(key): item for key, item in value.items()}
    return json.dumps(value, default=plain, skipkeys=True)
