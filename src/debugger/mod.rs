//! Serves a guest to a debugger.
