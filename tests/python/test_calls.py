import gc
import json
import pickle
import weakref

import pytest
from conftest import ROOT, command

import objemu


def test_the_shop():
    emulator = objemu.Emulator(ROOT / "guest/examples/shop.m")
    shop = emulator.classes.Shop.new()
    assert shop.priceOf_count_("tea", 3) == 1125
    assert emulator.eval('[[Shop new] priceOf:@"tea" count:3]') == 1125
    emulator.hook("-[Shop unitPriceOf:]", lambda call: call.original() * 2)
    assert shop.priceOf_count_("tea", 3) == 2250


@pytest.mark.parametrize(
    "value",
    ["", "é\0🍵", b"", b"\0\xff", 0, -(2**63), 2**64 - 1, 2.5, True, None, [], [1, [None, "a"]], {"a": {1: b"x"}}],
)
def test_values_go_and_come_back(Vault, value):
    echoed = Vault.echo_(value)
    assert (echoed, type(echoed)) == (value, type(value))


def test_the_encoding_decides_what_a_value_becomes(Vault):
    assert Vault.widen_((1, 2)) == Vault.widen_([1, 2]) == (1, 4)
    assert Vault.echo_((1, 2)) == [1, 2]
    assert Vault.echo_(bytearray(b"ab")) == Vault.echo_(memoryview(b"ab")) == b"ab"
    assert Vault.lengthOf_("é") == Vault.lengthOf_(b"ab") == 2
    assert Vault.format_("%ld %@", 7, "cats") == "7 cats"
    assert Vault.respondsToSelector_("echo:") is True


def test_values_that_cannot_be_converted(Vault):
    loop = []
    loop.append(loop)
    shared = []
    for _ in range(64):
        shared = [shared, shared]
    for value, error in [
        (object(), TypeError),
        (loop, ValueError),
        (shared, ValueError),
        ("\ud800", UnicodeError),
        (2**200, OverflowError),
        (2**64, objemu.UsageError),
        ([objemu.Pointer(8)], objemu.UsageError),
    ]:
        with pytest.raises(error):
            Vault.echo_(value)
    with pytest.raises(objemu.UsageError, match="argument 1 of add:to:"):
        Vault.new().add_to_("1", 2)
    with pytest.raises(objemu.UsageError, match="takes 2 arguments, not 1"):
        Vault.new().add_to_(1)


def test_objects_are_handles(emulator, Vault):
    vault = Vault.alloc().init()
    assert Vault.echo_(vault) == vault and Vault.echo_({Vault: [vault]}) == {Vault: [vault]}
    assert vault.class__() == Vault != vault
    assert str(vault) == f"<Vault: {emulator.address(vault):#x}>"
    assert emulator.object_at(emulator.address(vault)) == vault
    assert emulator.object_at(emulator.address(Vault)) == Vault
    assert "add_to_" in dir(vault) and list(emulator.classes) == ["Vault"]
    assert vault.v_scramble_(2) == 7
    assert Vault.live() == 1
    del vault
    assert Vault.live() == 0


def test_what_is_made_to_be_changed_is_not_copied(emulator, Vault):
    data = emulator.classes.NSMutableData.data()
    data.appendData_(b"ab")
    items = emulator.classes.NSMutableArray.alloc().init()
    items.addObject_(data)
    assert emulator.copy(items) == [b"ab"]
    items.addObject_(items)
    assert emulator.copy(items) == [b"ab", items]
    items.removeLastObject()
    draft = Vault.draft(raw=True)
    draft.appendString_("z")
    assert str(draft) == "az" and emulator.send("az", "uppercaseString") == "AZ"


def test_unknown_names_come_with_the_near_ones(emulator, Vault):
    with pytest.raises(AttributeError, match="did you mean Vault"):
        emulator.classes.Valt.new()
    with pytest.raises(AttributeError, match="did you mean echo:"):
        Vault.echoo_(1)
    with pytest.raises(objemu.UsageError, match="did you mean .*scale"):
        emulator.function("scal", "void (void)")
    with pytest.raises(objemu.Unimplemented, match="MissingFunction"):
        Vault.missing()


