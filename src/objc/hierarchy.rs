//! The tree of realized classes, linked through each `class_rw_t`. A root class's subclasses
//! include its metaclass.

use super::class::Trait;
use super::types::Class;
use super::{log, overrides};
use crate::machine::{Machine, Ptr, Result, Stop};

#[derive(Clone, Copy, Default)]
struct Tree {
    first_root: Class,
    /// Bounds every walk, as the guest can overwrite the links.
    linked: usize,
    generation: u64,
    /// The guest's copy of `generation`, once it has asked for one.
    published: Ptr<u64>,
}

/// A longer walk along a list of siblings is remembered.
const SHORT_WALK: usize = 32;

/// The parent of a class, and the sibling that leads to it, as the links run only one way. Classes
/// join a list at its head, so those that have no entry come before all those that have one.
#[derive(Clone, Default)]
struct Predecessors(imbl::HashMap<Class, (Class, Class)>);

fn tree(m: &Machine) -> Tree {
    m.state().copied().unwrap_or_default()
}

fn corrupt(m: &mut Machine) -> Stop {
    log::fatal(m, "Memory corruption in class list.")
}

/// With nil, the first root class.
fn first_child(m: &Machine, parent: Class) -> Result<Class> {
    Ok(if parent.is_nil() {
        tree(m).first_root
    } else {
        parent.rw(m)?.read(m)?.first_subclass
    })
}

fn set_first_child(m: &mut Machine, parent: Class, child: Class) -> Result<()> {
    if parent.is_nil() {
        m.state_mut::<Tree>().first_root = child;
        return Ok(());
    }
    parent.rw(m)?.update(m, |rw| rw.first_subclass = child)
}

fn next_sibling(m: &Machine, class: Class) -> Result<Class> {
    Ok(class.rw(m)?.read(m)?.next_sibling)
}

/// Adds a realized class under its superclass, or as a root under nil, and passes traits down.
pub fn link(m: &mut Machine, superclass: Class, class: Class) -> Result<()> {
    class.note_instance_size(m)?;
    let sibling = first_child(m, superclass)?;
    class.rw(m)?.update(m, |rw| rw.next_sibling = sibling)?;
    set_first_child(m, superclass, class)?;
    count_links(m, 1)?;
    if superclass.is_nil() {
        return Ok(());
    }
    let is_under_root = superclass.superclass(m)?.is_nil();
    for inherited in [
        Trait::CxxConstructor,
        Trait::CxxDestructor,
        Trait::CustomDeallocInitiation,
        Trait::RawIsa,
    ] {
        if superclass.has(m, inherited)? && !(inherited == Trait::RawIsa && is_under_root) {
            class.set_trait(m, inherited, true)?;
        }
    }
    overrides::scan_added_subclass(m, superclass, class)
}

/// Nil for the first of its siblings.
fn predecessor(m: &mut Machine, superclass: Class, class: Class) -> Result<Class> {
    let noted = |m: &Machine, class: Class| m.state::<Predecessors>()?.0.get(&class).copied();
    if let Some((parent, previous)) = noted(m, class)
        && parent == superclass
        && next_sibling(m, previous)? == class
    {
        return Ok(previous);
    }
    let (mut walked, mut found) = (vec![Class::NIL], None);
    let mut current = first_child(m, superclass)?;
    while !current.is_nil() && walked.len() <= tree(m).linked {
        if current == class {
            found = walked.last().copied();
        }
        if found.is_some() && (walked.len() <= SHORT_WALK || noted(m, current).is_some()) {
            break;
        }
        walked.push(current);
        current = next_sibling(m, current)?;
    }
    if walked.len() > SHORT_WALK {
        let pairs = walked[1..].windows(2);
        let known = &mut m.state_mut::<Predecessors>().0;
        known.extend(pairs.map(|pair| (pair[1], (superclass, pair[0]))));
    }
    found.ok_or_else(|| corrupt(m))
}

pub fn unlink(m: &mut Machine, superclass: Class, class: Class) -> Result<()> {
    let (previous, next) = (predecessor(m, superclass, class)?, next_sibling(m, class)?);
    if m.state::<Predecessors>().is_some() {
        let known = &mut m.state_mut::<Predecessors>().0;
        known.remove(&class);
        if known.remove(&next).is_some() && !previous.is_nil() {
            known.insert(next, (superclass, previous));
        }
    }
    count_links(m, -1)?;
    match previous {
        Class::NIL => set_first_child(m, superclass, next),
        _ => previous.rw(m)?.update(m, |rw| rw.next_sibling = next),
    }
}

fn count_links(m: &mut Machine, change: isize) -> Result<()> {
    let tree = m.state_mut::<Tree>();
    tree.linked = tree.linked.saturating_add_signed(change);
    tree.generation += 1;
    let Tree {
        generation,
        published,
        ..
    } = *tree;
    published.write_unless_null(m, generation)
}

/// Makes a variable that changes whenever a class is realized or removed.
pub fn publish_generation(m: &mut Machine) -> Result<u64> {
    let variable = m.static_value(tree(m).generation)?;
    m.state_mut::<Tree>().published = Ptr::new(variable);
    Ok(variable)
}

/// A realized class and all below it, parents first; with `None`, every realized class.
pub fn subtree(m: &mut Machine, top: Option<Class>) -> Result<Vec<Class>> {
    let mut classes = Vec::new();
    visit_subtree(m, top, |_, class| {
        classes.push(class);
        Ok(true)
    })?;
    Ok(classes)
}

/// Like [`subtree`], but goes below a class only if `visit` gives true.
pub fn visit_subtree(
    m: &mut Machine,
    top: Option<Class>,
    mut visit: impl FnMut(&mut Machine, Class) -> Result<bool>,
) -> Result<()> {
    let mut unvisited = vec![(top.unwrap_or(tree(m).first_root), Class::NIL)];
    // A class that is being realized may be walked before it is linked.
    let mut allowance = tree(m).linked + 1;
    while let Some((class, parent)) = unvisited.pop() {
        if class.is_nil() {
            continue;
        }
        allowance = allowance.checked_sub(1).ok_or_else(|| corrupt(m))?;
        if Some(class) != top {
            unvisited.push((next_sibling(m, class)?, parent));
            // The guest has overwritten the superclass pointer, perhaps to make a cycle.
            if class.superclass(m)? != parent {
                class.inherits_from(m, Class::NIL)?;
            }
        }
        if visit(m, class)? {
            unvisited.push((first_child(m, class)?, class));
        }
    }
    Ok(())
}
