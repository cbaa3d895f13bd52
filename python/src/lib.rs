//! The native half of the `objemu` Python module.