def test_functions_by_name_and_by_address(emulator, scramble):
    for target in ["scramble", scramble, f"sub_{scramble:X}", f"FUN_{scramble:08x}", f"Vault!{scramble:#x}"]:
        assert emulator.function(target, "int (int)")(-2) == -5
    assert emulator.function(emulator.address("add"), "__int64 __fastcall sub_1(int a1, int a2)")(1, 2) == 3
    assert emulator.function("scale", "double scale(double value, float factor);")(3, 0.5) == 1.5
    assert emulator.function("tenth", f"long ({', '.join(['long'] * 10)})")(*range(1, 11)) == 101
    assert emulator.function("count", "{?=qqq}q")(4) == (4, 5, 6)
    buffer = bytearray(8)
    assert emulator.function("snprintf")(buffer, 8, "%s%d", "a", 1) == 2
    assert buffer == b"a1" + bytes(6)
    with pytest.raises(objemu.UsageError, match="is inside scramble"):
        emulator.function(f"sub_{scramble + 4:x}", "int (int)")(1)
    with pytest.raises(objemu.UsageError, match="is outside Vault.dylib"):
        emulator.function(0x7000000, "int (int)")
    with pytest.raises(objemu.UsageError, match="takes 2 arguments, not 3"):
        emulator.function("add", "int (int, int)")(1, 2, 3)
    with pytest.raises(objemu.UsageError, match="Thing"):
        emulator.function("add", "int (Thing)")(1)


def test_an_out_parameter(Vault):
    error = objemu.Out()
    assert Vault.open_error_("sesame", error) is True and error.value is None
    assert Vault.open_error_("x", error) is False
    assert (error.value.domain(), error.value.code()) == ("Vault", 3)


def test_memory(emulator):
    buffer = emulator.alloc(4)
    emulator.function("fill", "void (char *, size_t)")(buffer + 1, 2)
    assert emulator.read(buffer, 4) == b"\0xx\0"
    emulator.write(buffer, b"a")
    assert emulator.read_string(buffer) == "axx" and emulator.read_string(emulator.alloc("é")) == "é"
    emulator.free(buffer)
    add = emulator.function("add", "int (int, int)")
    assert add(1, 2) == 3
    emulator.write(emulator.address("add"), bytes.fromhex("e0008052 c0035fd6"))  # mov w0, #7; ret
    assert add(1, 2) == 7
    for misuse in [
        lambda: emulator.read(0, 1),
        lambda: emulator.read(buffer, 2**63),
        lambda: emulator.write(2**64 - 1, b"ab"),
        lambda: emulator.alloc(2**60),
        lambda: emulator.free(buffer),
        lambda: emulator.object_at(buffer),
    ]:
        with pytest.raises(objemu.Error):
            misuse()
    assert add(1, 2) == 7


def test_a_checkpoint_is_a_with_block(emulator, Vault):
    vault = Vault.new()
    with pytest.raises(objemu.UsageError, match="no checkpoint"):
        emulator.reset()
    with pytest.raises(objemu.GuestFault, match="exited with status 3"), emulator.checkpoint():
        vault.setContents_("gold")
        lost = Vault.new()
        emulator.hook("-[Vault add:to:]", lambda call: 0)
        with pytest.raises(objemu.UsageError, match="do not nest"):
            emulator.checkpoint()
        Vault.leave()
    assert (vault.contents(), vault.add_to_(1, 2), Vault.live()) == (None, 3, 1)
    with pytest.raises(objemu.UsageError, match="lost in a reset"):
        lost.contents()


def test_events(load):
    emulator = load(trace=["send", "args"], only="*[Vault *]")
    vault = emulator.classes.Vault.new()
    list(emulator.events())
    vault.add_to_(1, 2)
    sends = [(it["selector"], it["args"]) for it in emulator.events() if it["event"] == "send"]
    assert sends == [("add:to:", ["1", "2"])] and not list(emulator.events())
    with pytest.raises(objemu.UsageError, match="no trace"):
        next(load().events())


