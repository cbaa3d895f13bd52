//! The runtime's pointer types.

use bytemuck::{Pod, Zeroable};

use crate::machine::{Shape, Value};

macro_rules! pointer_type {
    ($(#[$doc:meta])* $name:ident, $encoding:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub u64);

        impl $name {
            pub const NIL: Self = Self(0);

            pub fn is_nil(self) -> bool {
                self == Self::NIL
            }
        }

        impl Value for $name {
            const SHAPE: Shape = Shape::POINTER;
            const ENCODING: &'static str = $encoding;
        }
    };
}

pointer_type!(Id, "@");
pointer_type!(Class, "#");
pointer_type!(Sel, ":");
pointer_type!(
    /// Unsigned on the host; see [`Imp::for_guest`].
    Imp,
    "^?"
);
pointer_type!(
    /// An entry of a method list. Bit 0 marks an entry of a relative list.
    Method,
    "^{objc_method=}"
);
pointer_type!(Protocol, "@");

impl From<Class> for Id {
    fn from(class: Class) -> Self {
        Self(class.0)
    }
}

impl Id {
    pub fn is_tagged(self) -> bool {
        (self.0 as i64) < 0
    }

    pub fn is_tagged_or_nil(self) -> bool {
        self.0 as i64 <= 0
    }
}
