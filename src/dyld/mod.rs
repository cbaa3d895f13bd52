//! The dynamic loader: finds and maps images, binds their imports and orders their initializers.

mod addresses;
mod bind;
mod detour;
mod device;
mod headers;
mod images;
mod initializers;
mod interpose;
mod kinds;
mod launch;
mod load;
mod lock;
mod lookup;
mod missing;
mod observers;
mod on_demand;
mod open;
mod preview;
mod redirect;
mod search;
mod skip;
mod swift;
mod symbolicate;
mod system;
mod system_images;
mod thread_locals;
mod unload;

pub use addresses::{WrittenAddress, is_function_start};
pub use detour::{SPILL_SIZE, divert_instruction};
pub use device::{device_has_library, device_has_loaded};
pub use headers::{Header, headers, owner_of, stem};
pub use images::{
    ImageId, LoadedImage, all_images, image_containing, images, links_a_framework, main_image,
};
pub use initializers::{ObjcCallbacks, constructors, objc_callbacks, register_objc, terminators};
pub use kinds::{Variable, is_code, kind_of_symbol, variable_in_image};
pub use launch::{call_main, launch, program_vars, start};
pub use load::{load_plug_in, read_input};
pub use lookup::find_export;
pub use missing::{
    abridged, add_warning, gap_address, is_gap, missing_import_at, missing_libraries, take_warnings,
};
pub use observers::{Change, observe};
pub use on_demand::Framework;
pub use open::{Handle, OpenMode, Refusal, find_symbol, open, preflight};
pub use preview::{initialization_order, unresolved_imports};
pub use redirect::{find_function, redirect_function, redirect_imports};
pub use search::{PROGRAM_FOLDER, XCTEST_PATH, imports_xctest};
pub use skip::{Skip, initializer_names, is_skipped, skip_initializers, skips};
pub use swift::{links_swift, swift_gap, unless_swift};
pub use symbolicate::symbolicate;
pub use system::{
    Exports, c_name, find_system_symbol, install_system, system_exports, system_symbol,
    system_symbols_at,
};
pub use system_images::start_system_images;
pub use thread_locals::{destroy_thread_locals, free_thread_locals, thread_local_exports};
pub use unload::close;
