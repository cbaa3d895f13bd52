//! Fuzzes the parser that `OBJEMU_PARSER` names. Its seeds are written to `OBJEMU_CORPUS` first.

#![no_main]

use std::cell::RefCell;
use std::path::PathBuf;

use objemu::Parser;

thread_local! {
    static PARSER: RefCell<Parser> = {
        let name = std::env::var("OBJEMU_PARSER").expect("OBJEMU_PARSER names a parser");
        RefCell::new(Parser::named(&name))
    };
}

fn write_seeds(parser: &Parser) {
    if let Some(corpus) = std::env::var_os("OBJEMU_CORPUS").map(PathBuf::from) {
        for (number, seed) in parser.seeds.iter().enumerate() {
            std::fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(init: PARSER.with_borrow(write_seeds), |input: &[u8]| {
    PARSER.with_borrow_mut(|parser| (parser.check)(input));
});
