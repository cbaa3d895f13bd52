//! Sorting by the guest's comparisons.

use crate::frameworks::foundation::array::array_items;
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, ClassBuilder, Id, Sel, send};

#[derive(Clone, Copy)]
pub enum Comparator {
    Selector(Sel),
    Block(Id),
    Function(u64, Ptr<()>),
    /// An array of NSSortDescriptor.
    Descriptors(Id),
}

impl Comparator {
    pub fn compare(self, m: &mut Machine, first: Id, second: Id) -> Result<i64> {
        m.count_host_call()?;
        match self {
            Self::Selector(selector) => objc::send_selector(m, first, selector, (second,)),
            Self::Block(block) => m.call(block::function(m, block.0)?, (block, first, second)),
            Self::Function(function, context) => m.call(function, (first, second, context)),
            Self::Descriptors(descriptors) => {
                for descriptor in array_items(m, descriptors)? {
                    match send(m, descriptor, "compareObject:toObject:", (first, second))? {
                        0i64 => {}
                        order => return Ok(order),
                    }
                }
                Ok(0)
            }
        }
    }

    /// A stable merge sort, with the comparisons of CoreFoundation's. Unlike the standard library's,
    /// it gives some permutation, and does not panic, whatever the comparator answers.
    pub fn sort_by_key<T: Copy>(
        self,
        m: &mut Machine,
        items: &mut [T],
        key: fn(T) -> Id,
    ) -> Result<()> {
        if items.len() < 2 {
            return Ok(());
        }
        if let [_, _, _] = items {
            self.sort_by_key(m, &mut items[..2], key)?;
            if self.compare(m, key(items[1]), key(items[2]))? > 0 {
                items.swap(1, 2);
                self.sort_by_key(m, &mut items[..2], key)?;
            }
            return Ok(());
        }
        let middle = items.len() / 2;
        self.sort_by_key(m, &mut items[..middle], key)?;
        self.sort_by_key(m, &mut items[middle..], key)?;
        if items.len() > 16 && self.compare(m, key(items[middle - 1]), key(items[middle]))? <= 0 {
            return Ok(());
        }
        let (mut right, mut out) = (middle, 0);
        let first_half = items[..middle].to_vec();
        for left in first_half {
            while right < items.len() && self.compare(m, key(left), key(items[right]))? > 0 {
                items[out] = items[right];
                (right, out) = (right + 1, out + 1);
            }
            items[out] = left;
            out += 1;
        }
        Ok(())
    }

    pub fn sorted(self, m: &mut Machine, mut objects: Vec<Id>) -> Result<Vec<Id>> {
        self.sort_by_key(m, &mut objects, |object| object)
            .map(|()| objects)
    }
}

/// The methods that sort with a selector, a block, and options and a block. Every sort is stable.
pub fn describe_sorts<R: crate::machine::Passed + 'static>(
    c: &mut ClassBuilder,
    [by_selector, by_block, with_options]: [&'static str; 3],
    sort: fn(&mut Machine, Id, Comparator) -> Result<R>,
) {
    c.method(
        by_selector,
        move |m: &mut Machine, this: Id, selector: Sel| {
            sort(m, this, Comparator::Selector(selector))
        },
    );
    c.method(by_block, move |m: &mut Machine, this: Id, block: Id| {
        sort(m, this, Comparator::Block(block))
    });
    c.method(
        with_options,
        move |m: &mut Machine, this: Id, _: u64, block: Id| sort(m, this, Comparator::Block(block)),
    );
}
