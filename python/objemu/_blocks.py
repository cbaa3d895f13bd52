"""Reads a block's signature from a Python function, as no binary says what a block parameter takes."""

import inspect
from collections.abc import Callable
from typing import Any

from ._errors import UsageError
from ._objemu import Call

_UNKNOWN = "auto"
_C_TYPES = {"int": "long", "float": "double", "bool": "BOOL", "Pointer": "void *"}
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def _c_type(annotation: object) -> str:
    name = annotation if isinstance(annotation, str) else getattr(annotation, "__name__", "")
    return _C_TYPES.get(name.removeprefix("objemu."), _UNKNOWN)


def prepare(function: Callable[..., Any], signature: str | None = None) -> tuple[str, Callable[[Call], Any]]:
    """Gives the block's C signature, and the hook that is its body."""
    if signature is not None:
        return signature, lambda call: function(*call.args)
    try:
        declared = inspect.signature(function)
    except ValueError:
        declared = None
    if declared is None or any(it.kind is it.VAR_POSITIONAL for it in declared.parameters.values()):
        raise UsageError(f"the parameters of {function!r} are not known; give them with emulator.block()")
    types = [
        _c_type(parameter.annotation)
        for parameter in declared.parameters.values()
        if parameter.kind in _POSITIONAL and parameter.default is parameter.empty
    ]
    result = "void" if declared.return_annotation in (None, "None") else _c_type(declared.return_annotation)

    def body(call: Call) -> Any:
        # Of no known type, zero is far more often nil than a number.
        pairs = zip(call.args, types, strict=True)
        return function(*(None if kind == _UNKNOWN and type(it) is int and it == 0 else it for it, kind in pairs))

    return f"{result} ({', '.join(types)})", body
