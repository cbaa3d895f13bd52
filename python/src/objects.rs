//! The guest's objects, methods and functions as Python's.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};

use objemu::{Copying, Error, FaultKind, Guest, Value};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::session::Session;
use crate::{lock, values};

/// For each class, the selectors that Python's names have been found to mean.
#[derive(Default)]
pub struct Selectors(Mutex<HashMap<u64, HashMap<String, Arc<str>>>>);

/// An object or a class of the guest's. Its attributes are its methods.
#[pyclass(frozen, weakref, module = "objemu")]
pub struct Object {
    pub session: Py<Session>,
    pub value: Value,
    /// Tells its class from others.
    class: u64,
    /// It is a class such as NSMutableData, or has come from one's `alloc`. What that makes is
    /// meant to be changed, and so is not copied.
    makes_mutable: bool,
}

fn python_name(selector: &str) -> String {
    selector.replace(':', "_")
}

/// An underscore is a colon, unless the receiver has a method in whose name it is not.
fn find_selector(
    mut guest: Guest,
    receiver: &Value,
    name: &str,
) -> Result<Result<String, Error>, Error> {
    // As in PyObjC, `class__` is `class`.
    let name = name
        .strip_suffix("__")
        .filter(|it| ["class", "raise", "lambda", "from", "in"].contains(it))
        .unwrap_or(name);
    let stem = name.trim_start_matches('_');
    let usual = format!(
        "{}{}",
        &name[..name.len() - stem.len()],
        stem.replace('_', ":")
    );
    let Err(error) = guest.check_selector(receiver, &usual) else {
        return Ok(Ok(usual));
    };
    let other = guest
        .selectors(receiver)?
        .into_iter()
        .find(|it| python_name(it) == name);
    match (other, error.kind()) {
        (Some(selector), _) => Ok(Ok(selector)),
        (None, FaultKind::Usage) if error.message().starts_with("there is no method") => {
            Ok(Err(error))
        }
        (None, _) => Err(error),
    }
}

impl Object {
    pub fn new(session: &Bound<'_, Session>, value: Value, makes_mutable: bool) -> Self {
        let (class, makes_mutable) = match &value {
            Value::Object(object) => (object.class_address(), makes_mutable),
            Value::Class(name) => (
                BuildHasherDefault::<DefaultHasher>::new().hash_one(name),
                name.starts_with("NSMutable"),
            ),
            _ => (0, false),
        };
        Self {
            session: session.clone().unbind(),
            value,
            class,
            makes_mutable,
        }
    }

    fn selector(&self, py: Python<'_>, name: &str) -> PyResult<Arc<str>> {
        let known = &self.session.get().selectors.0;
        if let Some(selector) = lock(known).get(&self.class).and_then(|it| it.get(name)) {
            return Ok(selector.clone());
        }
        let (receiver, wanted) = (self.value.clone(), name.to_owned());
        let found = Session::with_guest(self.session.bind(py), move |guest| {
            find_selector(guest, &receiver, &wanted)
        })?;
        let selector: Arc<str> = found
            .map_err(|error| PyAttributeError::new_err(error.message().to_owned()))?
            .into();
        lock(known)
            .entry(self.class)
            .or_default()
            .insert(name.to_owned(), selector.clone());
        Ok(selector)
    }
}

#[pymethods]
impl Object {
    /// Unlike `__getattr__`, this does not first make an exception for every method.
    fn __getattribute__<'py>(
        this: &Bound<'py, Self>,
        name: &Bound<'py, PyString>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, text) = (this.py(), name.to_str()?);
        if text.starts_with("__") && text.ends_with("__") {
            return py
                .get_type::<PyAny>()
                .call_method1("__getattribute__", (this, name));
        }
        let selector = this.get().selector(py, text)?;
        Method {
            receiver: this.clone().unbind(),
            selector,
        }
        .into_bound_py_any(py)
    }

    /// PyO3 comes here after an AttributeError, and would drop its message.
    fn __getattr__<'py>(
        this: &Bound<'py, Self>,
        name: &Bound<'py, PyString>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Self::__getattribute__(this, name)
    }

    fn __dir__(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let receiver = self.value.clone();
        let selectors = Session::with_guest(self.session.bind(py), move |mut guest| {
            guest.selectors(&receiver)
        })?;
        Ok(selectors.iter().map(|it| python_name(it)).collect())
    }

    /// Calls a block.
    #[pyo3(signature = (*arguments))]
    fn __call__<'py>(&self, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let (session, block) = (self.session.bind(arguments.py()), self.value.clone());
        let result = values::call_with(session, arguments, move |guest, arguments| {
            guest
                .copying(Copying::Collections)
                .call_block(&block, arguments)
        })?;
        values::to_python(session, result)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let value = self.value.clone();
        Session::with_guest(self.session.bind(py), move |mut guest| {
            guest.describe(&value)
        })
    }

    /// Runs no guest code, as debuggers and test runners call it at any time.
    fn __repr__(&self) -> String {
        match &self.value {
            Value::Class(name) => format!("<objemu.Object: class {}>", name.escape_debug()),
            Value::Object(object) => format!("<objemu.Object at {:#x}>", object.address()),
            other => format!("{other:?}"),
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.session.is(&other.session) && self.value == other.value
    }

    fn __hash__(&self) -> u64 {
        match &self.value {
            Value::Object(object) => object.address(),
            _ => self.class,
        }
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.session)
    }
}

/// A method that is bound to its receiver.
#[pyclass(frozen, module = "objemu")]
pub struct Method {
    receiver: Py<Object>,
    selector: Arc<str>,
}

#[pymethods]
impl Method {
    #[pyo3(signature = (*arguments, raw = false))]
    fn __call__<'py>(
        &self,
        arguments: &Bound<'py, PyTuple>,
        raw: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, object) = (arguments.py(), self.receiver.get());
        let (session, receiver, selector) = (
            object.session.bind(py),
            object.value.clone(),
            self.selector.clone(),
        );
        let makes_mutable = object.makes_mutable
            && (matches!(receiver, Value::Class(_)) || selector.starts_with("init"));
        let copying = match raw || makes_mutable || selector.starts_with("mutableCopy") {
            true => Copying::Nothing,
            false => Copying::Collections,
        };
        let call = move |guest: Guest, arguments: &[Value]| {
            guest.copying(copying).call(&receiver, &selector, arguments)
        };
        match values::call_with(session, arguments, call)? {
            made @ Value::Object(_) if makes_mutable => {
                Object::new(session, made, true).into_bound_py_any(py)
            }
            result => values::to_python(session, result),
        }
    }

    fn __repr__(&self) -> String {
        format!(
            "<method {} of {}>",
            self.selector.escape_debug(),
            self.receiver.get().__repr__()
        )
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.receiver)
    }
}

/// A C function, with its signature.
#[pyclass(frozen, module = "objemu")]
pub struct Function {
    pub session: Py<Session>,
    pub name: Arc<str>,
    pub signature: Arc<str>,
    pub copying: Copying,
}

#[pymethods]
impl Function {
    #[pyo3(signature = (*arguments))]
    fn __call__<'py>(&self, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let session = self.session.bind(arguments.py());
        let (name, signature, copying) = (self.name.clone(), self.signature.clone(), self.copying);
        let result = values::call_with(session, arguments, move |guest, arguments| {
            guest
                .copying(copying)
                .call_function(&name, &signature, arguments)
        })?;
        values::to_python(session, result)
    }

    fn __repr__(&self) -> String {
        format!("<function {}: {}>", self.name, self.signature)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.session)
    }
}
