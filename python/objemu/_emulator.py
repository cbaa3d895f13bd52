"""The emulator, as Python sees it."""

import atexit
import json
import os
import warnings
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, overload

from . import _blocks
from ._errors import LoadWarning, UsageError
from ._objemu import Call, Function, Hook, Object, Session
from ._values import Pointer

Path = str | os.PathLike[str]
Callback = Callable[[Call], Any]

_sessions: weakref.WeakSet[Session] = weakref.WeakSet()


@atexit.register
def _close_all() -> None:
    """The interpreter may never free an emulator, which would leave its trace and its HAR log unwritten."""
    for session in list(_sessions):
        if session.is_idle():
            session.close()


def _flags(name: str, value: object) -> Iterator[str]:
    flag = "--" + name.replace("_", "-")
    if value is True:
        yield flag
    elif isinstance(value, Mapping):
        separator = ":" if name == "mount" else "="
        yield from (f"{flag}={key}{separator}{item}" for key, item in value.items())
    elif isinstance(value, list | tuple):
        for item in [",".join(value)] if name == "trace" else value:
            yield from _flags(name, item)
    elif isinstance(value, os.PathLike):
        yield f"{flag}={os.fsdecode(value)}"
    elif isinstance(value, date):
        yield f"{flag}={value.isoformat()}"
    elif value is not None and value is not False:
        yield f"{flag}={value}"


def _name(target: str | int) -> str:
    return hex(target) if isinstance(target, int) else target


class Classes:
    """The guest's classes, as attributes or as items. Iterating gives the names of the images' own."""

    def __init__(self, session: Session) -> None:
        self.__session = session

    def __getitem__(self, name: str) -> Object:
        try:
            return self.__session.class_named(name)
        except UsageError as error:
            if error.message.startswith("no class"):
                raise KeyError(error.message) from None
            raise

    def __getattr__(self, name: str) -> Object:
        if name.startswith("_Classes__") or name.endswith("__"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self.__session.class_names())

    def __dir__(self) -> list[str]:
        return list(self)


class Checkpoint:
    """As a `with` block, it resets the guest at the end."""

    def __init__(self, emulator: "Emulator") -> None:
        self._emulator = emulator
        self._number = emulator._checkpoints

    def __enter__(self) -> "Emulator":
        if self._emulator._checkpoints != self._number:
            raise UsageError("a later checkpoint has replaced this one")
        self._emulator._open_checkpoints += 1
        return self._emulator

    def __exit__(self, *details: object) -> None:
        self._emulator._open_checkpoints -= 1
        self._emulator.reset()


