//! Hooks that show the guest's heap accesses to the sanitizer.
