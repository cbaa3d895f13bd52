"""The `objemu` command."""

import signal
import sys

from ._objemu import command


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(command(["objemu", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
