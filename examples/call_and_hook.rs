//! Loads a library, calls its methods and hooks what they call.
//!
//!     objemu cc --dylib guest/examples/shop.m -o libshop.dylib
//!     cargo run --example call_and_hook libshop.dylib

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use objemu::{Emulator, Error, Options, Value};

/// Gives a line for each thing that it sees.
pub fn explore(library: &Path) -> Result<Vec<String>, Error> {
    let mut emulator = Emulator::load(library, Options::default())?;
    let lines = Rc::new(RefCell::new(Vec::new()));

    let shop = emulator.call(&Value::class("Shop"), "new", &[])?;
    let price = emulator.call(&shop, "priceOf:count:", &["tea".into(), 2.into()])?;
    lines.borrow_mut().push(format!("as shipped: {price:?}"));

    // One hook watches, and lets the method run. The other answers in the function's place.
    let seen = lines.clone();
    emulator.hook_method("-[Shop unitPriceOf:]", move |arguments| {
        seen.borrow_mut()
            .push(format!("asked for {:?}", arguments[1]));
        None
    })?;
    emulator.hook_function("taxRate", "d", |_| Some(0.0.into()))?;

    let price = emulator.eval(r#"[[Shop new] priceOf:@"tea" count:2]"#)?;
    lines.borrow_mut().push(format!("tax-free: {price:?}"));
    Ok(lines.take())
}

#[cfg(not(test))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = std::env::args_os()
        .nth(1)
        .ok_or("give the path of libshop.dylib")?;
    println!("{}", explore(library.as_ref())?.join("\n"));
    Ok(())
}
