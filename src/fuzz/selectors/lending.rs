//! Makes arguments in the guest, and remembers what was lent, so that its misuse can be told.

use std::cell::RefCell;

use super::knowledge::{Passed, Slot};
use super::value::{Kind, Value};
use super::want::{Bound, Want};
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::{array, data, date, dictionary, error, null, set, string};
use crate::libsystem::{block, file_system};
use crate::machine::{Machine, Result};
use crate::objc::{self, Id};
use crate::vfs::TEMP;

/// The least size of a buffer whose size the method is not told.
pub const AMPLE: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loaned {
    Object(Passed),
    /// A class, or memory whose size the fuzzer had to guess.
    Guess,
    /// A C string, or a buffer whose length is probably passed; with whether it is empty.
    Likely {
        is_empty: bool,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Loan {
    pub address: u64,
    pub slot: Slot,
    pub what: Loaned,
}

/// A block and a function that return zero.
#[derive(Clone, Copy)]
pub struct Callbacks {
    pub block: u64,
    function: u64,
}

impl Callbacks {
    pub fn make(m: &mut Machine) -> Result<Self> {
        let function = m.add_function("<fuzzer's callback>", |m: &mut Machine| {
            (0..4).for_each(|register| m.cpu.set_q(register, 0));
            m.cpu.set_x(1, 0);
            Ok(0u64)
        })?;
        Ok(Self {
            block: block::make_global(m, function)?,
            function: m.sign(function, 0, 0)?,
        })
    }
}

/// What is lent is never freed: a method may keep a pointer that it does not own, as a delegate is.
pub struct Lender<'a> {
    pub callbacks: Callbacks,
    /// Of the earlier steps.
    pub results: &'a [Id],
    pub loans: &'a RefCell<Vec<Loan>>,
    /// Something needs an earlier result that was nil, or a class that is missing.
    pub is_impossible: bool,
}

/// The number of elements that [`Value::Length`] stands for.
pub fn length_of(value: &Value, want: &Want) -> u64 {
    match (value, want) {
        (Value::Bytes(bytes), &Want::Buffer { element, .. }) => bytes.len() as u64 / element.max(1),
        (Value::Pointer(_), Want::Pointer(_, pointee)) => (**pointee != Want::Nothing).into(),
        _ => 0,
    }
}

/// The bytes of a buffer or C string as the guest gets them, without any padding.
pub fn buffer_contents<'a>(bytes: &'a [u8], want: &Want) -> &'a [u8] {
    match *want {
        Want::Buffer { element, .. } => {
            &bytes[..bytes.len() - bytes.len() % element.max(1) as usize]
        }
        _ => bytes.split(|&byte| byte == 0).next().unwrap_or_default(),
    }
}

