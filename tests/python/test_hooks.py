import pytest

import objemu


def test_a_hook_watches_answers_or_changes_arguments(emulator, Vault):
    vault, seen = Vault.new(), []
    with emulator.hook("-[Vault add:to:]", lambda call: seen.append((call.name, call.receiver, call.args))):
        assert vault.add_to_(1, 2) == 3
    assert seen == [("-[Vault add:to:]", vault, [1, 2])]
    with emulator.hook("-[Vault add:to:]", lambda call: call.original(10) + call.original(20, 1)):
        assert vault.add_to_(1, 2) == 33

    @emulator.hook("-[Vault add:to:]")
    def doubled(call):
        call.args[1] *= 2

    assert vault.add_to_(1, 2) == 5
    doubled.remove()
    assert vault.add_to_(1, 2) == 3
    emulator.hook("+[Vault echo:]", lambda call: objemu.NIL)
    assert Vault.echo_(1) is None


def test_a_hook_can_precede_load(load):
    emulator = load(start=False)
    emulator.hook("+[Vault load]", lambda call: objemu.NIL)
    assert emulator.classes.Vault.loads() == 0


def test_the_original_runs_once_and_as_it_was_called(emulator, Vault):
    def watch(call):
        call.original()

    for target in ["+[Vault load]", "+[Vault widen:]", "+[Vault format:]", "-[Vault init]", "-[Vault dealloc]"]:
        emulator.hook(target, watch)
    for target in ["scale", "tenth", "count"]:
        emulator.hook(target, watch)
    emulator.hook("+[Vault draft]", lambda call: call.original())
    emulator.hook("+[Vault new]", lambda call: call.original())
    Vault.load()
    assert (Vault.loads(), Vault.widen_((1, 2)), Vault.formatted(), Vault.finishDraft()) == (2, (1, 4), "7 cats", "ab")
    assert emulator.function("scale", "double (double, float)")(3, 0.5) == 1.5
    assert emulator.function("tenth", "q" * 11)(*range(1, 11)) == 101
    assert emulator.function("count", "{?=qqq}q")(4) == (4, 5, 6)
    vault = Vault.new()
    assert Vault.live() == 1
    del vault
    assert Vault.live() == 0


def test_functions_imports_and_addresses(emulator, Vault, scramble):
    emulator.hook("strlen", lambda call: len(call.args[0]) * 100)
    emulator.hook("MissingFunction", lambda call: call.args[0] + 1)
    emulator.hook(scramble, lambda call: -call.original(call.args[0] + 1), "int (int)")
    assert (Vault.lengthOf_("abc"), Vault.missing(), Vault.new().v_scramble_(1)) == (300, 5, -7)
    for target in ["strlne", "-[Vault ad:to:]", "-[Valt add:to:]", 3, 2**70, -4]:
        with pytest.raises(objemu.UsageError):
            emulator.hook(target, print)
    assert Vault.echo_(1) == 1


