import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import objemu


def test_one_emulator_answers_while_another_is_busy(load):
    emulator, entered, finished = load(timeout=3), threading.Event(), threading.Event()
    emulator.hook("+[Vault spin]", lambda call: entered.set())

    def spin():
        with pytest.raises(objemu.GuestFault, match="timeout"):
            emulator.classes.Vault.spin()
        finished.set()

    other = load().classes.Vault.new()
    with ThreadPoolExecutor(1) as pool:
        spun = pool.submit(spin)
        entered.wait()
        assert [other.add_to_(n, 1) for n in range(3)] == [1, 2, 3] and not finished.is_set()
        spun.result()


def test_threads_take_turns_with_one_emulator(emulator, Vault):
    vault = Vault.new()
    emulator.hook("-[Vault add:to:]", lambda call: call.original() * 2)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: vault.add_to_(n, 1), range(400))) == list(range(2, 802, 2))


def test_a_guest_with_threads_stays_where_it_is(Vault):
    Vault.startThread()
    with ThreadPoolExecutor(1) as pool, pytest.raises(objemu.UsageError, match="stays with"):
        pool.submit(lambda: Vault.echo_(1)).result()
    assert Vault.echo_(1) == 1


SPIN = """
import signal, sys, objemu
emulator = objemu.Emulator(sys.argv[1])
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    emulator.eval(sys.argv[2])
except KeyboardInterrupt:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    print(emulator.eval("[Vault echo:@7]"))
"""


@pytest.mark.parametrize("endless", ["[Vault spin]", "[Vault onWorker:@selector(spin)]", "[Vault meet:1]"])
def test_ctrl_c(vault_path, endless):
    expression = f'((int)write(1, "\\n", 1), (int)fflush(NULL), (int)read(0, (void *)malloc(1), 1), {endless})'
    arguments = [sys.executable, "-c", SPIN, vault_path, expression]
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as child:
        child.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(0.3)
        child.send_signal(signal.SIGINT)
        try:
            assert child.communicate(timeout=60) == ("7\n", None)
        finally:
            child.kill()


EXIT = """
import sys, objemu
emulator = objemu.Emulator(sys.argv[1])
emulator.hook("sleep", lambda call: call.original())
emulator.classes.Vault.startThread()
emulator.settle(2.5)
"""


def test_python_exits_while_a_hook_is_open_on_another_thread(vault_path):
    assert subprocess.run([sys.executable, "-c", EXIT, vault_path], timeout=60).returncode == 0