impl Lender<'_> {
    /// Writes the value over the zeros at the start of `out`.
    pub fn write(
        &mut self,
        m: &mut Machine,
        value: &Value,
        want: &Want,
        slot: Slot,
        out: &mut [u8],
    ) -> Result<()> {
        let word = match (value, want) {
            (Value::List(values), Want::Struct(members)) => {
                for (value, &(offset, size, ref want)) in values.iter().zip(members) {
                    self.write(m, value, want, slot, &mut out[offset..offset + size])?;
                }
                return Ok(());
            }
            (&Value::Int(integer), _) => integer as u64,
            (&Value::Float(float), Want::Float { size: 4 }) => (float as f32).to_bits().into(),
            (&Value::Float(float), _) => float.to_bits(),
            (Value::Bytes(bytes), _) => self.buffer(m, buffer_contents(bytes, want), want, slot)?,
            (Value::File(_), _) => {
                let path = self.place_file(m, value);
                // With ample room, as the parameter may be for something of a fixed size.
                self.buffer(m, path.as_bytes(), &Want::Opaque, slot)?
            }
            (Value::Pointer(inner), &Want::Pointer(size, ref pointee)) => {
                let mut bytes = vec![0; size];
                self.write(m, inner, pointee, slot, &mut bytes)?;
                self.lend(m.alloc_bytes(&bytes)?, slot, Loaned::Guess)
            }
            (Value::Callback, Want::Block) => self.callbacks.block,
            (Value::Callback, _) => self.callbacks.function,
            (Value::Class(name), _) => {
                let class = objc::look_up_class(m, name)?.unwrap_or_default();
                self.is_impossible |= class.is_nil();
                self.lend(class.0, slot, Loaned::Guess)
            }
            (Value::Selector(name), _) => objc::selector(m, name)?.0,
            (Value::Result(_) | Value::Object(..), _) => self.object(m, value, slot)?.0,
            _ => 0,
        };
        let size = out.len().min(8);
        out[..size].copy_from_slice(&word.to_le_bytes()[..size]);
        Ok(())
    }

    fn lend(&self, address: u64, slot: Slot, what: Loaned) -> u64 {
        self.loans.borrow_mut().push(Loan {
            address,
            slot,
            what,
        });
        address
    }

    /// Writes the file in a folder of its own, and gives its path.
    fn place_file(&mut self, m: &mut Machine, file: &Value) -> String {
        let (name, bytes) = file.as_file().unwrap_or_default();
        let folder = format!("{TEMP}/input-{}", self.loans.borrow().len());
        let (files, path) = (file_system(m), format!("{folder}/{name}"));
        let written = (files.make_folders(&folder, 0o755)).and_then(|()| files.write(&path, bytes));
        self.is_impossible |= written.is_err();
        path
    }

    fn buffer(&self, m: &mut Machine, bytes: &[u8], want: &Want, slot: Slot) -> Result<u64> {
        let (length, is_empty) = (bytes.len() as u64, bytes.is_empty());
        let (size, what) = match want {
            Want::Buffer {
                bound: Bound::Stated,
                ..
            } => return m.alloc_bytes(bytes),
            Want::Buffer {
                bound: Bound::Guessed,
                ..
            } => (length, Loaned::Likely { is_empty }),
            Want::CString => (length + 1, Loaned::Likely { is_empty }),
            _ => (AMPLE.max(length + 8), Loaned::Guess),
        };
        let address = m.alloc(size)?;
        m.mem.write_bytes(address, bytes)?;
        Ok(self.lend(address, slot, what))
    }

    fn object(&mut self, m: &mut Machine, value: &Value, slot: Slot) -> Result<Id> {
        let (object, passed) = match value {
            &Value::Result(step) => (self.results[step], Passed::Instance),
            Value::Object(kind, contents) => {
                (self.make(m, *kind, contents, slot)?, Passed::Made(*kind))
            }
            _ => (Id::NIL, Passed::Nil),
        };
        self.is_impossible |= object.is_nil();
        Ok(Id(self.lend(object.0, slot, Loaned::Object(passed))))
    }

    fn make(&mut self, m: &mut Machine, kind: Kind, contents: &Value, slot: Slot) -> Result<Id> {
        let is_mutable = kind.immutable() != kind;
        let autoreleased = match (kind.immutable(), contents) {
            (Kind::String, Value::Text(text)) => {
                // Its address tells which argument it is, and a literal in a reproducer has one too.
                return string::tagged::untagged_string(m, &string::utf16(text), is_mutable);
            }
            (Kind::String, Value::File(_)) => {
                let path = self.place_file(m, contents);
                return string::tagged::untagged_string(m, &string::utf16(&path), is_mutable);
            }
            (_, Value::File(_)) => {
                let (class, path) = (
                    objc::host_class(m, kind.class())?,
                    self.place_file(m, contents),
                );
                let path = string::new_string(m, &path)?;
                objc::send(m, class, "fileURLWithPath:", (path,))?
            }
            (_, Value::Bytes(bytes)) => return data::owned_data(m, bytes, is_mutable),
            (_, Value::Text(text)) => {
                let (class, text) = (
                    objc::host_class(m, kind.class())?,
                    string::new_string(m, text)?,
                );
                objc::send(m, class, "URLWithString:", (text,))?
            }
            (Kind::Error, &Value::Int(code)) => error::new_error(m, "FuzzDomain", code, &[])?,
            (_, &Value::Int(integer)) => new_number(m, Number::Int(integer))?,
            (Kind::Date, &Value::Float(time)) => date::new_date(m, time)?,
            (_, &Value::Float(float)) => new_number(m, Number::Double(float))?,
            (Kind::Null, _) => null::null(m)?,
            (Kind::Plain, _) => {
                let class = objc::host_class(m, kind.class())?;
                let object = m.alloc(8)?;
                return m.mem.write(object, class).map(|()| Id(object));
            }
            _ => self.collection(m, kind, contents.children(), slot)?,
        };
        objc::retain(m, autoreleased)
    }

    fn collection(
        &mut self,
        m: &mut Machine,
        kind: Kind,
        values: &[Value],
        slot: Slot,
    ) -> Result<Id> {
        let slot = Slot {
            is_element: true,
            ..slot
        };
        let items = values.iter().map(|value| self.object(m, value, slot));
        let items = items.collect::<Result<Vec<_>>>()?;
        let entries = || {
            items
                .chunks_exact(2)
                .map(|it| (it[0], it[1]))
                .collect::<Vec<_>>()
        };
        match kind {
            _ if self.is_impossible => Ok(Id::NIL),
            Kind::Array => array::new_array(m, &items),
            Kind::MutableArray => array::new_mutable_array(m, &items),
            Kind::Dictionary => dictionary::new_dictionary(m, &entries()),
            Kind::MutableDictionary => dictionary::new_mutable_dictionary(m, &entries()),
            _ => set::new_set(m, &items),
        }
    }
}
