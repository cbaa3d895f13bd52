//! What the runtime's public functions share.

use bytemuck::Pod;

use crate::machine::{CStr, Machine, Note, Protection, Ptr, Result, Stop};
use crate::objc::layout::ListHeader;
use crate::objc::lists::EntryList;
use crate::objc::{Class, image, realize, registry};
use crate::trace::Event;
use crate::{dyld, machine};

/// What the `copy...List` functions give: a block that ends in a zeroed entry, or null for none.
pub fn copy_list<T: Pod>(m: &mut Machine, items: &[T], count: Ptr<u32>) -> Result<Ptr<T>> {
    count.write_unless_null(m, items.len() as u32)?;
    if items.is_empty() {
        return Ok(Ptr::NULL);
    }
    let block = m.alloc((size_of_val(items) + size_of::<T>()) as u64)?;
    m.mem.write_bytes(block, bytemuck::cast_slice(items))?;
    Ok(Ptr::new(block))
}

/// A copy of a string that the runtime keeps, unless the string can neither change nor go away.
pub fn keep_string(m: &mut Machine, string: CStr) -> Result<CStr> {
    let is_read_only = m
        .mem
        .pages
        .protection(string.0)
        .is_some_and(|protection| !protection.contains(Protection::WRITE));
    let stays = dyld::image_containing(m, string.0).is_some_and(|image| !image::is_bundle(image));
    // The types of a method that objemu lacks are passed on unread.
    if is_read_only && stays || dyld::missing_import_at(m, string.0).is_some() {
        return Ok(string);
    }
    let bytes = bytes_or_empty(m, string)?;
    m.alloc_c_str(&bytes)
}

pub fn bytes_or_empty(m: &Machine, string: CStr) -> Result<Vec<u8>> {
    match string {
        CStr::NULL => Ok(Vec::new()),
        _ => string.bytes(m).map(<[u8]>::to_vec),
    }
}

/// A class that the guest passed, checked and realized. `None` for nil or a disabled class.
pub fn usable(m: &mut Machine, class: Class) -> Result<Option<Class>> {
    let class = Class(machine::layout::strip_signature(class.0));
    if class.is_nil() {
        return Ok(None);
    }
    registry::check_is_known(m, class)?;
    if class.metaclass(m)?.is_nil() {
        return Ok(None);
    }
    Ok(Some(realize(m, class)?).filter(|class| !class.is_nil()))
}

/// Gives `answer` for a [`usable`] class, and zero for any other.
pub fn with_class<T: Default>(
    m: &mut Machine,
    class: Class,
    answer: impl FnOnce(&mut Machine, Class) -> Result<T>,
) -> Result<T> {
    usable(m, class)?.map_or(Ok(T::default()), |class| answer(m, class))
}

/// `change` is the function that the guest called.
pub fn trace_change(
    m: &mut Machine,
    class: Class,
    change: &str,
    detail: impl FnOnce(&mut Machine) -> Result<String>,
) -> Result<()> {
    let describe = |m: &mut Machine| {
        Ok(Event::Modify {
            class: class.name(m)?,
            meta: class.is_meta(m)?,
            change: change.to_owned(),
            detail: detail(m)?,
        })
    };
    match m.shows(m.is_internal()) {
        true => m.trace(describe),
        false => m.observe(|m| describe(m).map(Note::InternalChange)),
    }
}

pub fn grow_block(m: &mut Machine, block: u64, size: u64) -> Result<u64> {
    m.try_realloc(block, size)?
        .ok_or_else(|| Stop::abort("out of memory: a list of the runtime's cannot grow"))
}

/// Adds to a list that the runtime allocated, or makes one in place of null.
pub fn append_entry<T: Pod>(m: &mut Machine, list: &mut u64, entry: T) -> Result<()> {
    let (count, size) = (EntryList::read(m, *list)?.count, size_of::<T>() as u64);
    let offset = size_of::<ListHeader>() as u64 + count * size;
    *list = grow_block(m, *list, offset + size)?;
    m.mem.write(
        *list,
        ListHeader {
            entry_size_and_flags: size as u32,
            count: count as u32 + 1,
        },
    )?;
    m.mem.write(*list + offset, entry)
}
