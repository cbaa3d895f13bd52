"""The prompt of `objemu call`, on a real terminal."""

import fcntl
import os
import pty
import select
import subprocess
import sys
import termios
from contextlib import contextmanager

# The line editor asks for pastes to be marked once it has the terminal.
READY = "\x1b[?2004h"


@contextmanager
def prompt(image, state):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "objemu", "call", image],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", "XDG_STATE_HOME": str(state)},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    ) as child:

        def answer(keys, until=READY):
            os.write(ours, keys.encode())
            shown = b""
            while until.encode() not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
            return shown.decode()

        try:
            answer("")
            yield answer
            os.write(ours, b"\x04")
            assert child.wait(60) == 0
        finally:
            child.kill()
            os.close(ours)
            os.close(theirs)


def test_completion_ctrl_c_and_history(vault_path, tmp_path):
    with prompt(vault_path, tmp_path) as answer:
        assert "<Vault: 0x" in answer("safe = [Vaul\t new]\r")
        assert "uncaught exception Locked" in answer('[Vault raise:@""]\r')
        answer('((int)printf("%d\\n", 6 * 7), [Vault spin])\r', until="42")
        assert "interrupted" in answer("\x03")
        assert "1234\r\n" in answer("[safe add:[safe v_s\t400] t\t\r33]\r")
        answer("[Vault echo:@(5000 + 678)]\r")
    with prompt(vault_path, tmp_path) as answer:
        assert "5678\r\n" in answer("\x1b[A\r")
