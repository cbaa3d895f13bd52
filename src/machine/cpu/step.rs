//! Hooks that stop before single instructions.
