from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def load(package: str, name: str, shape: type[T]) -> T:
    """Read one of the shipped TOML tables. A bad value is rejected with its path."""
    return msgspec.toml.decode(files(package).joinpath(name).read_bytes(), type=shape)
