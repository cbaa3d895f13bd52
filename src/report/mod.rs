//! One offline page that shows a run.
