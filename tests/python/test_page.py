import doctest
import plistlib
import zipfile

from conftest import ROOT, command

import objemu


def test_the_page_from_an_app_to_a_signature(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.c").write_text("int main(void) { return 0; }")
    for name, flags in [("named", []), ("Signer", ["-Wl,-x"])]:
        built = command("cc", ROOT / "guest/examples/signer.m", "main.c", "-o", name, *flags)
        assert built.returncode == 0, built.stderr
    with zipfile.ZipFile("Signer.ipa", "w") as app:
        app.write("Signer", "Payload/Signer.app/Signer")
        app.writestr("Payload/Signer.app/Info.plist", plistlib.dumps({"CFBundleExecutable": "Signer"}))
    assert b"unmask" not in (tmp_path / "Signer").read_bytes()
    assert "- (void)sign:" in command("inspect", "Signer.ipa").stdout

    unmask = f"sub_{objemu.Emulator('named').address('unmask'):x}"
    results = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, globs={"UNMASK": unmask})
    assert results.failed == 0 and results.attempted > 15
