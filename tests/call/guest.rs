//! The Rust API's functions, blocks, hooks and events. tests/python goes through the same at length.

use std::cell::RefCell;
use std::error::Error as _;
use std::rc::Rc;
use std::time::Duration;

use objemu::{Copying, Emulator, Error, FaultKind, Options, Out, TraceOptions, Value};

use super::vault::{scramble_address, vault};

fn load() -> Emulator {
    Emulator::load(vault(), Options::default()).unwrap()
}

#[test]
fn a_hook_changes_arguments_and_calls_the_original_and_the_guest() {
    let (mut emulator, name) = (load(), format!("sub_{:x}", scramble_address()));
    let mut guest = emulator.guest();
    let hook = guest.hook(&name, Some("int (int)"), |call| {
        let sum = call
            .guest()
            .call_function("add", "int (int, int)", &[3.into(), 4.into()])?;
        assert_eq!(call.register("w0")?, 1);
        call.set_argument(0, &sum)?;
        call.original().map(Some)
    });
    let mut scramble = || {
        guest
            .call_function(&name, "int (int)", &[1.into()])
            .unwrap()
    };
    assert_eq!(scramble(), 22.into());
    hook.unwrap().remove();
    assert_eq!(scramble(), 4.into());
}

#[test]
fn errors_leave_the_guest_usable() {
    let mut emulator = load();
    let fail = emulator.guest().hook("+[Vault draft]", None, |_| {
        Err(Error::from_hook(std::fmt::Error))
    });
    fail.unwrap();
    let own = emulator.eval("[Vault finishDraft]").unwrap_err();
    assert!(own.source().unwrap().is::<std::fmt::Error>());
    let thrown = emulator.eval(r#"[Vault raise:@"why"]"#).unwrap_err();
    assert_eq!(thrown.exception(), Some(("Locked", "why")));
    let fault = emulator.eval("[Vault crashOnWorker]").unwrap_err();
    assert!(
        fault.kind() == FaultKind::BadAccess && fault.backtrace()[0].contains("+[Vault crash]")
    );
    assert_eq!(
        emulator
            .eval("([Vault onQueue:@selector(load)], [Vault loads])")
            .unwrap(),
        2.into()
    );
}

#[test]
fn blocks_variables_memory_and_collections() {
    let (mut emulator, class) = (load(), Value::class("Vault"));
    let (mut guest, calls) = (
        emulator.guest().copying(Copying::Collections),
        Rc::new(RefCell::new(Vec::new())),
    );
    let seen = calls.clone();
    let block = guest.block("void (NSData *)", move |call| {
        seen.borrow_mut().extend(call.arguments()?);
        Ok(None)
    });
    guest.call(&class, "fetch:", &[block.unwrap()]).unwrap();
    guest.settle(Duration::from_secs(2)).unwrap();
    assert_eq!(calls.take(), [b"hi"[..].into(), Value::Nil]);

    let error = Out::new(Value::Nil);
    guest
        .call(&class, "open:error:", &["x".into(), (&error).into()])
        .unwrap();
    assert_eq!(guest.call(&error.get(), "code", &[]).unwrap(), 3.into());

    let list = [Value::Array(vec![Value::Nil, "a".into()])];
    assert_eq!(guest.call(&class, "echo:", &list).unwrap(), list[0]);

    let buffer = guest.allocate(4).unwrap();
    guest.write(buffer, b"ab").unwrap();
    assert_eq!(guest.read_c_string(buffer).unwrap(), b"ab");
    assert_eq!(guest.read(8, 1).unwrap_err().kind(), FaultKind::Usage);
}

#[test]
fn events_are_taken_once() {
    let (mut options, mut trace) = (Options::default(), TraceOptions::default());
    (trace.kinds, trace.keep_events) = ("load".into(), true);
    options.trace = Some(trace);
    let mut emulator = Emulator::load(vault(), options).unwrap();
    emulator.start().unwrap();
    let events: Vec<_> = emulator.events().unwrap().map(Result::unwrap).collect();
    assert!(
        matches!(&events[..], [only] if only.kind() == "load" && only.json().contains("+[Vault load]"))
    );
    assert!(emulator.events().unwrap().next().is_none());
}
