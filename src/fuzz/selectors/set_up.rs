//! What runs once, before the checkpoint: a harness's initializer, and each `--setup`.

use super::function::HARNESS;
use super::target::Target;
use crate::machine::{Machine, Result};
use crate::{Emulator, Error, dyld, expr};

const HARNESS_INITIALIZER: &str = "LLVMFuzzerInitialize";

pub fn run(
    emulator: &mut Emulator,
    expressions: &[String],
    target: &Target,
) -> std::result::Result<(), Error> {
    if target.methods.contains_key(HARNESS) && target.all_functions.contains(HARNESS_INITIALIZER) {
        emulator.in_pool(initialize_harness)?;
    }
    for text in expressions {
        let expression = expr::parse(text)?;
        emulator.in_pool(move |m| expr::evaluate(m, &expression).map(drop))?;
    }
    Ok(())
}

/// It takes the addresses of `argc` and `argv`, and may keep them.
fn initialize_harness(m: &mut Machine) -> Result<()> {
    let Some(function) = dyld::find_function(m, HARNESS_INITIALIZER)? else {
        return Ok(());
    };
    let variables = dyld::program_vars(m);
    let (count, vector) = (m.alloc(4)?, m.alloc(8)?);
    m.mem.write(count, variables.argc)?;
    m.mem.write(vector, variables.argv)?;
    m.call::<i32>(function, (count, vector)).map(drop)
}

/// What a finding keeps: each expression, or a hole for one that reads a file of the host's.
pub fn recorded(expressions: &[String]) -> Vec<Option<String>> {
    let record = |text: &String| (!expr::reads_a_file(text)).then(|| text.clone());
    expressions.iter().map(record).collect()
}

/// What is given fills the holes. Where there are none, it replaces what is recorded.
pub fn merged(
    recorded: &[Option<String>],
    given: &[String],
) -> std::result::Result<Vec<String>, String> {
    if recorded.iter().flatten().any(|it| expr::reads_a_file(it)) {
        return Err("a recorded set-up may not read a file; give it with --setup".to_owned());
    }
    if !given.is_empty() && !recorded.contains(&None) {
        return Ok(given.to_vec());
    }
    let is_new = |text: &&String| !recorded.iter().flatten().any(|it| it == *text);
    let mut new = given.iter().filter(is_new).cloned();
    let filled = recorded.iter().map(|it| it.clone().or_else(|| new.next()));
    let filled: Option<Vec<_>> = filled.collect();
    let missing =
        "its campaign had a --setup that reads a file, which no finding can carry; give it again";
    Ok(filled.ok_or(missing)?.into_iter().chain(new).collect())
}
