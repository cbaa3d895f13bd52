//! The guest functions that are told when an image comes or goes.

use std::rc::Rc;

use super::headers::headers;
use super::images::{LoadedImage, image_containing, update};
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Result, Stop};

const MAX_OBSERVERS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
}

#[derive(Clone, Default)]
struct Observers(Vec<(Change, u64)>);

/// An observer of additions first hears of every image that is there already.
pub fn observe(m: &mut Machine, change: Change, function: u64) -> Result<()> {
    if m.state_mut::<Observers>().0.len() >= MAX_OBSERVERS {
        return Err(Stop::abort(format!(
            "more than {MAX_OBSERVERS} functions are registered with dyld"
        )));
    }
    if let Some(id) = image_containing(m, strip_signature(function)).map(|image| image.id) {
        update(m, id, |entry| entry.never_unloads = true);
    }
    if change == Change::Added {
        for header in headers(m)? {
            m.call::<()>(function, (header.address, header.slide))?;
        }
    }
    m.state_mut::<Observers>().0.push((change, function));
    Ok(())
}

pub fn notify(m: &mut Machine, change: Change, images: &[Rc<LoadedImage>]) -> Result<()> {
    let Observers(observers) = m.state().cloned().unwrap_or_default();
    for (_, function) in observers
        .into_iter()
        .filter(|(wanted, _)| *wanted == change)
    {
        for image in images {
            m.call::<()>(function, (image.base, image.slide()))?;
        }
    }
    Ok(())
}
