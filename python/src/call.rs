//! What a Python hook is given, and what becomes of its answer.

use std::sync::Mutex;

use objemu::{Copying, Error, Value};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::errors::{misuse, to_python};
use crate::session::Session;
use crate::{lock, relay, values};

/// A call that has reached a hook. It can be used until the hook returns.
#[pyclass(frozen, module = "objemu")]
pub struct Call {
    session: Py<Session>,
    number: u64,
    /// The list that Python may change, and what the guest has.
    arguments: Mutex<Option<(Py<PyList>, Vec<Value>)>>,
    /// What the original gave last, if that is an object's copy.
    copied_result: Mutex<Option<Value>>,
}

pub fn answer(session: &Bound<'_, Session>, callback: u64, number: u64) -> PyResult<Option<Value>> {
    let py = session.py();
    let Some(function) = session.get().callback(py, callback) else {
        return Ok(None);
    };
    let call = Call {
        session: session.clone().unbind(),
        number,
        arguments: Mutex::default(),
        copied_result: Mutex::default(),
    };
    let call = Bound::new(py, call)?;
    let result = function.bind(py).call1((&call,))?;
    if result.is_none() {
        return call.get().apply_arguments(py).map(|()| None);
    }
    // An unchanged copy stands for the object itself, which may be mutable or shared.
    let value = Some(values::from_python(session, &result)?);
    Ok(value.filter(|value| lock(&call.get().copied_result).as_ref() != Some(value)))
}

impl Call {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut objemu::Call) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let session = self.session.bind(py);
        match relay::innermost(session).filter(|open| open.number == self.number) {
            Some(open) => open.run(session, job).map_err(|error| to_python(py, error)),
            None => Err(misuse(
                py,
                "a call can be used only by its own hook, and until that returns",
            )),
        }
    }

    fn list<'py>(&self, py: Python<'py>, values: Vec<Value>) -> PyResult<Bound<'py, PyList>> {
        let items = values
            .into_iter()
            .map(|it| values::to_python(self.session.bind(py), it));
        PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)
    }

    fn set_arguments(&self, py: Python<'_>, changes: Vec<(usize, Value)>) -> PyResult<()> {
        self.run(py, move |call| {
            changes
                .iter()
                .try_for_each(|(index, value)| call.set_argument(*index, value))
        })
    }

    /// Gives the guest those of `args` that Python has changed.
    fn apply_arguments(&self, py: Python<'_>) -> PyResult<()> {
        let known = lock(&self.arguments)
            .as_ref()
            .map(|(list, old)| (list.clone_ref(py), old.clone()));
        let Some((list, old)) = known else {
            return Ok(());
        };
        let new = list.bind(py).to_tuple().into_iter();
        let new = new.map(|it| values::from_python(self.session.bind(py), &it));
        let new = new.collect::<PyResult<Vec<_>>>()?;
        let changes = new
            .iter()
            .cloned()
            .enumerate()
            .filter(|(index, value)| old.get(*index) != Some(value));
        let changes: Vec<_> = changes.collect();
        if !changes.is_empty() {
            self.set_arguments(py, changes)?;
            let replaced = lock(&self.arguments).replace((list, new));
            drop(replaced);
        }
        Ok(())
    }

    /// For when the guest's arguments change by another way than `args`.
    fn forget_arguments(&self, py: Python<'_>) -> PyResult<()> {
        self.apply_arguments(py)?;
        let known = lock(&self.arguments).take();
        drop(known);
        Ok(())
    }
}