class Emulator:
    """One guest process, made from a Mach-O file, a framework, an app, an .ipa or a source file.

    The keywords are the options of `objemu call`: `runtime=951`, `sanitize=True`, `stub=["+[Kit isLicensed]=YES"]`,
    `env={"LANG": "C"}`. A trace with no `trace_out` or `trace_format` is kept for `events`.

    With `start=False`, +load methods wait for the first call, so that hooks can be set before them.
    With `capture_output=True`, the guest's output is kept for `take_stdout` and `take_stderr`.
    """

    def __init__(
        self,
        image: Path,
        *,
        start: bool = True,
        args: Sequence[str] = (),
        capture_output: bool = False,
        **options: object,
    ) -> None:
        flags = [flag for name, value in options.items() for flag in _flags(name, value)]
        keeps_events = not (options.get("trace_out") or options.get("trace_format"))
        self._session = Session(image, flags, args, capture_output, keeps_events)
        _sessions.add(self._session)
        self._checkpoints = 0
        self._open_checkpoints = 0
        self.classes = Classes(self._session)
        self._warn()
        if start:
            self.start()

    def _warn(self) -> None:
        for warning in self._session.take_warnings():
            warnings.warn(warning, LoadWarning, stacklevel=3)

    def __enter__(self) -> "Emulator":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the guest, and finishes its trace and its HAR log."""
        self._session.close()

    def start(self) -> None:
        """Runs the +load methods and initializers, unless they have run."""
        self._session.start()
        self._warn()

    def run(self) -> int:
        """Runs a program's `main` to its end, and gives its exit status."""
        status = self._session.run()
        self._warn()
        return status

    def eval(self, expression: str, *, raw: bool = False) -> Any:
        """Evaluates an expression as `objemu call` does. With `raw`, no object in the result is copied."""
        return self._session.eval(expression, raw)

    def send(self, receiver: Any, selector: str, *args: Any, raw: bool = False) -> Any:
        """Sends a message whose selector is written as in Objective-C, to anything that converts to an object."""
        return self._session.send(receiver, selector, args, raw)

    def function(self, target: str | int, signature: str = "", *, raw: bool = False) -> Function:
        """A C function, by name or by its address in a disassembler, with a signature such as `int (char *, int)`.

        The system's functions need none.
        """
        self._session.address_of(_name(target))
        return self._session.function(_name(target), signature, raw)

    def block(self, function: Callable[..., Any], signature: str | None = None) -> Object:
        """A block that calls `function`, with a signature such as `void (id, NSUInteger, BOOL *)`."""
        return self._session.block(*_blocks.prepare(function, signature))

    @overload
    def hook(self, target: str | int, callback: Callback, signature: str | None = None) -> Hook: ...

    @overload
    def hook(self, target: str | int, *, signature: str | None = None) -> Callable[[Callback], Hook]: ...

    def hook(
        self, target: str | int, callback: Callback | None = None, signature: str | None = None
    ) -> Hook | Callable[[Callback], Hook]:
        """Calls `callback` when the guest reaches a method, a function, an import or an address.

        What it returns is the result. With None the original runs, unless the callback has called it.
        With no callback, this is a decorator.
        """
        if callback is None:
            return lambda callback: self.hook(target, callback, signature)
        if not callable(callback):
            raise TypeError(f"a hook must be callable, not {type(callback).__name__}")
        return self._session.hook(_name(target), signature, callback)

    def settle(self, seconds: float = 60) -> None:
        """Lets queues, timers and threads run for this long on the guest's clock, which leaps while they wait."""
        self._session.settle(seconds)

    def copy(self, value: Object) -> Any:
        """The present contents of a string, data, number, array or dictionary. Another object is given back."""
        return self._session.copy(value, False)

    def address(self, target: str | int | Object) -> Pointer:
        """Where an object, a method, a symbol or a disassembler's address lies in the running guest."""
        if isinstance(target, Object):
            return Pointer(self._session.address_of_object(target))
        return Pointer(self._session.address_of(_name(target)))

    def object_at(self, address: int, *, raw: bool = False) -> Any:
        """The object at an address, such as one in a register. Zero gives None."""
        return self._session.copy(Pointer(address), raw) if address else None

    def read(self, address: int, size: int) -> bytes:
        """Bytes of the guest's memory."""
        return self._session.read(address, size)

    def read_string(self, address: int) -> str:
        """The C string at an address, as UTF-8."""
        return self._session.read_c_string(address).decode(errors="surrogateescape")

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        """Writes to any memory that is mapped, code and constants too."""
        self._session.write(address, memoryview(data).tobytes())

    def alloc(self, contents: int | bytes | bytearray | str) -> Pointer:
        """Memory on the guest's heap: so many zeros, or these bytes with a zero after them."""
        if isinstance(contents, int):
            return Pointer(self._session.allocate(contents))
        data = contents.encode() if isinstance(contents, str) else contents
        address = self.alloc(len(data) + 1)
        self.write(address, data)
        return address

    def free(self, address: int) -> None:
        """As C's `free`."""
        self._session.free(address)

    def checkpoint(self) -> Checkpoint:
        """Remembers the guest's whole state, hooks included, in place of any earlier checkpoint."""
        if self._open_checkpoints:
            raise UsageError("checkpoints do not nest: this one would replace that of the `with` block")
        self._session.checkpoint()
        self._checkpoints += 1
        return Checkpoint(self)

    def reset(self) -> None:
        """Goes back to the checkpoint. Objects that are younger can no longer be used."""
        if not self._checkpoints:
            raise UsageError("there is no checkpoint to go back to")
        self._session.reset()

    def events(self) -> Iterator[dict[str, Any]]:
        """The events that have not been taken yet, each as a JSONL trace has it. It needs `trace=`."""
        while (line := self._session.next_event()) is not None:
            yield json.loads(line)

    def take_stdout(self) -> bytes:
        """The guest's standard output since the last call, under `capture_output`."""
        return self._session.take_stdout()

    def take_stderr(self) -> bytes:
        """The guest's standard error since the last call, under `capture_output`."""
        return self._session.take_stderr()
