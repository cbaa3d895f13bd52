//! How far each class's +initialize has come.

use super::{Class, Model};

#[derive(Clone)]
pub(super) enum Progress {
    Running {
        thread: u32,
        /// Subclasses whose own +initialize has returned meanwhile.
        waiting: Vec<Class>,
    },
    Done,
}

impl Model {
    fn holder_of_progress(&self, class: Class) -> Class {
        if self.is_meta(class) {
            class
        } else {
            self.isa(class)
        }
    }

    pub(super) fn progress(&self, class: Class) -> Option<&Progress> {
        self.progress.get(&self.holder_of_progress(class))
    }

    pub(super) fn is_initialized(&self, class: Class) -> bool {
        matches!(self.progress(class), Some(Progress::Done))
    }

    pub(super) fn begin_initializing(&mut self, class: Class, thread: u32) {
        let waiting = Vec::new();
        (self.progress).insert(self.isa(class), Progress::Running { thread, waiting });
    }

    /// A class is not done before the superclass that it had when it began.
    pub(super) fn end_initializing(&mut self, class: Class, superclass: Class) {
        let above = self.isa(superclass);
        if let Some(Progress::Running { waiting, .. }) = self.progress.get_mut(&above) {
            return waiting.push(class);
        }
        let mut done = vec![class];
        while let Some(class) = done.pop() {
            if let Some(Progress::Running { waiting, .. }) =
                self.progress.insert(self.isa(class), Progress::Done)
            {
                done.extend(waiting);
            }
        }
    }
}