def test_every_instruction_can_be_hooked(emulator, Vault):
    winding, start, reached = emulator.function("winding", "long (long)"), emulator.address("winding"), []
    expected = [winding(n) for n in (2, 7)]
    assert expected == [116, 1221]

    def watch(call):
        reached.append((call.registers.pc - start) // 4)
        Vault.format_("%f", 1.0)

    for index in range(16):
        emulator.hook(start + 4 * index, watch)
    assert [winding(n) for n in (2, 7)] == expected
    assert reached[:16] == [0, 1, 2, 3, 4, 5, 7, 9, 14, 15, 10, 14, 15, 11, 12, 13]


def test_registers_and_memory(emulator, Vault):
    start = emulator.address("winding")

    def change(call):
        assert (call.registers.x16, call.registers["W0"]) == (100, 2)
        call.registers.x16 = -1
        call.registers.pc = start + 4 * 11

    emulator.hook(start + 4 * 2, change)
    assert emulator.function("winding", "long (long)")(2) == 1

    @emulator.hook("scale")
    def _(call):
        call.registers.d0 += call.registers.s1

    assert emulator.function("scale", "double (double, float)")(3, 0.5) == 1.75

    @emulator.hook("strlen")
    def _(call):
        assert "+[Vault lengthOf:]" in call.backtrace[1]
        emulator.write(call.raw_args[0] + 1, b"\0")

    assert Vault.lengthOf_("abc") == 1


def test_an_exception_in_a_hook_comes_out_as_itself(emulator, Vault):
    mistake = KeyError("mine")

    def fail(call):
        raise mistake

    emulator.hook("+[Vault echo:]", lambda call: Vault.draft())
    with emulator.hook("+[Vault draft]", fail):
        for call in [Vault.finishDraft, lambda: Vault.echo_(1), lambda: Vault.onWorker_("draft")]:
            with pytest.raises(KeyError) as raised:
                call()
            assert raised.value is mistake
    assert Vault.finishDraft() == "ab"


def test_the_originals_exception_goes_on_in_the_guest(emulator, Vault):
    with emulator.hook("+[Vault raise:]", lambda call: call.original()):
        assert Vault.rescue() == "rescued"
        with pytest.raises(objemu.GuestException, match="inside"):
            Vault.raiseInside()
        assert Vault.cleanups() == 1

    @emulator.hook("+[Vault raise:]")
    def _(call):
        with pytest.raises(objemu.GuestException):
            call.original()
        with pytest.raises(objemu.GuestFault):
            Vault.crash()

    assert Vault.rescue() is None


def test_misuse_in_a_hook(emulator, Vault):
    kept = []
    for hook, error in [
        (lambda call: "text", objemu.GuestFault),
        (lambda call: object(), TypeError),
        (lambda: 1, TypeError),
        (lambda call: call.original(1, 2, 3), objemu.UsageError),
        (lambda call: call.registers.x31, objemu.UsageError),
        (lambda call: setattr(call.registers, "pc", 8), objemu.GuestFault),
        (lambda call: setattr(call.registers, "sp", 8), objemu.GuestFault),
        (lambda call: emulator.close(), objemu.UsageError),
        (lambda call: emulator.checkpoint(), objemu.UsageError),
        (lambda call: call.receiver.add_to_(1, 2), RecursionError),
        (lambda call: kept.append(call) or kept[0].receiver.add_to_(1, 2), objemu.UsageError),
    ]:
        with emulator.hook("-[Vault add:to:]", hook), pytest.raises(error):
            Vault.new().add_to_(1, 2)
    with pytest.raises(objemu.UsageError, match="until that returns"):
        kept[0].original()
    assert Vault.new().add_to_(1, 2) == 3


def test_an_exit_cannot_be_held_back(emulator, Vault):
    @emulator.hook("+[Vault echo:]")
    def _(call):
        with pytest.raises(objemu.GuestFault):
            Vault.leave()
        return 1

    with pytest.raises(objemu.GuestFault, match="exited with status 3"):
        Vault.echo_(1)


def test_hooks_on_several_guest_threads_end_in_any_order(emulator, Vault):
    threads = set()
    emulator.hook("+[Vault meet:]", lambda call: threads.add(call.thread) or call.original() * 10 + Vault.echo_(1))
    assert Vault.meetOnThreeThreads() == 73 and len(threads) == 3


def test_a_fault_on_another_thread_ends_an_open_hook(emulator, Vault):
    emulator.hook("+[Vault crashOnWorker]", lambda call: call.original())
    with pytest.raises(objemu.GuestFault, match="write to 0x8"):
        Vault.crashOnWorker()
    assert Vault.echo_(1) == 1


def test_a_hook_may_use_another_emulator(load, emulator, Vault):
    other = load().classes.Vault.new()
    emulator.hook("-[Vault add:to:]", lambda call: other.add_to_(*call.args) * 2)
    assert Vault.new().add_to_(1, 2) == 6


def test_a_callable_is_a_block(emulator, Vault):
    calls = []
    Vault.fetch_(lambda body, error: calls.append((body, error and error.domain())))
    assert calls == []
    emulator.settle()
    assert calls == [(b"hi", None), (None, "Late")]
    assert Vault.apply_(lambda number, flag: number + flag) == 22

    def scale(value: float) -> float:
        return value * 3

    def visit(item, index: int):
        calls.append((item, index))

    assert Vault.halve_(scale) == Vault.halve_(emulator.block(lambda it: it * 3, "double (double)")) == 4.5
    emulator.send(["a"], "enumerateObjectsUsingBlock:", visit)
    assert calls[-1] == ("a", 0)
    assert emulator.send([2, 3, 1], "sortedArrayUsingComparator:", lambda a, b: b - a) == [3, 2, 1]
    with pytest.raises(ZeroDivisionError):
        Vault.apply_(lambda: 1 / 0)
    with pytest.raises(objemu.UsageError, match="emulator.block"):
        Vault.apply_(print)


def test_a_block_lives_as_long_as_the_guest_holds_it(emulator, Vault):
    class Reply:
        freed = False

        def __call__(self, body, error):
            pass

        def __del__(self):
            Reply.freed = True

    Vault.fetch_(Reply())
    assert not Reply.freed
    emulator.settle()
    assert Reply.freed


def test_the_guests_block_is_callable(emulator, Vault):
    emulator.hook("+[Vault answer:]", lambda call: call.args[0]("fake", 1) or objemu.NIL)
    assert Vault.ask() == "fake1"
    with pytest.raises(objemu.UsageError, match="not a block"):
        Vault.new()()
