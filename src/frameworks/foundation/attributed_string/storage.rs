//! The concrete attributed strings: a string, and runs of characters that share a dictionary.

use bytemuck::{Pod, Zeroable};

use super::{ATTRIBUTES_AT, REPLACE, SET_ATTRIBUTES, check_range};
use crate::dyld::Exports;
use crate::frameworks::foundation::collection::are_equal;
use crate::frameworks::foundation::dictionary::new_dictionary;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::foundation::string::{owned_string, string_length, string_utf16};
use crate::frameworks::support::buffer::Buffer;
use crate::frameworks::support::objects;
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id};

const IMMUTABLE: &str = "NSConcreteAttributedString";
const MUTABLE: &str = "NSConcreteMutableAttributedString";
const RUN_SIZE: u64 = size_of::<Run>() as u64;

objc::state!(
    struct Storage {
        #[strong]
        string: Id,
        runs: Buffer,
    }
);

/// A run begins where the one before it ends.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Run {
    end: u64,
    attributes: Id,
}

pub fn exports(e: &mut Exports) {
    objc::define_class(e, IMMUTABLE, Some("NSAttributedString"), |c| {
        describe(c);
        c.method(
            "copyWithZone:",
            |m: &mut Machine, this: Id, _zone: Ptr<()>| objc::retain(m, this),
        );
    });
    objc::define_class(e, MUTABLE, Some("NSMutableAttributedString"), |c| {
        describe(c);
        c.method(REPLACE, replace_characters);
        c.method(
            SET_ATTRIBUTES,
            |m: &mut Machine, this: Id, attributes: Id, range: NSRange| {
                check_range(m, this, SET_ATTRIBUTES, range)?;
                replace_runs(m, this, range, range.length, attributes)
            },
        );
    });
}

/// `+allocWithZone:`, which for the two abstract classes gives an empty concrete string.
pub fn allocate(m: &mut Machine, class: Class, _zone: Ptr<()>) -> Result<Id> {
    for (public, concrete) in [
        ("NSAttributedString", IMMUTABLE),
        ("NSMutableAttributedString", MUTABLE),
    ] {
        if class == objects::class(m, public)? || class == objects::class(m, concrete)? {
            let (this, string) = (
                objects::instantiate(m, concrete)?,
                owned_string(m, &[], true)?,
            );
            return Storage::of(this)
                .update(m, |fields| fields.string = string)
                .map(|()| this);
        }
    }
    objc::root_alloc(m, class)
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Storage>();
    c.method("initWithString:", |m: &mut Machine, this: Id, text: Id| {
        init_with_string(m, this, text, Id::NIL)
    });
    c.method("initWithString:attributes:", init_with_string);
    c.method(
        "initWithAttributedString:",
        |m: &mut Machine, this: Id, other: Id| {
            let text = objc::send(m, other, "string", ())?;
            init_with_string(m, this, text, Id::NIL)?;
            for (range, attributes) in super::all_runs(m, other)? {
                replace_runs(m, this, range, range.length, attributes)?;
            }
            Ok(this)
        },
    );
    c.on_dealloc(|m, this| {
        let runs = Storage::runs.get(m, this)?;
        for run in runs_from(m, runs, 0)? {
            objc::release(m, run.attributes)?;
        }
        runs.free(m)
    });
    c.property("string", Storage::string);
    c.method(
        ATTRIBUTES_AT,
        |m: &mut Machine, this: Id, index: u64, out: Ptr<NSRange>| {
            check_range(m, this, ATTRIBUTES_AT, NSRange::new(index, 1))?;
            let (_, range, attributes) = run_at(m, Storage::runs.get(m, this)?, index)?;
            out.write_unless_null(m, range)?;
            // An edit may drop the run while the caller still uses its dictionary.
            objc::retain(m, attributes)?;
            objc::autorelease(m, attributes)
        },
    );
}

fn init_with_string(m: &mut Machine, this: Id, text: Id, attributes: Id) -> Result<Id> {
    objects::require_argument(m, this, "initWithString:", text)?;
    let (units, is_mutable) = (
        string_utf16(m, text)?,
        objects::is_kind_of(m, this, MUTABLE)?,
    );
    let (old, string) = (
        Storage::string.get(m, this)?,
        owned_string(m, &units, is_mutable)?,
    );
    Storage::of(this).update(m, |fields| fields.string = string)?;
    objc::release(m, old)?;
    replace_runs(m, this, NSRange::default(), units.len() as u64, attributes).map(|()| this)
}

