//! Lets a tool follow a traced run from inside the process.

use crate::trace::{Event, Record, Stream};

/// What an observer needs to know and a trace leaves out, mostly as it holds an address.
pub enum Note {
    /// `main` is about to be called.
    Main,
    Output(Stream, Vec<u8>),
    /// A fill, growth or flush of the cache of the class at this address, internal or not. It comes
    /// after the trace's record of the same change, if there is one.
    Cache {
        class: u64,
        event: Event,
        /// The buckets that a flush made stale. Empty when it emptied the whole table.
        stale: Vec<u32>,
    },
    /// Foundation changed a class, as it does to observe a key, and the trace has no record of that.
    InternalChange(Event),
    /// A signal is about to end the guest, with an exit status and no fault.
    FatalSignal(String),
    /// The class at this address is going away, and its cache with it.
    Disposal {
        class: u64,
    },
    /// The method list at this address is a category's.
    CategoryList {
        list: u64,
        category: String,
    },
}

/// Is told everything in the order in which it happened, and takes the guest's output.
pub trait Observer {
    /// `is_shown` says whether the trace's filter lets the record through.
    fn record(&mut self, record: &Record, is_shown: bool);

    fn note(&mut self, note: Note, depth: u32, thread: u32);

    /// Whether the trace is to be written as well.
    fn shares_trace(&self) -> bool;

    /// Ends the run with an error, once the observer can hold no more.
    fn check_room(&self) -> Result<(), String> {
        Ok(())
    }
}
