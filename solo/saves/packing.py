"""The bulky parts of a save, as compressed JSON in base64."""

import re
import zlib
from base64 import b64decode, b64encode
from typing import Any, TypeVar

from msgspec import json

from solo.text import clean

T = TypeVar("T")

# How far back zlib can look for a repeat.
WINDOW = 32_768

_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


def pack(data: bytes, before: bytes = b"") -> str:
    """`before` is text that the reader will already have. Repeats of it cost next to nothing."""
    packer = zlib.compressobj(zdict=before)
    return b64encode(packer.compress(data) + packer.flush()).decode()


def unpack(packed: str, limit: int, before: bytes = b"") -> bytes:
    unpacker = zlib.decompressobj(zdict=before)
    data = unpacker.decompress(b64decode(packed), limit + 1)
    if len(data) > limit or not unpacker.eof:
        raise ValueError("cut short, or too large")
    return data


def read(data: bytes, kind: type[T]) -> T:
    """JSON from a stranger, checked against `kind`, with no control characters left in it."""
    text = data.decode()
    if not text.isprintable() or _ESCAPED_CONTROL.search(text):
        data = json.encode(_cleaned(json.decode(data)))
    return json.decode(data, type=kind)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return clean(value) if isinstance(value, str) else value
