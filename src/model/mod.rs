//! The reference model of Objective-C dispatch.
