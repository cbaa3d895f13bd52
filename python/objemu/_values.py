"""The values that Python has no type for."""

from dataclasses import dataclass
from enum import Enum
from typing import Any


class Pointer(int):
    """An address in the guest. Unlike a plain int, it is not made an NSNumber where an object is wanted."""

    __slots__ = ()

    def __repr__(self) -> str:
        return hex(self)


@dataclass
class Out:
    """A variable that is passed by address, such as an `NSError **`. The call sets `value`."""

    value: Any = None


class Nil(Enum):
    NIL = 0


NIL = Nil.NIL
"""What a hook returns to give nil, or nothing, without the original running."""
