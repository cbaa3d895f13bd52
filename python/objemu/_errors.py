"""What goes wrong, by whose doing it is."""

from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """Anything that objemu raises. As a string, it is the whole report."""

    kind: str = "error"
    """The cause in a few words, such as `bad access` or `timeout`."""
    message: str
    """What happened, in one line."""
    backtrace: Sequence[str] = ()
    """A line for each of the guest's frames, innermost first."""

    def __init__(self, report: str) -> None:
        super().__init__(report)
        self.message = report

    def __reduce__(self) -> tuple[Any, ...]:
        # The native error cannot go to another process.
        return type(self), self.args, {name: value for name, value in vars(self).items() if name != "_origin"}


class UsageError(Error):
    """The caller's mistake, such as an argument of the wrong type."""


class LoadError(Error):
    """The image could not be loaded, or the guest has ended."""


class Unimplemented(Error):
    """The guest needs something that objemu lacks."""


class GuestError(Error):
    """The guest did not come back from a call."""


class GuestFault(GuestError):
    """It crashed, aborted, exited, deadlocked or passed a limit."""


class GuestException(GuestError):
    """It threw an Objective-C or C++ exception."""

    name: str = ""
    reason: str = ""


class LoadWarning(UserWarning):
    """An image needs a library or an import that is missing. Only using that is an error."""


_CLASSES: dict[str, type[Error]] = {
    "error": UsageError,
    "cannot load": LoadError,
    "unimplemented": Unimplemented,
    "internal error": Error,
    "host limit": Error,
    "interrupted": Error,
}


def make_error(kind: str, message: str, report: str, backtrace: list[str], thrown: tuple[str, str] | None) -> Error:
    error: Error
    if thrown is None:
        error = _CLASSES.get(kind, GuestFault)(report.removeprefix("error: "))
    else:
        error = GuestException(report)
        error.name, error.reason = thrown
    error.kind, error.message, error.backtrace = kind, message, backtrace
    return error
