//! Sizes, alignments and offsets.

use super::{Field, Kind, Qualifiers, Type};

impl Type {
    pub(super) fn new(kind: Kind, size: u64, alignment: u64) -> Self {
        Self {
            kind,
            qualifiers: Qualifiers::empty(),
            size,
            alignment,
        }
    }

    pub(super) fn scalar(kind: Kind, size: u64) -> Self {
        Self::new(kind, size, size.max(1))
    }

    /// The offsets and types of the parts of a struct, array or complex number. A union has its first.
    pub fn members(&self) -> Option<Vec<(usize, &Type)>> {
        let (element, count) = match &self.kind {
            Kind::Struct(aggregate) | Kind::Union(aggregate) => {
                let count = if matches!(self.kind, Kind::Union(_)) {
                    1
                } else {
                    usize::MAX
                };
                let fields = aggregate.fields.iter().take(count);
                return Some(
                    fields
                        .map(|field| (field.offset as usize, &field.ty))
                        .collect(),
                );
            }
            Kind::Array { element, length } => (element, if self.size == 0 { 0 } else { *length }),
            Kind::Complex(element) => (element, 2),
            _ => return None,
        };
        Some(
            (0..count)
                .map(|index| ((index * element.size) as usize, &**element))
                .collect(),
        )
    }

    /// The size of the floats and their number, if the type holds floats of one size and no more.
    pub fn uniform_floats(&self) -> Option<(u64, u64)> {
        let member_size = match &self.kind {
            Kind::Float => self.size,
            Kind::Complex(element) | Kind::Array { element, .. } => element.uniform_floats()?.0,
            Kind::Struct(aggregate) | Kind::Union(aggregate) => {
                let fields = aggregate.fields.iter().filter(|field| field.ty.size != 0);
                let mut sizes = fields.map(|field| Some(field.ty.uniform_floats()?.0));
                let first = sizes.next()??;
                sizes.all(|size| size == Some(first)).then_some(first)?
            }
            _ => return None,
        };
        Some((member_size, self.size / member_size))
    }
}

/// Sets each field's offset, and gives the size and alignment of the whole.
pub fn place_fields(fields: &mut [Field], is_union: bool) -> (u64, u64) {
    let (mut end_bit, mut alignment) = (0u64, 1);
    for field in fields {
        let free_bit = if is_union { 0 } else { end_bit };
        let unit_bits = field.ty.alignment * 8;
        let (first_bit, bits) = match field.ty.kind {
            Kind::BitField { bits: bits @ 1.. }
                if free_bit % unit_bits + u64::from(bits) <= unit_bits =>
            {
                (free_bit, bits.into())
            }
            Kind::BitField { bits } => (free_bit.next_multiple_of(unit_bits), bits.into()),
            _ => (free_bit.next_multiple_of(unit_bits), field.ty.size * 8),
        };
        field.offset = first_bit / 8;
        end_bit = end_bit.max(first_bit + bits);
        alignment = alignment.max(field.ty.alignment);
    }
    (end_bit.div_ceil(8).next_multiple_of(alignment), alignment)
}
