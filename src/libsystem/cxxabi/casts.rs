//! The conversions that `catch` and `dynamic_cast` make at run time.

use bytemuck::{Pod, Zeroable};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::exceptions::Thrown;
use super::type_info::{CAN_CATCH_SLOT, CONST, Kind, TypeInfo, VTABLE_PREFIX};
use crate::dyld::Exports;
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Ptr, Result, Stop};

type Type = Ptr<TypeInfo>;

/// More bases, or levels of pointer, are taken for a loop.
const MAX_PARTS: usize = 1 << 16;
const VIRTUAL_BASE: i64 = 1;
const PUBLIC_BASE: i64 = 2;
/// `const`, `volatile` and `restrict`: a conversion may add them.
const QUALIFIERS: u32 = 0x07;
/// `transaction_safe` and `noexcept`: a conversion may drop them.
const FUNCTION_PROMISES: u32 = 0x60;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Base {
    class: Type,
    offset_and_flags: i64,
}

/// What a pointer's type adds to `type_info`. A member pointer's class comes next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PointerFields {
    flags: u32,
    padding: u32,
    pointee: Type,
}

pub fn exports(e: &mut Exports) {
    e.function("__dynamic_cast", dynamic_cast);
}

fn fields<T>(type_info: Type) -> Ptr<T> {
    type_info.field(size_of::<TypeInfo>())
}

fn endless() -> Stop {
    Stop::abort("corrupt type information: a type contains itself")
}

/// An object, or one of its bases.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Part {
    class: u64,
    address: u64,
    is_public: bool,
}

fn direct_bases(m: &Machine, class: Type) -> Result<Vec<Base>> {
    match class.kind(m)? {
        Some(Kind::SingleBase) => Ok(vec![Base {
            class: fields(class).read(m)?,
            offset_and_flags: PUBLIC_BASE,
        }]),
        Some(Kind::ManyBases) => {
            let [_flags, count] = fields::<[u32; 2]>(class).read(m)?;
            m.mem.read_array(fields::<u64>(class).at(1).0, count.into())
        }
        _ => Ok(Vec::new()),
    }
}

/// The parts of class `wanted` within an object of `class`, once for each access to them. With a
/// null object the addresses only tell the parts apart.
fn parts(m: &Machine, class: Type, object: u64, wanted: Type) -> Result<Vec<Part>> {
    let mut all = IndexSet::<Part, FxBuildHasher>::default();
    all.insert(Part {
        class: class.0,
        address: object,
        is_public: true,
    });
    let (mut found, mut visited, mut edges) = (Vec::new(), 0, 0);
    while let Some(&part) = all.get_index(visited) {
        visited += 1;
        if wanted.is_same_type(m, Ptr::new(part.class))? {
            found.push(part);
            continue;
        }
        for base in direct_bases(m, Ptr::new(part.class))? {
            edges += 1;
            if edges > MAX_PARTS {
                return Err(endless());
            }
            let offset = base.offset_and_flags >> 8;
            let address = match base.offset_and_flags & VIRTUAL_BASE {
                0 => part.address.wrapping_add_signed(offset),
                _ if object == 0 => base.class.0 << 24,
                _ => {
                    let vtable = strip_signature(m.mem.read(part.address)?);
                    part.address
                        .wrapping_add(m.mem.read(vtable.wrapping_add_signed(offset))?)
                }
            };
            let is_public = part.is_public && base.offset_and_flags & PUBLIC_BASE != 0;
            all.insert(Part {
                class: base.class.0,
                address,
                is_public,
            });
        }
    }
    Ok(found)
}

/// The address of the one part listed, if some path to it is public.
fn unambiguous(parts: &[Part]) -> Option<u64> {
    let address = parts.iter().find(|part| part.is_public)?.address;
    parts
        .iter()
        .all(|part| part.address == address)
        .then_some(address)
}

fn upcast(m: &Machine, class: Type, object: u64, base: Type) -> Result<Option<u64>> {
    let address = unambiguous(&parts(m, class, object, base)?);
    Ok(address.map(|address| if object == 0 { 0 } else { address }))
}

