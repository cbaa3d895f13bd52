"""These tests use the installed module and command; scripts/test-python installs them."""

import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import objemu

ROOT = Path(__file__).parents[2]


def command(*arguments, **settings):
    return subprocess.run([sys.executable, "-m", "objemu", *arguments], capture_output=True, text=True, **settings)


def build(source, output, *flags):
    built = command("cc", "--dylib", ROOT / source, "-o", output, *flags)
    assert built.returncode == 0, built.stderr
    return output


@pytest.fixture(scope="session")
def vault_path(tmp_path_factory):
    return build("tests/fixtures/vault.m", tmp_path_factory.mktemp("vault") / "Vault.dylib")


@pytest.fixture
def load(vault_path):
    def load(**options):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", objemu.LoadWarning)
            return objemu.Emulator(vault_path, **options)

    return load


@pytest.fixture
def emulator(load):
    with load() as emulator:
        yield emulator


@pytest.fixture
def Vault(emulator):
    return emulator.classes.Vault


@pytest.fixture
def scramble(emulator):
    """The address of a static function, as a disassembler shows it."""
    return emulator.function("scrambleAddress", "void *(void)")() - emulator.address(0)
