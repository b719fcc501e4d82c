"""JSON for the browser."""

from typing import Any

import orjson


def to_json(data: Any) -> str:
    """Takes numpy arrays too. NaN and infinity become null."""
    return orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY).decode()