fn dynamic_cast(m: &mut Machine, object: u64, from: Type, to: Type) -> Result<u64> {
    let vtable = strip_signature(m.mem.read(object)?);
    let [offset_to_top, class] = m.mem.read::<[u64; 2]>(vtable.wrapping_sub(VTABLE_PREFIX))?;
    let (whole, class) = (
        object.wrapping_add(offset_to_top),
        Ptr::new(strip_signature(class)),
    );
    let paths_to_object = |class: Type, address: u64| -> Result<Vec<Part>> {
        let mut paths = parts(m, class, address, from)?;
        paths.retain(|part| part.address == object);
        Ok(paths)
    };
    let targets = parts(m, class, whole, to)?;
    let mut derived = Vec::new();
    for target in &targets {
        let paths = paths_to_object(Ptr::new(target.class), target.address)?;
        derived.extend(paths.iter().map(|path| Part {
            is_public: path.is_public,
            ..*target
        }));
    }
    if let Some(address) = unambiguous(&derived) {
        return Ok(address);
    }
    let sideways = unambiguous(&paths_to_object(class, whole)?).and(unambiguous(&targets));
    Ok(sideways.unwrap_or(0))
}

/// What a handler of type `caught` is given, if it catches.
pub(super) fn can_catch(m: &mut Machine, caught: Type, thrown: Thrown) -> Result<Option<u64>> {
    let Thrown { object, type_info } = thrown;
    let Some(kind) = caught.kind(m)? else {
        return ask_type(m, caught, thrown);
    };
    let is_null = type_info.kind(m)? == Some(Kind::Plain) && type_info.mangled_name(m)? == b"Dn";
    match kind {
        Kind::Pointer if is_null => Ok(Some(0)),
        Kind::Pointer if type_info.kind(m)? == Some(kind) => {
            convert_pointer(m, type_info, m.mem.read(object)?, caught)
        }
        Kind::MemberPointer if is_null => null_member_pointer(m, caught).map(Some),
        Kind::MemberPointer => Ok(only_qualifies(m, type_info, caught)?.then_some(object)),
        Kind::Class | Kind::SingleBase | Kind::ManyBases => upcast(m, type_info, object, caught),
        _ => Ok(caught.is_same_type(m, type_info)?.then_some(object)),
    }
}

/// Another runtime's type decides for itself.
fn ask_type(m: &mut Machine, caught: Type, thrown: Thrown) -> Result<Option<u64>> {
    let vtable = Ptr::new(strip_signature(caught.read(m)?.vtable));
    let function = vtable.at(CAN_CATCH_SLOT).read(m)?;
    m.with_stack_bytes(8, |m, adjusted| {
        m.mem.write(adjusted, thrown.object)?;
        let catches: bool = m.call(function, (caught, thrown.type_info, adjusted))?;
        catches.then(|| m.mem.read(adjusted)).transpose()
    })
}

fn null_member_pointer(m: &mut Machine, caught: Type) -> Result<u64> {
    let pointee = fields::<PointerFields>(caught).read(m)?.pointee;
    let storage = crate::libsystem::statics::buffer(m, "null member pointers", 24)?;
    m.mem.write(storage, [-1i64, 0, 0])?;
    Ok(storage
        + if pointee.kind(m)? == Some(Kind::Function) {
            8
        } else {
            0
        })
}

fn flags_convert(from: u32, to: u32) -> bool {
    from & !to & QUALIFIERS == 0 && to & !from & FUNCTION_PROMISES == 0
}

fn convert_pointer(m: &Machine, from: Type, pointer: u64, to: Type) -> Result<Option<u64>> {
    if only_qualifies(m, from, to)? {
        return Ok(Some(pointer));
    }
    let from: PointerFields = fields(from).read(m)?;
    let to: PointerFields = fields(to).read(m)?;
    if !flags_convert(from.flags, to.flags) {
        return Ok(None);
    }
    if to.pointee.mangled_name(m)? == b"v" {
        return Ok((from.pointee.kind(m)? != Some(Kind::Function)).then_some(pointer));
    }
    upcast(m, from.pointee, pointer, to.pointee)
}

/// Whether `to` is `from` with qualifiers added where that is safe.
fn only_qualifies(m: &Machine, mut from: Type, mut to: Type) -> Result<bool> {
    for _ in 0..MAX_PARTS {
        if from.is_same_type(m, to)? {
            return Ok(true);
        }
        let kind = to.kind(m)?;
        if from.kind(m)? != kind || !matches!(kind, Some(Kind::Pointer | Kind::MemberPointer)) {
            return Ok(false);
        }
        let owner = |member: Type| fields::<Type>(member).at(2).read(m);
        if kind == Some(Kind::MemberPointer) && !owner(from)?.is_same_type(m, owner(to)?)? {
            return Ok(false);
        }
        let source: PointerFields = fields(from).read(m)?;
        let target: PointerFields = fields(to).read(m)?;
        (from, to) = (source.pointee, target.pointee);
        let may_differ_below = target.flags & CONST != 0;
        if !flags_convert(source.flags, target.flags)
            || !may_differ_below && !from.is_same_type(m, to)?
        {
            return Ok(false);
        }
    }
    Err(endless())
}
