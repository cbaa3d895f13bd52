//! `--drcov`: notes each block that runs in an image.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::dyld::{self, LoadedImage};
use crate::machine::{Machine, Result, Stop};
use crate::trace::DrcovLog;

struct Recorder {
    log: DrcovLog,
    /// The blocks that the log has, by their image's path. Other threads share the log, and a reset
    /// or `dlclose` may put another image at an address.
    known: Vec<(String, FxHashSet<(u64, u32)>)>,
}

/// A reset leaves the recorder as it is.
#[derive(Clone, Default)]
struct Shared(Option<Rc<RefCell<Recorder>>>);

/// Call before any code has run.
pub fn record_coverage(m: &mut Machine, log: &DrcovLog) -> Result<()> {
    log.check_destination().map_err(Stop::usage)?;
    *m.state_mut() = Shared(Some(Rc::new(RefCell::new(Recorder {
        log: log.clone(),
        known: Vec::new(),
    }))));
    m.follow_blocks(on_block)
}

/// The guest starts, so its images are listed even if none of their code runs.
pub fn begin_coverage(m: &Machine) {
    if let Some(Shared(Some(recorder))) = m.state::<Shared>() {
        dyld::images(m).for_each(|image| recorder.borrow().add(image, None));
    }
}

impl Recorder {
    fn add(&self, image: &LoadedImage, block: Option<(u64, u32)>) {
        let addresses = image.base..image.base + image.file.vm_size;
        self.log.add(&image.path, addresses, block);
    }

    fn is_new(&mut self, image: &LoadedImage, address: u64, size: u32) -> bool {
        let position = self.known.iter().position(|(path, _)| *path == image.path);
        let position = position.unwrap_or_else(|| {
            self.known.push((image.path.clone(), FxHashSet::default()));
            self.known.len() - 1
        });
        self.known[position].1.insert((address - image.base, size))
    }
}

fn on_block(m: &mut Machine, address: u64, size: u32) -> Result<()> {
    if let Some(Shared(Some(recorder))) = m.state::<Shared>()
        && let Some(image) = dyld::image_containing(m, address)
    {
        let mut recorder = recorder.borrow_mut();
        if recorder.is_new(image, address, size) {
            recorder.add(image, Some((address, size)));
        }
    }
    Ok(())
}