def test_options_are_the_command_lines(load, tmp_path):
    (tmp_path / "note").write_text("mounted")
    har, trace = tmp_path / "out.har", tmp_path / "trace.txt"
    with load(
        runtime=818,
        env={"A": "b=c"},
        mount={tmp_path / "note": "/note"},
        stub=["+[Vault live]=5", "MissingFunction=args[0] + 1"],
        capture_output=True,
        har_out=har,
        trace_out=trace,
    ) as emulator:
        assert emulator.eval('(char *)getenv("A")') == "b=c"
        assert emulator.classes.NSData.dataWithContentsOfFile_("/note") == b"mounted"
        assert (emulator.classes.Vault.live(), emulator.classes.Vault.missing()) == (5, 5)
        emulator.eval('(int)puts("out")')
        assert emulator.take_stdout() == b"out\n"
    assert json.loads(har.read_text())["log"]["entries"] == [] and "+[Vault live]" in trace.read_text()
    with pytest.raises(objemu.UsageError, match="closed"):
        emulator.eval("1")
    with pytest.raises(objemu.UsageError, match="--sanitize"):
        load(sanitise=True)
    with pytest.raises(objemu.LoadError, match="absent"):
        objemu.Emulator(tmp_path / "absent")


def test_missing_imports_are_a_warning(vault_path):
    with pytest.warns(objemu.LoadWarning, match="MissingFunction"):
        objemu.Emulator(vault_path)


def test_exceptions_and_faults_leave_it_usable(emulator, Vault):
    with pytest.raises(objemu.GuestException) as thrown:
        Vault.raise_("why")
    assert (thrown.value.name, thrown.value.reason) == ("Locked", "why")
    assert any("+[Vault raise:]" in line for line in thrown.value.backtrace)
    assert pickle.loads(pickle.dumps(thrown.value)).reason == "why"
    with pytest.raises(objemu.GuestException):
        Vault.raiseInside()
    assert Vault.cleanups() == 1
    for _ in range(2):
        with pytest.raises(objemu.GuestFault, match=r"(?s)write to 0x8.*\+\[Vault crash\]") as fault:
            Vault.crash()
    assert fault.value.kind == "bad access" and Vault.echo_(1) == 1


@pytest.mark.parametrize("route", ["onQueue:", "onWorker:"])
@pytest.mark.parametrize("failure", ["crash", "raiseInside"])
def test_a_queue_and_other_threads_outlive_a_failure(load, route, failure):
    emulator = load(capture_output=True)
    Vault = emulator.classes.Vault
    Vault.startThread()
    for _ in range(2):
        with pytest.raises(objemu.GuestError, match=failure):
            emulator.send(Vault, route, failure)
    emulator.send(Vault, route, "load")
    assert Vault.loads() == 2
    before = Vault.cleanups()
    emulator.settle(10.5)
    assert Vault.cleanups() == before + 10


def test_a_failure_frees_what_libdispatch_holds(load):
    emulator = load()
    Vault = emulator.classes.Vault
    for _ in range(2):
        for failing in [Vault.crashAheadOfSync, Vault.crashOnce]:
            with pytest.raises(objemu.GuestFault, match="write to 0x8"):
                failing()
        with pytest.raises(objemu.GuestFault, match="deadlock"):
            Vault.waitForEver()
    Vault.onQueue_("load")
    assert Vault.loads() == 2


def test_limits_end_only_the_call(load):
    for options, kind in [({"budget": 100_000}, "budget exhausted"), ({"timeout": 2}, "timeout")]:
        Vault = load(**options).classes.Vault
        with pytest.raises(objemu.GuestFault) as fault:
            Vault.spin()
        assert fault.value.kind == kind and Vault.echo_(1) == 1


def test_objects_keep_to_their_emulator_and_keep_it_alive(load):
    vault = load().classes.Vault.new()
    gc.collect()
    assert vault.add_to_(1, 2) == 3
    with pytest.raises(objemu.UsageError, match="another emulator's"):
        load().classes.Vault.echo_(vault)


def test_an_emulator_that_only_its_hooks_refer_to_is_freed(load):
    def make():
        emulator = load()
        vault = emulator.classes.Vault.new()
        emulator.hook("-[Vault add:to:]", lambda call: vault.contents() or emulator.eval("1"))
        return weakref.ref(emulator._session)

    session = make()
    gc.collect()
    assert session() is None


def test_the_command(vault_path):
    called = command("call", vault_path, "[Vault echo:@1]", "[Vault crash]")
    assert (called.returncode, called.stdout) == (139, "1\n")
    assert command("--version").stdout == f"objemu {objemu.__version__}\n"
