//! The UTF-8 of the long strings that were searched last, so that a loop of searches converts a
//! string once.

use std::ops::Range;
use std::rc::Rc;

use super::storage::{origin, string_length};
use super::transcoded::Transcoded;
use crate::dyld::ImageId;
use crate::machine::{Machine, Result};
use crate::objc::Id;

/// A shorter range is converted afresh.
const LEAST_LENGTH: usize = 128;
const MAX_KEPT: usize = 4;

/// A string and, for a literal, its image: another image may come to lie at the same address.
pub type Origin = (Id, Option<ImageId>);

/// The latest is last.
#[derive(Clone, Default)]
struct Kept(Vec<(Origin, Rc<Transcoded>)>);

/// Text that holds a range of a string, and the bytes of it that are that range.
pub fn transcript(
    m: &mut Machine,
    string: Id,
    range: Range<usize>,
) -> Result<(Rc<Transcoded>, Range<usize>)> {
    if range.len() >= LEAST_LENGTH
        && let Some(origin) = origin(m, string)?
        && let kept = covering(m, origin, range.clone())?
        && let Some(bytes) = kept.bytes(range.clone())
    {
        return Ok((kept, bytes));
    }
    let exact = Transcoded::read(m, string, range)?;
    let bytes = 0..exact.text.len();
    Ok((Rc::new(exact), bytes))
}

fn covering(m: &mut Machine, origin: Origin, range: Range<usize>) -> Result<Rc<Transcoded>> {
    let mut kept = m.state::<Kept>().into_iter().flat_map(|kept| &kept.0);
    if let Some((_, found)) = kept.find(|(known, _)| *known == origin)
        && found.range.start <= range.start
        && range.end <= found.range.end
    {
        return Ok(found.clone());
    }
    // With room on each side, a range that grows or slides is converted again only now and then.
    let (string, spare) = (origin.0, range.len());
    let end = (string_length(m, string)? as usize).min(range.end + spare);
    let wider = range.start.saturating_sub(spare)..end;
    let text = Rc::new(Transcoded::read(m, string, wider)?);
    forget(m, string);
    let kept = &mut m.state_mut::<Kept>().0;
    if kept.len() == MAX_KEPT {
        kept.remove(0);
    }
    kept.push((origin, text.clone()));
    Ok(text)
}

pub fn forget(m: &mut Machine, string: Id) {
    (m.state_mut::<Kept>().0).retain(|(origin, _)| origin.0 != string);
}

/// Call when `units` have taken the place of a range of a mutable string.
pub fn follow_edit(m: &mut Machine, string: Id, range: Range<usize>, units: &[u16]) {
    m.state_mut::<Kept>().0.retain_mut(|(origin, text)| {
        origin.0 != string || (Rc::make_mut(text).replace(range.clone(), units)).is_some()
    });
}
