//! Python's values as the Rust API's, and back.

use objemu::{Error, Guest, Out, Value};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMemoryView, PyString, PyTuple,
    PyType,
};
use pyo3::{IntoPyObjectExt, intern};

use crate::errors::misuse;
use crate::objects::Object;
use crate::session::Session;

const MAX_DEPTH: usize = 200;
/// Lists that share their parts could otherwise grow exponentially.
const MAX_ELEMENTS: usize = 1 << 24;

fn pointer_type(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static TYPE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    TYPE.import(py, "objemu._values", "Pointer")
}

fn out_type(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static TYPE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    TYPE.import(py, "objemu._values", "Out")
}

fn nil(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static NIL: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    NIL.import(py, "objemu._values", "NIL")
}

fn integer(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    let small = value.extract::<i64>().map(i128::from);
    small.or_else(|_| value.extract()).map(Value::Int)
}

struct Reader<'a, 'py> {
    session: &'a Bound<'py, Session>,
    elements: usize,
}

impl Reader<'_, '_> {
    fn read(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
        let py = value.py();
        self.elements += 1;
        if depth > MAX_DEPTH || self.elements > MAX_ELEMENTS {
            return Err(PyValueError::new_err(format!(
                "the value holds itself, or passes the limits of {MAX_DEPTH} levels and {MAX_ELEMENTS} elements"
            )));
        }
        Ok(if value.is_exact_instance_of::<PyInt>() {
            integer(value)?
        } else if value.is_none() {
            Value::Nil
        } else if let Ok(text) = value.cast::<PyString>() {
            text.to_str()?.into()
        } else if let Ok(object) = value.cast::<Object>() {
            if !object.get().session.is(self.session) {
                return Err(misuse(py, "the object is another emulator's"));
            }
            object.get().value.clone()
        } else if let Ok(flag) = value.cast::<PyBool>() {
            flag.is_true().into()
        } else if let Ok(number) = value.cast::<PyFloat>() {
            number.value().into()
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            bytes.as_bytes().into()
        } else if let Ok(list) = value.cast::<PyList>() {
            Value::Array(self.read_all(&list.to_tuple(), depth)?)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            Value::Array(self.read_all(tuple, depth)?)
        } else if let Ok(dict) = value.cast::<PyDict>() {
            // A copy, which nothing that a conversion runs can change.
            let entries = dict.copy()?.into_iter();
            let entry =
                |(key, value)| Ok((self.read(&key, depth + 1)?, self.read(&value, depth + 1)?));
            Value::Dictionary(entries.map(entry).collect::<PyResult<_>>()?)
        } else if value.is_instance_of::<PyByteArray>() || value.is_instance_of::<PyMemoryView>() {
            PyByteArray::from(value)?.to_vec().into()
        } else if value.is_instance(pointer_type(py)?)? {
            Value::Pointer(value.extract()?)
        } else if value.is(nil(py)?) {
            Value::Nil
        } else if value.is_callable() {
            let prepared = py
                .import("objemu._blocks")?
                .call_method1("prepare", (value,))?;
            let (signature, function) = prepared.extract()?;
            Session::new_block(self.session, signature, function)?
        } else if value.hasattr("__index__")? {
            integer(&value.call_method0("__index__")?)?
        } else {
            let name = value.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "the guest has nothing like a value of type {name}"
            )));
        })
    }

    fn read_all(&mut self, items: &Bound<'_, PyTuple>, depth: usize) -> PyResult<Vec<Value>> {
        items
            .iter()
            .map(|item| self.read(&item, depth + 1))
            .collect()
    }
}

pub fn from_python(session: &Bound<'_, Session>, value: &Bound<'_, PyAny>) -> PyResult<Value> {
    Reader {
        session,
        elements: 0,
    }
    .read(value, 0)
}

pub fn to_python<'py>(session: &Bound<'py, Session>, value: Value) -> PyResult<Bound<'py, PyAny>> {
    let py = session.py();
    let all = |items: Vec<Value>| {
        items
            .into_iter()
            .map(|it| to_python(session, it))
            .collect::<PyResult<Vec<_>>>()
    };
    match value {
        Value::Int(number) => match i64::try_from(number) {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => number.into_bound_py_any(py),
        },
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::String(text) | Value::Selector(text) => text.into_bound_py_any(py),
        Value::Data(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
        Value::Pointer(address) => pointer_type(py)?.call1((address,)),
        Value::Array(items) => Ok(PyList::new(py, all(items)?)?.into_any()),
        Value::Struct(members) => Ok(PyTuple::new(py, all(members)?)?.into_any()),
        Value::Dictionary(entries) => {
            let dict = PyDict::new(py);
            for (key, value) in entries {
                dict.set_item(to_python(session, key)?, to_python(session, value)?)?;
            }
            Ok(dict.into_any())
        }
        Value::Object(_) | Value::Class(_) => {
            Object::new(session, value, false).into_bound_py_any(py)
        }
        _ => Ok(py.None().into_bound(py)),
    }
}

/// Makes a call with these arguments, and gives each `Out` and `bytearray` what was written to it.
pub fn call_with(
    session: &Bound<'_, Session>,
    arguments: &Bound<'_, PyTuple>,
    call: impl FnOnce(Guest, &[Value]) -> Result<Value, Error> + Send + 'static,
) -> PyResult<Value> {
    let (py, mut reader) = (
        session.py(),
        Reader {
            session,
            elements: 0,
        },
    );
    let (mut values, mut lent) = (Vec::with_capacity(arguments.len()), Vec::new());
    for argument in arguments {
        let contents = if argument.is_exact_instance_of::<PyInt>()
            || argument.is_exact_instance_of::<PyString>()
        {
            None
        } else if argument.get_type().is_subclass(out_type(py)?)? {
            Some(argument.getattr(intern!(py, "value"))?)
        } else {
            argument
                .is_instance_of::<PyByteArray>()
                .then(|| argument.clone())
        };
        values.push(match contents {
            None => reader.read(&argument, 0)?,
            Some(contents) => {
                let variable = Out::new(reader.read(&contents, 0)?);
                lent.push((argument, variable.clone()));
                Value::Out(variable)
            }
        });
    }
    let result = Session::with_guest(session, move |guest| call(guest, &values))?;
    for (argument, variable) in lent {
        let written = to_python(session, variable.get())?;
        match argument.is_instance_of::<PyByteArray>() {
            true => argument.set_item(pyo3::types::PySlice::full(py), written)?,
            false => argument.setattr(intern!(py, "value"), written)?,
        }
    }
    Ok(result)
}
