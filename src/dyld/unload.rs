//! Closes handles, and unloads the images that nothing needs any more.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::images::{LoadedImage, Provider, entries, entry, images, remove, update};
use super::initializers::{has_objc, objc_callbacks, terminators};
use super::lock;
use super::observers::{Change, notify};
use super::open::Handle;
use crate::machine::{Machine, Result};
use crate::trace::Event;

/// Runs the `atexit` handlers that belong to a range of addresses.
pub type Finalize = fn(&mut Machine, Range<u64>) -> Result<()>;

#[derive(Clone, Default)]
struct IsCollecting(bool);

/// `dlclose`. Gives whether the handle was valid.
pub fn close(m: &mut Machine, handle: Handle, finalize: Finalize) -> Result<bool> {
    lock::locked(m, |m| {
        let Some(provider) = handle.provider(m) else {
            return Ok([Handle::DEFAULT, Handle::MAIN_ONLY].contains(&handle));
        };
        let Provider::Image(id) = provider else {
            return Ok(true);
        };
        update(m, id, |entry| {
            entry.open_count = entry.open_count.saturating_sub(1)
        });
        // What a terminator closes is left to the collection that runs it.
        if std::mem::replace(&mut m.state_mut::<IsCollecting>().0, true) {
            return Ok(true);
        }
        let outcome = collect(m, finalize);
        m.state_mut::<IsCollecting>().0 = false;
        outcome.map(|()| true)
    })
}

/// The images that no open or permanent one leads to, in load order.
fn unneeded(m: &Machine) -> Vec<Rc<LoadedImage>> {
    let mut unvisited: Vec<_> = entries(m)
        .filter(|entry| entry.never_unloads || entry.open_count > 0)
        .collect();
    let mut needed: FxHashSet<_> = unvisited.iter().map(|entry| entry.image.id).collect();
    while let Some(user) = unvisited.pop() {
        let linked = user.providers.iter().filter_map(|provider| match provider {
            Provider::Image(id) => Some(id),
            Provider::System | Provider::Missing => None,
        });
        let newly_needed = linked.chain(&user.uses).filter(|&&id| needed.insert(id));
        unvisited.extend(newly_needed.filter_map(|&id| entry(m, id)));
    }
    images(m)
        .filter(|image| !needed.contains(&image.id))
        .cloned()
        .collect()
}

fn collect(m: &mut Machine, finalize: Finalize) -> Result<()> {
    loop {
        let doomed = unneeded(m);
        if doomed.is_empty() {
            return Ok(());
        }
        for image in &doomed {
            for function in terminators(m, image)?.into_iter().rev() {
                m.call::<()>(function, ())?;
            }
            finalize(m, image.base..image.base + image.file.vm_size)?;
        }
        notify(m, Change::Removed, &doomed)?;
        if let Some(callbacks) = objc_callbacks(m) {
            for image in doomed.iter().filter(|image| has_objc(image)) {
                (callbacks.unmapped)(m, image)?;
            }
        }
        for image in doomed {
            m.trace(|_| {
                Ok(Event::Unmap {
                    image: image.name().to_owned(),
                })
            })?;
            remove(m, image.id);
        }
    }
}
