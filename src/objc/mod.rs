//! libobjc. Classes, method lists, caches and objects all live in guest memory.

mod accessors;
mod api;
mod arc;
mod associations;
mod cache;
mod categories;
mod class;
mod fast_paths;
mod flush;
mod forward;
mod handshake;
mod hierarchy;
mod host_class;
mod image;
mod initialize;
mod instance;
mod isa;
mod layout;
mod lists;
mod load;
mod log;
mod lookup;
mod messenger;
mod methods;
mod names;
mod ns_object;
mod overrides;
mod pool;
mod profile;
mod protocols;
mod read_images;
mod realize;
mod refcount;
mod registry;
mod runtime;
mod selectors;
mod send;
mod tagged;
mod types;
mod unload;
mod weak;

use crate::dyld::Exports;
use crate::machine::Role;

pub use arc::{autorelease, release, retain, store_strong};
pub use forward::{set_forward_handler, unrecognized_selector};
pub use host_class::{ClassBuilder, define_class, extend_class, host_class};
pub use instance::{create_instance, dispose};
pub use lookup::responds_to;
pub use names::{known_imp_name, object_name};
pub use ns_object::describe_immortal;
pub use pool::with_pool;
pub use profile::Release;
pub use realize::realize;
pub use registry::look_up_class;
pub use runtime::{configure, start};
pub use selectors::selector;
pub use send::{recent_sends, send, send_selector, send_super, tail_send};
pub use types::{Class, Id, Imp, Method, Protocol, Sel};

pub fn exports(e: &mut Exports) {
    e.library(read_images::LIBOBJC_PATH, Role::Ordinary);
    e.fall_back_on(host_class::stand_in);
    accessors::exports(e);
    api::exports(e);
    arc::exports(e);
    associations::exports(e);
    fast_paths::exports(e);
    isa::exports(e);
    ns_object::exports(e);
    pool::exports(e);
    tagged::exports(e);
    weak::exports(e);
}
