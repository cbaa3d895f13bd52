//! Fuzzes the emulated messenger against the reference model.
