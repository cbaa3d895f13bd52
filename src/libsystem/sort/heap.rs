//! Darwin's `heapsort`, which is Floyd's bottom-up form.

use super::Array;
use crate::machine::{Machine, Result};

pub fn sort(m: &mut Machine, array: Array) -> Result<()> {
    for mut parent in (0..array.count / 2).rev() {
        while let Some(child) = larger_child(m, array, parent)? {
            if array.compare(m, child, parent)? <= 0 {
                break;
            }
            array.swap(m, parent, child)?;
            parent = child;
        }
    }
    array.with_scratch(m, 1, |m, displaced| {
        for last in (1..array.count).rev() {
            m.mem.copy(displaced.base, array.at(last), array.size)?;
            array.copy(m, last, 0)?;
            fill_top(m, array.part(0..last), displaced.base)?;
        }
        Ok(())
    })
}

fn larger_child(m: &mut Machine, heap: Array, parent: u64) -> Result<Option<u64>> {
    let left = 2 * parent + 1;
    let prefers_right = left + 1 < heap.count && heap.compare(m, left, left + 1)? < 0;
    Ok((left < heap.count).then_some(left + u64::from(prefers_right)))
}

/// The hole at the top sinks to a leaf, and rises again to where the element belongs.
fn fill_top(m: &mut Machine, heap: Array, element: u64) -> Result<()> {
    let mut hole = 0;
    while let Some(child) = larger_child(m, heap, hole)? {
        heap.copy(m, hole, child)?;
        hole = child;
    }
    while hole > 0 {
        let parent = (hole - 1) / 2;
        if heap.by.compare(m, element, heap.at(parent))? < 0 {
            break;
        }
        heap.copy(m, hole, parent)?;
        hole = parent;
    }
    m.mem.copy(heap.at(hole), element, heap.size)
}
