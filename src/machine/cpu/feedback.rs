//! Hooks that report blocks and comparisons to a fuzzer.
