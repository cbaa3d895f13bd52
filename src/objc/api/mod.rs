//! `<objc/runtime.h>` and `<objc/message.h>`.

mod classes;
mod ivars;
mod messages;
mod methods;
mod properties;
mod protocols;
mod selectors;
mod support;

use crate::dyld::Exports;

pub fn exports(e: &mut Exports) {
    classes::exports(e);
    ivars::exports(e);
    messages::exports(e);
    methods::exports(e);
    properties::exports(e);
    protocols::exports(e);
    selectors::exports(e);
}
