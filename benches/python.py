"""Times a call and a hook from Python, and the same under Chomper if that is installed."""

import importlib
import importlib.util
import logging
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import objemu

SOURCE = """
#import <Foundation/Foundation.h>
long add(long a, long b) { return a + b; }
long hooked(long a, long b) { return a + b; }
@interface Adder : NSObject
@end
@implementation Adder
- (long)add:(long)a to:(long)b { return a + b; }
- (long)hooked:(long)a to:(long)b { return a + b; }
- (long)wrapped:(long)a to:(long)b { return a + b; }
@end
"""
ROUNDS = 9

Rows = dict[str, tuple[Callable[[], int], int]]


def objemu_rows(library: Path) -> Rows:
    emulator = objemu.Emulator(library)
    adder = emulator.classes.Adder.new()
    add, hooked = (emulator.function(name, "long (long, long)") for name in ["add", "hooked"])
    emulator.hook("hooked", lambda call: 3, "long (long, long)")
    emulator.hook("-[Adder hooked:to:]", lambda call: 3)
    emulator.hook("-[Adder wrapped:to:]", lambda call: call.original())
    return {
        "a method with two integers": (lambda: adder.add_to_(1, 2), 50_000),
        "the same, answered by a hook": (lambda: adder.hooked_to_(1, 2), 50_000),
        "the same, by a hook that calls the original": (lambda: adder.wrapped_to_(1, 2), 50_000),
        "a function with two integers": (lambda: add(1, 2), 50_000),
        "that, answered by a hook": (lambda: hooked(1, 2), 50_000),
    }


def chomper_rows(folder: Path) -> Rows:
    """Chomper's Objective-C needs Apple's files, so it gets the functions alone, as an ELF library."""
    if importlib.util.find_spec("chomper") is None:
        return {}
    source, library = folder / "add.c", folder / "libadd.so"
    source.write_text("\n".join(line for line in SOURCE.splitlines() if line.startswith("long")))
    flags = ["--target=aarch64-linux-gnu", "-shared", "-nostdlib", "-fuse-ld=lld"]
    subprocess.run(["clang-19", *flags, source, "-o", library], check=True)
    chomper = importlib.import_module("chomper")
    logging.disable()
    emulator = chomper.Chomper(arch=chomper.const.ARCH_ARM64, os_type=chomper.const.OS_ANDROID)
    emulator.load_module(str(library))
    add, hooked = (emulator.find_symbol(name).address for name in ["add", "hooked"])
    emulator.add_interceptor(hooked, lambda *_: 3)
    return {
        "Chomper: a function with two integers": (lambda: emulator.call_address(add, 1, 2), 2_000),
        "Chomper: that, answered by a hook": (lambda: emulator.call_address(hooked, 1, 2), 2_000),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        source = Path(name) / "adder.m"
        source.write_text(SOURCE)
        rows = objemu_rows(source) | chomper_rows(Path(name))
    times: dict[str, list[float]] = {row: [] for row in rows}
    for _ in range(ROUNDS):
        for row, (call, count) in rows.items():
            if call() != 3:
                sys.exit(f"{row} gave a wrong result")
            times[row].append(timeit.timeit(call, number=count) / count * 1e6)
    for row, each in times.items():
        print(f"{row:46} {statistics.median(each):7.2f} µs ({min(each):.2f} to {max(each):.2f})")


if __name__ == "__main__":
    main()