#[pymethods]
impl Call {
    #[getter]
    fn name(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |call| Ok(call.name().to_owned()))
    }

    #[getter]
    fn thread(&self, py: Python<'_>) -> PyResult<u32> {
        self.run(py, |call| Ok(call.thread()))
    }

    #[getter]
    fn backtrace(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.run(py, |call| Ok(call.backtrace()))
    }

    #[getter]
    fn receiver<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::to_python(self.session.bind(py), self.run(py, |call| call.receiver())?)
    }

    #[getter]
    fn args(&self, py: Python<'_>) -> PyResult<Py<PyList>> {
        if let Some((list, _)) = &*lock(&self.arguments) {
            return Ok(list.clone_ref(py));
        }
        let values = self.run(py, |call| call.arguments())?;
        let list = self.list(py, values.clone())?.unbind();
        *lock(&self.arguments) = Some((list.clone_ref(py), values));
        Ok(list)
    }

    #[getter]
    fn raw_args<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.apply_arguments(py)?;
        let values = self.run(py, |call| {
            let values = call.copying(Copying::Nothing).arguments();
            call.copying(Copying::Collections);
            values
        })?;
        Ok(self.list(py, values)?.to_tuple())
    }

    #[getter]
    fn registers(this: &Bound<'_, Self>) -> Registers {
        Registers(this.clone().unbind())
    }

    #[pyo3(signature = (*arguments, raw = false))]
    fn original<'py>(
        &self,
        arguments: &Bound<'py, PyTuple>,
        raw: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = arguments.py();
        let session = self.session.bind(py);
        if !arguments.is_empty() {
            // By way of `args`, so that a copy which is passed on unchanged stays the object itself.
            let list = self.args(py)?.into_bound(py);
            list.set_slice(0, arguments.len(), arguments)?;
        }
        self.apply_arguments(py)?;
        let result = self.run(py, move |call| {
            let result = call
                .copying(if raw {
                    Copying::Nothing
                } else {
                    Copying::Collections
                })
                .original();
            call.copying(Copying::Collections);
            result
        })?;
        let is_copy = matches!(
            result,
            Value::String(_) | Value::Data(_) | Value::Array(_) | Value::Dictionary(_)
        );
        *lock(&self.copied_result) = is_copy.then(|| result.clone());
        values::to_python(session, result)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.session)?;
        let arguments = self.arguments.try_lock();
        arguments
            .iter()
            .flat_map(|it| it.iter())
            .try_for_each(|(list, _)| visit.call(list))
    }
}

/// A call's registers, by name: as attributes or as items.
#[pyclass(frozen, module = "objemu")]
pub struct Registers(Py<Call>);

/// The bank of a register that holds a floating-point number.
fn float_bank(name: &str) -> Option<char> {
    let name = name.trim().to_ascii_lowercase();
    name.chars()
        .next()
        .filter(|bank| "sd".contains(*bank) && name != "sp")
}

#[pymethods]
impl Registers {
    fn __getitem__<'py>(&self, py: Python<'py>, name: String) -> PyResult<Bound<'py, PyAny>> {
        let bank = float_bank(&name);
        self.0.get().apply_arguments(py)?;
        let bits = self.0.get().run(py, move |call| call.register(&name))?;
        match bank {
            Some('s') => f32::from_bits(bits as u32).into_bound_py_any(py),
            Some(_) => f64::from_bits(bits as u64).into_bound_py_any(py),
            None => bits.into_bound_py_any(py),
        }
    }

    fn __setitem__(&self, name: String, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, call) = (value.py(), self.0.get());
        let bits = match float_bank(&name) {
            Some('s') => value.extract::<f32>()?.to_bits().into(),
            Some(_) => value.extract::<f64>()?.to_bits().into(),
            None if value.is_instance_of::<PyFloat>() => {
                return Err(misuse(py, "only s0 to s31 and d0 to d31 take a float"));
            }
            None => {
                (value.extract::<i128>().map(i128::cast_unsigned)).or_else(|_| value.extract())?
            }
        };
        call.forget_arguments(py)?;
        call.run(py, move |call| call.set_register(&name, bits))
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: String) -> PyResult<Bound<'py, PyAny>> {
        if name.starts_with('_') {
            return Err(pyo3::exceptions::PyAttributeError::new_err(name));
        }
        self.__getitem__(py, name)
    }

    fn __setattr__(&self, name: String, value: &Bound<'_, PyAny>) -> PyResult<()> {
        self.__setitem__(name, value)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.0)
    }
}

/// A hook that has been set. As a `with` block, it is removed at the end.
#[pyclass(frozen, module = "objemu")]
pub struct Hook {
    pub session: Py<Session>,
    pub hook: objemu::Hook,
    pub number: u64,
}

#[pymethods]
impl Hook {
    fn remove(&self) {
        self.hook.remove();
        self.session.get().forget(self.number);
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_details))]
    fn __exit__(&self, _details: &Bound<'_, PyTuple>) {
        self.remove();
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.session)
    }
}
