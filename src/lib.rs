//! Runs real arm64 Objective-C binaries with no Mac, device or Apple file.

#![deny(missing_docs, unsafe_code)]
#![allow(dead_code)]

mod macho;
