//! What `valueForKey:` gives for a to-many property that has only accessors for its members: a
//! collection that asks the owner each time.

use super::{capitalized, find_method};
use crate::dyld::Exports;
use crate::frameworks::foundation::index_set::new_index_set;
use crate::frameworks::support::objects::new_instance;
use crate::machine::{Arguments, Machine, Passed, Result};
use crate::objc::{self, ClassBuilder, Id, Sel, define_class, send};

const ARRAY: &str = "NSKeyValueArray";
const ORDERED_SET: &str = "NSKeyValueOrderedSet";
const SET: &str = "NSKeyValueSet";

objc::state!(
    struct Members {
        #[strong]
        owner: Id,
        /// The owner's accessors; null for those that it lacks.
        count: Sel,
        at_index: Sel,
        at_indexes: Sel,
        index_of: Sel,
        enumerator: Sel,
        member: Sel,
    }
);

pub fn proxy(m: &mut Machine, owner: Id, key: &str) -> Result<Option<Id>> {
    let (class, upper) = (owner.class(m)?, capitalized(key));
    let mut find = |name: String| Ok(find_method(m, class, name)?.map(|(selector, _)| selector));
    let count: Result<_> = find(format!("countOf{upper}"));
    let Some(count) = count? else {
        return Ok(None);
    };
    let at_index = find(format!("objectIn{upper}AtIndex:"))?;
    let at_indexes = find(format!("{key}AtIndexes:"))?;
    let index_of = find(format!("indexIn{upper}OfObject:"))?;
    let enumerator = find(format!("enumeratorOf{upper}"))?;
    let member = find(format!("memberOf{upper}:"))?;
    let name = match (at_index.or(at_indexes), index_of, enumerator.and(member)) {
        (Some(_), Some(_), _) => ORDERED_SET,
        (Some(_), None, _) => ARRAY,
        (None, _, Some(_)) => SET,
        (None, _, None) => return Ok(None),
    };
    let proxy = new_instance(m, name)?;
    Members::owner.set(m, proxy, owner)?;
    for (field, selector) in [
        (Members::count, Some(count)),
        (Members::at_index, at_index),
        (Members::at_indexes, at_indexes),
        (Members::index_of, index_of),
        (Members::enumerator, enumerator),
        (Members::member, member),
    ] {
        field.set(m, proxy, selector.unwrap_or(Sel::NIL))?;
    }
    Ok(Some(proxy))
}

fn ask<R: Passed>(
    m: &mut Machine,
    this: Id,
    accessor: fn(Members) -> Sel,
    arguments: impl Arguments,
) -> Result<R> {
    let (owner, selector) = (
        Members::owner.get(m, this)?,
        accessor(Members::of(this).read(m)?),
    );
    objc::send_selector(m, owner, selector, arguments)
}

fn describe_counted(c: &mut ClassBuilder) {
    c.state::<Members>();
    c.method("count", |m: &mut Machine, this: Id| {
        ask::<u64>(m, this, |it| it.count, ())
    });
}

fn describe_indexed(c: &mut ClassBuilder) {
    describe_counted(c);
    c.method("objectAtIndex:", |m: &mut Machine, this: Id, index: u64| {
        if Members::at_index.get(m, this)? != Sel::NIL {
            return ask::<Id>(m, this, |it| it.at_index, (index,));
        }
        let indexes = new_index_set(m, vec![index])?;
        let objects: Id = ask(m, this, |it| it.at_indexes, (indexes,))?;
        send(m, objects, "objectAtIndex:", (0u64,))
    });
}

pub fn exports(e: &mut Exports) {
    define_class(e, ARRAY, Some("NSArray"), describe_indexed);
    define_class(e, ORDERED_SET, Some("NSOrderedSet"), |c| {
        describe_indexed(c);
        c.method("indexOfObject:", |m: &mut Machine, this: Id, object: Id| {
            ask::<u64>(m, this, |it| it.index_of, (object,))
        });
    });
    define_class(e, SET, Some("NSSet"), |c| {
        describe_counted(c);
        c.method("member:", |m: &mut Machine, this: Id, object: Id| {
            ask::<Id>(m, this, |it| it.member, (object,))
        });
        c.method("objectEnumerator", |m: &mut Machine, this: Id| {
            ask::<Id>(m, this, |it| it.enumerator, ())
        });
    });
}
