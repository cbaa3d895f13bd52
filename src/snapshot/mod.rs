//! Stores runs, and compares them.
