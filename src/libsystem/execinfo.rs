//! `<execinfo.h>`.

use super::descriptors;
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::trace::{Stream, printable};

pub fn exports(e: &mut Exports) {
    e.function(
        "backtrace",
        |m: &mut Machine, buffer: u64, capacity: i32| {
            let addresses = return_addresses(m, capacity.max(0) as usize);
            m.mem
                .write_bytes(buffer, bytemuck::cast_slice(&addresses))?;
            Ok(addresses.len() as i32)
        },
    );
    e.function("backtrace_symbols", backtrace_symbols);
    e.function("backtrace_symbols_fd", backtrace_symbols_fd);
}

/// From the caller of the running host function outward.
pub fn return_addresses(m: &Machine, limit: usize) -> Vec<u64> {
    let backtrace = m.backtrace();
    backtrace
        .link
        .into_iter()
        .chain(backtrace.callers)
        .take(limit)
        .collect()
}

/// The image, name and start of the function that a return address lies in.
fn locate(m: &Machine, address: u64) -> (String, String, u64) {
    let system = m.stub_name(address).map(|name| (name, address));
    if let Some((name, start)) = system.or_else(|| m.assembled_function(address)) {
        let library = dyld::system_exports(m)
            .library_of(name)
            .and_then(|path| path.rsplit('/').next());
        return (
            library.unwrap_or("objemu").to_owned(),
            name.to_owned(),
            start,
        );
    }
    // A call that does not return may be a function's last instruction.
    let call = address.wrapping_sub(1);
    match (dyld::image_containing(m, call), dyld::symbolicate(m, call)) {
        (Some(image), Some(place)) => match place.name {
            Some(name) => (image.name().to_owned(), name, place.start),
            None => (image.name().to_owned(), image.name().to_owned(), image.base),
        },
        _ => ("???".to_owned(), "0x0".to_owned(), 0),
    }
}

/// The lines of `backtrace_symbols`.
pub fn symbol_lines(m: &Machine, addresses: &[u64]) -> Vec<String> {
    let line = |(number, &address): (usize, &u64)| {
        let (image, name, start) = locate(m, address);
        let line = format!(
            "{number:<4}{image:<35} {address:#018x} {name} + {}",
            address - start
        );
        printable(&line).into_owned()
    };
    addresses.iter().enumerate().map(line).collect()
}

/// Writes the current stack to standard error.
pub fn print_stack(m: &mut Machine, limit: usize) -> Result<()> {
    let lines = symbol_lines(m, &return_addresses(m, limit));
    m.write_output(Stream::Stderr, (lines.join("\n") + "\n").as_bytes())
}

fn lines_for_guest(m: &mut Machine, addresses: Ptr<u64>, count: i32) -> Result<Vec<String>> {
    const MAX_ADDRESSES: i32 = 1 << 20;
    if count > MAX_ADDRESSES {
        return Err(Stop::unimplemented(format!(
            "a backtrace of more than {MAX_ADDRESSES} frames"
        )));
    }
    Ok(symbol_lines(
        m,
        &m.mem.read_array(addresses.0, count.max(0) as u64)?,
    ))
}

/// One block holds the pointers and then the text.
fn backtrace_symbols(m: &mut Machine, addresses: Ptr<u64>, count: i32) -> Result<u64> {
    let lines = lines_for_guest(m, addresses, count)?;
    let table = Ptr::<u64>::new(m.alloc(lines.iter().map(|line| line.len() as u64 + 9).sum())?);
    let mut next = table.at(lines.len() as u64).0;
    for (index, line) in (0..).zip(&lines) {
        table.at(index).write(m, next)?;
        m.mem.write_c_str(next, line.as_bytes())?;
        next += line.len() as u64 + 1;
    }
    Ok(table.0)
}

fn backtrace_symbols_fd(
    m: &mut Machine,
    addresses: Ptr<u64>,
    count: i32,
    descriptor: i32,
) -> Result<()> {
    let text: String = lines_for_guest(m, addresses, count)?
        .into_iter()
        .map(|line| line + "\n")
        .collect();
    super::errno::with_errno(m, |m| {
        descriptors::write(m, descriptor, text.as_bytes()).map(|_| 0i32)
    })
    .map(drop)
}
