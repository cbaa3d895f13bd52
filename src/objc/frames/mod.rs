//! Shows a debugger the runtime's work under the names of objc4's own functions.

mod arguments;
mod functions;

use bytemuck::Pod;

use super::runtime::runtime;
use crate::machine::{Machine, NamedFrame, Result};
use functions::{FUNCTIONS, Function};

pub use arguments::LIBOBJC;
pub use functions::{Step, THROW};

fn functions(m: &Machine) -> impl Iterator<Item = &'static Function> + use<> {
    let release = runtime(m).release;
    let all = FUNCTIONS.iter();
    all.filter(move |(_, releases, ..)| releases.contains(&release))
}

/// The symbols of the chosen release's functions, in the order of their addresses.
pub fn function_names(m: &Machine) -> impl Iterator<Item = &'static str> + use<> {
    functions(m).map(|&(_, _, name, _)| name)
}

/// Runs `body` inside the functions by which the release does `step`. Each [`Step`] says what its
/// `words` are.
#[inline(always)]
pub fn run<T: Pod>(
    m: &mut Machine,
    step: Step,
    words: impl AsRef<[u64]>,
    body: impl FnOnce(&mut Machine) -> Result<T>,
) -> Result<T> {
    run_if(m, step, |_| Some(words), body)
}

/// [`run`] for words that take work to find, or for a step that objc4 does not always take.
#[inline(always)]
pub fn run_if<T: Pod, Words: AsRef<[u64]>>(
    m: &mut Machine,
    step: Step,
    words: impl FnOnce(&Machine) -> Option<Words>,
    body: impl FnOnce(&mut Machine) -> Result<T>,
) -> Result<T> {
    let mut frames = None;
    if m.is_supervised()
        && let Some(words) = words(m)
    {
        frames = Some(open(m, step, words.as_ref())?);
    }
    let result = body(m);
    if let Some(frames) = frames {
        let value = result.as_ref().ok();
        let word = value.map(|&value| bytemuck::try_cast(value).unwrap_or(0u64));
        close(m, frames, word)?;
    }
    result
}

/// For a function of objc4's that calls itself for the superclass first. Does `body` for each of
/// `items`, last to first, for as long as it gives true.
pub fn run_recursively<Item, const N: usize>(
    m: &mut Machine,
    step: Step,
    items: &[Item],
    words: impl Fn(&Item) -> [u64; N],
    mut body: impl FnMut(&mut Machine, &Item) -> Result<bool>,
) -> Result<bool> {
    let (mut opened, mut result) = (Vec::new(), Ok(true));
    if m.is_supervised() {
        result = items.iter().try_fold(true, |_, item| {
            opened.push(open(m, step, &words(item))?);
            Ok(true)
        });
    }
    for (index, item) in items.iter().enumerate().rev() {
        if matches!(result, Ok(true)) {
            result = body(m, item);
        }
        if index < opened.len()
            && let Some(frames) = opened.pop()
        {
            // Those that give anything give their first argument.
            let word = (result.as_ref().ok()).map(|&is_done| words(item)[0] * u64::from(is_done));
            result = close(m, frames, word).and(result);
        }
    }
    result
}

#[cold]
fn open(m: &mut Machine, step: Step, words: &[u64]) -> Result<Vec<NamedFrame>> {
    let (mut frames, mut wanted) = (Vec::new(), Vec::from_iter(functions(m).enumerate()));
    wanted.retain(|(_, function)| function.0 == step);
    // The guest may have called one of them itself.
    let called =
        (wanted.iter()).position(|&(_, &(_, _, name, _))| name != THROW && m.is_directly_in(name));
    for &(index, &(.., list)) in &wanted[called.map_or(0, |position| position + 1)..] {
        match m.open_named_frame(index, &|m| arguments::make(m, list, words)) {
            Ok(frame) => frames.extend(frame),
            Err(stop) => return close(m, frames, None).and(Err(stop)),
        }
    }
    Ok(frames)
}

#[cold]
fn close(m: &mut Machine, frames: Vec<NamedFrame>, result: Option<u64>) -> Result<()> {
    let mut outcome = Ok(());
    for frame in frames.into_iter().rev() {
        let closed = m.close_named_frame(frame, result.filter(|_| outcome.is_ok()));
        outcome = outcome.and(closed);
    }
    outcome
}
