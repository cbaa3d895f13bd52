//! The native half of the `objemu` Python module. `python/objemu` has the rest.

mod call;
mod ctrl_c;
mod errors;
mod objects;
mod relay;
mod session;
mod values;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| objemu::cli::execute(arguments))
}

#[pymodule]
fn _objemu(module: &Bound<'_, PyModule>) -> PyResult<()> {
    ctrl_c::note_main_thread(module.py())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_class::<session::Session>()?;
    module.add_class::<objects::Object>()?;
    module.add_class::<objects::Method>()?;
    module.add_class::<objects::Function>()?;
    module.add_class::<call::Call>()?;
    module.add_class::<call::Registers>()?;
    module.add_class::<call::Hook>()
}
