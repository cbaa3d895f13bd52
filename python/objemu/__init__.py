"""Runs real arm64 Objective-C binaries with no Mac, device or Apple file.

import objemu

emulator = objemu.Emulator("Shop.dylib")
emulator.classes.Shop.new().priceOf_count_("tea", 3)
"""

from ._emulator import Checkpoint, Classes, Emulator
from ._errors import (
    Error,
    GuestError,
    GuestException,
    GuestFault,
    LoadError,
    LoadWarning,
    Unimplemented,
    UsageError,
)
from ._objemu import Call, Function, Hook, Method, Object, Registers, __version__
from ._values import NIL, Out, Pointer

__all__ = [
    "NIL",
    "Call",
    "Checkpoint",
    "Classes",
    "Emulator",
    "Error",
    "Function",
    "GuestError",
    "GuestException",
    "GuestFault",
    "Hook",
    "LoadError",
    "LoadWarning",
    "Method",
    "Object",
    "Out",
    "Pointer",
    "Registers",
    "Unimplemented",
    "UsageError",
    "__version__",
]
