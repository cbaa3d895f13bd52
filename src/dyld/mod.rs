//! The dynamic loader: finds and maps images, binds their imports and orders their initializers.

mod bind;
mod images;
mod initializers;
mod launch;
mod load;
mod missing;
mod search;
mod symbolicate;
mod system;

pub use bind::find_export;
pub use images::{ImageId, LoadedImage, image_containing, images, main_image};
pub use initializers::{ObjcCallbacks, register_objc, terminators};
pub use launch::{ProgramVars, call_main, launch, program_vars, start};
pub use load::read_image;
pub use missing::{missing_import_at, take_warnings};
pub use search::PROGRAM_FOLDER;
pub use symbolicate::symbolicate;
pub use system::{
    Exports, c_name, find_system_symbol, install_system, system_exports, system_symbol,
};
