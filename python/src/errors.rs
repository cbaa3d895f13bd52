//! Errors on their way between the guest and Python.

use std::error::Error as _;

use objemu::{Error, FaultKind};
use pyo3::prelude::*;

/// The attribute in which an exception keeps the error that it was made from.
const ORIGIN: &str = "_origin";

#[pyclass(frozen, module = "objemu._objemu")]
struct Origin(Error);

/// What a hook raised comes out as itself.
pub fn to_python(py: Python<'_>, error: Error) -> PyErr {
    if let Some(raised) = error.source().and_then(|it| it.downcast_ref::<PyErr>()) {
        return raised.clone_ref(py);
    }
    if let FaultKind::Interrupted(_) = error.kind()
        && let Err(raised) = py.check_signals()
    {
        return raised;
    }
    let make = || {
        let (kind, report) = (error.kind().name(), error.to_string());
        let parts = (
            kind,
            error.message(),
            report,
            error.backtrace(),
            error.exception(),
        );
        let made = py
            .import("objemu._errors")?
            .call_method1("make_error", parts)?;
        made.setattr(ORIGIN, Origin(error.clone()))?;
        Ok(PyErr::from_value(made))
    };
    make().unwrap_or_else(|failure| failure)
}

/// The guest's own exception must be told from others, as it goes on in the guest.
pub fn to_guest(py: Python<'_>, raised: PyErr) -> Error {
    let origin = raised.value(py).getattr(ORIGIN).ok();
    match origin.and_then(|it| it.cast_into::<Origin>().ok()) {
        Some(origin) => origin.get().0.clone().with_source(raised),
        None => Error::from_hook(raised),
    }
}

pub fn misuse(py: Python<'_>, message: &str) -> PyErr {
    let class = py
        .import("objemu._errors")
        .and_then(|it| it.getattr("UsageError"));
    match class.and_then(|class| class.call1((message,))) {
        Ok(made) => PyErr::from_value(made),
        Err(failure) => failure,
    }
}