/// The position, range and attributes of the run that holds `index`; past the end, of an empty one.
fn run_at(m: &Machine, runs: Buffer, index: u64) -> Result<(u64, NSRange, Id)> {
    let (table, count) = (Ptr::<Run>::new(runs.address), runs.len / RUN_SIZE);
    let (mut low, mut high, mut start) = (0, count, 0);
    while low < high {
        let middle = low.midpoint(high);
        match table.at(middle).read(m)?.end {
            end if end <= index => (low, start) = (middle + 1, end),
            _ => high = middle,
        }
    }
    let run = if low < count {
        table.at(low).read(m)?
    } else {
        Run {
            end: start,
            attributes: Id::NIL,
        }
    };
    Ok((
        low,
        NSRange::new(start, run.end.wrapping_sub(start)),
        run.attributes,
    ))
}

fn runs_from(m: &Machine, runs: Buffer, first: u64) -> Result<Vec<Run>> {
    read_runs(m, runs, first, runs.len / RUN_SIZE)
}

fn read_runs(m: &Machine, runs: Buffer, first: u64, end: u64) -> Result<Vec<Run>> {
    (first..end)
        .map(|position| Ptr::<Run>::new(runs.address).at(position).read(m))
        .collect()
}

/// New characters take the attributes of the first that they replace, or else of the one before.
fn replace_characters(m: &mut Machine, this: Id, range: NSRange, text: Id) -> Result<()> {
    check_range(m, this, REPLACE, range)?;
    let Storage { string, runs } = Storage::of(this).read(m)?;
    let model = if range.length > 0 {
        range.location
    } else {
        range.location.saturating_sub(1)
    };
    let (attributes, added) = (run_at(m, runs, model)?.2, string_length(m, text)?);
    objc::send::<()>(m, string, REPLACE, (range, text))?;
    replace_runs(m, this, range, added, attributes)
}

/// Puts a run of `added` characters in place of `range`, and joins neighbours that are equal.
fn replace_runs(
    m: &mut Machine,
    this: Id,
    range: NSRange,
    added: u64,
    attributes: Id,
) -> Result<()> {
    let attributes = if attributes.is_nil() {
        new_dictionary(m, &[])?
    } else {
        attributes
    };
    let attributes: Id = objc::send(m, attributes, "copy", ())?;
    let mut runs = Storage::runs.get(m, this)?;
    let (first, first_range, _) = run_at(m, runs, range.location.saturating_sub(1))?;
    let count = runs.len / RUN_SIZE;
    // When the length stays, so do the runs past the edit.
    let end = if added == range.length {
        count.min(run_at(m, runs, range.end())?.0 + 1)
    } else {
        count
    };
    let old = read_runs(m, runs, first, end)?;
    let before = old.first().map(|&run| Run {
        end: run.end.min(range.location),
        ..run
    });
    let middle = Run {
        end: range.location + added,
        attributes,
    };
    let after = old.iter().filter(|run| run.end > range.end());
    let after = after.map(|&run| Run {
        end: (run.end - range.length).wrapping_add(added),
        ..run
    });
    let mut new: Vec<Run> = Vec::new();
    for run in before.into_iter().chain([middle]).chain(after) {
        let is_near_edit = new.len() <= 2;
        match new.last_mut() {
            None if run.end <= first_range.location => {}
            Some(last) if run.end <= last.end => {}
            Some(last) if is_near_edit && are_equal(m, last.attributes, run.attributes)? => {
                last.end = run.end
            }
            _ => new.push(Run {
                attributes: objc::retain(m, run.attributes)?,
                ..run
            }),
        }
    }
    runs = Storage::runs.get(m, this)?;
    if runs.len != count * RUN_SIZE {
        return Err(Stop::abort(
            "an attributed string was edited during an edit",
        ));
    }
    runs.splice(
        m,
        first * RUN_SIZE,
        old.len() as u64 * RUN_SIZE,
        bytemuck::cast_slice(&new),
    )?;
    Storage::of(this).update(m, |fields| fields.runs = runs)?;
    old.iter()
        .try_for_each(|run| objc::release(m, run.attributes))?;
    objc::release(m, attributes)
}
