//! `<objc/runtime.h>` and `<objc/message.h>`.

mod classes;
mod messages;

use crate::dyld::Exports;

pub fn exports(e: &mut Exports) {
    classes::exports(e);
    messages::exports(e);
}
