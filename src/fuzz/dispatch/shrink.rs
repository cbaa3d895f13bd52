//! Removes from a failing case whatever it can do without.

use super::case::{Case, Definition, Op};

/// A part of one of the lists in a case, which are numbered with outer ones first.
struct Cut {
    /// How many lists to pass by.
    skip: usize,
    range: std::ops::Range<usize>,
}

impl Cut {
    /// Gives the list's former length, if it is the chosen one.
    fn of<T>(&mut self, list: &mut Vec<T>) -> Option<usize> {
        if self.skip > 0 {
            self.skip -= 1;
            return None;
        }
        let length = list.len();
        list.drain(self.range.start.min(length)..self.range.end.min(length));
        Some(length)
    }

    fn of_ops(&mut self, ops: &mut Vec<Op>) -> Option<usize> {
        self.of(ops).or_else(|| {
            ops.iter_mut().find_map(|op| {
                let Op::Open(images) = op else { return None };
                self.of(images).or_else(|| {
                    (images.iter_mut()).find_map(|image| self.of_image(&mut image.definitions))
                })
            })
        })
    }

    fn of_image(&mut self, definitions: &mut Vec<Definition>) -> Option<usize> {
        self.of(definitions).or_else(|| {
            definitions.iter_mut().find_map(|definition| {
                let (Definition::Class(_, _, methods) | Definition::Category(_, methods)) =
                    definition;
                self.of(methods)
            })
        })
    }
}

/// The case without part of its nth list, and that list's former length.
fn without(case: &Case, nth: usize, range: std::ops::Range<usize>) -> Option<(Case, usize)> {
    let (mut case, mut cut) = (case.clone(), Cut { skip: nth, range });
    let length = (cut.of_ops(&mut case.ops))
        .or_else(|| case.scripts.iter_mut().find_map(|ops| cut.of_ops(ops)))?;
    Some((case, length))
}

/// In the result, no single operation, image, definition or method can go.
pub fn shrink(mut case: Case, mut fails: impl FnMut(&Case) -> bool) -> Case {
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        let mut nth = 0;
        while let Some((_, mut length)) = without(&case, nth, 0..0) {
            let mut size = length.next_power_of_two();
            while size > 0 {
                for start in (0..length).step_by(size).rev() {
                    if let Some((smaller, _)) = without(&case, nth, start..start + size)
                        && fails(&smaller)
                    {
                        length -= size.min(length - start);
                        (case, has_shrunk) = (smaller, true);
                    }
                }
                size /= 2;
            }
            nth += 1;
        }
    }
    case
}
