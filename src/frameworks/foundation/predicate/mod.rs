//! NSPredicate, NSCompoundPredicate, and filtering with them.

mod evaluate;
mod parse;

use super::array::mutation::keep_if;
use super::array::{array_items, new_array};
use super::collection::cluster::{describe_abstract, describe_copy_as_retain, instantiate};
use super::collection::description::text_of;
use super::collection::{all, filtered, invalid_argument};
use super::dictionary::{dictionary_entries, new_dictionary};
use super::null::null;
use super::number::new_typed_number;
use super::ordered_set::new_ordered_set;
use super::set::methods::keep_members;
use super::set::{new_set, set_items};
use super::string::{new_string, string_value};
use crate::dyld::Exports;
use crate::frameworks::support::objects::{construct, is_kind_of};
use crate::libsystem::block;
use crate::machine::{Machine, Result, Stop, VaList, Variadic};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, extend_class, send};
use evaluate::Scope;

const EVALUATE: &str = "evaluateWithObject:substitutionVariables:";
const SUBSTITUTE: &str = "predicateWithSubstitutionVariables:";
const FORMATTED: &str = "__NSFormatPredicate";
const NOT: u64 = 0;
const AND: u64 = 1;
const OR: u64 = 2;

objc::state!(
    struct Stored {
        /// The format, the block or the subpredicates.
        #[strong]
        source: Id,
        #[strong]
        arguments: Id,
        #[strong]
        bindings: Id,
        compound_type: u64,
    }
);

fn stored(m: &Machine, this: Id) -> Result<Stored> {
    Stored::of(this).read(m)
}

fn new_predicate(
    m: &mut Machine,
    class: &'static str,
    [source, arguments, bindings]: [Id; 3],
) -> Result<Id> {
    let mut copy = |object: Id| send(m, object, "copy", ());
    let stored = Stored {
        source: copy(source)?,
        arguments: copy(arguments)?,
        bindings: copy(bindings)?,
        compound_type: 0,
    };
    instantiate(m, class, stored).and_then(|predicate| objc::autorelease(m, predicate))
}

fn parsed(m: &mut Machine, format: Id) -> Result<(parse::Predicate, Vec<u8>)> {
    let format = string_value(m, format)?;
    parse::parse(&format).map_err(|error| match error {
        parse::Error::Syntax => {
            invalid_argument(m, format!("Unable to parse the format string \"{format}\""))
        }
        parse::Error::Unimplemented(what) => {
            Stop::unimplemented(format!("a predicate format with {what}"))
        }
    })
}

fn with_list(m: &mut Machine, _: Class, format: Id, mut list: VaList) -> Result<Id> {
    let mut arguments = Vec::new();
    for encoding in parsed(m, format)?.1 {
        arguments.push(match (encoding, list.next::<u64>(m)?) {
            (b'@' | b'*', 0) => null(m)?,
            (b'@', object) => Id(object),
            (b'*', text) => new_string(m, &m.mem.text(text)?)?,
            (_, bits) => new_typed_number(m, encoding, bits)?,
        });
    }
    new_array(m, &arguments)
        .and_then(|arguments| new_predicate(m, FORMATTED, [format, arguments, Id::NIL]))
}

/// What was substituted first stays.
fn merged(m: &mut Machine, first: Id, second: Id) -> Result<Id> {
    let entries = [
        dictionary_entries(m, first)?,
        dictionary_entries(m, second)?,
    ]
    .concat();
    new_dictionary(m, &entries)
}

fn format_of(m: &mut Machine, predicate: Id) -> Result<String> {
    send(m, predicate, "predicateFormat", ()).and_then(|format| text_of(m, format))
}

fn describe_predicate(c: &mut ClassBuilder) {
    describe_copy_as_retain(c);
    describe_abstract(c, "NSPredicate", &[EVALUATE, "predicateFormat"]);
    c.class_method(
        "predicateWithFormat:",
        |m: &mut Machine, class: Class, format: Id, Variadic(list): Variadic| {
            with_list(m, class, format, list)
        },
    );
    c.class_method("predicateWithFormat:arguments:", with_list);
    c.class_method(
        "predicateWithFormat:argumentArray:",
        |m: &mut Machine, _: Class, format: Id, arguments: Id| {
            if parsed(m, format)?.1.len() > array_items(m, arguments)?.len() {
                return Err(invalid_argument(
                    m,
                    "Insufficient arguments for conversion characters specified in format string.",
                ));
            }
            new_predicate(m, FORMATTED, [format, arguments, Id::NIL])
        },
    );
    c.class_method(
        "predicateWithValue:",
        |m: &mut Machine, _: Class, value: bool| {
            new_string(m, &format!("{value}PREDICATE"))
                .and_then(|format| new_predicate(m, FORMATTED, [format, Id::NIL, Id::NIL]))
        },
    );
    c.class_method(
        "predicateWithBlock:",
        |m: &mut Machine, _: Class, block: Id| {
            new_predicate(m, "NSBlockPredicate", [block, Id::NIL, Id::NIL])
        },
    );
    c.method(
        "evaluateWithObject:",
        |m: &mut Machine, this: Id, object: Id| send::<bool>(m, this, EVALUATE, (object, Id::NIL)),
    );
    c.method("description", |m: &mut Machine, this: Id| {
        send::<Id>(m, this, "predicateFormat", ())
    });
    c.method("isEqual:", |m: &mut Machine, this: Id, other: Id| {
        Ok(is_kind_of(m, other, "NSPredicate")? && format_of(m, this)? == format_of(m, other)?)
    });
    c.method("hash", |m: &mut Machine, this: Id| {
        Ok(format_of(m, this)?.len() as u64)
    });
}

/// `test` is given the predicate's fields with all the bindings that apply.
fn describe_leaf(
    c: &mut ClassBuilder,
    class: &'static str,
    test: fn(&mut Machine, Stored, Id) -> Result<bool>,
) {
    c.state::<Stored>();
    c.method(
        EVALUATE,
        move |m: &mut Machine, this: Id, object: Id, bindings: Id| {
            let stored = stored(m, this)?;
            let bindings = if stored.bindings.is_nil() {
                bindings
            } else {
                merged(m, stored.bindings, bindings)?
            };
            test(m, Stored { bindings, ..stored }, object)
        },
    );
    c.method(SUBSTITUTE, move |m: &mut Machine, this: Id, added: Id| {
        let Stored {
            source,
            arguments,
            bindings,
            ..
        } = stored(m, this)?;
        merged(m, bindings, added)
            .and_then(|bindings| new_predicate(m, class, [source, arguments, bindings]))
    });
}

fn describe_formatted(c: &mut ClassBuilder) {
    describe_leaf(
        c,
        FORMATTED,
        |m,
         Stored {
             source,
             arguments,
             bindings,
             ..
         },
         object| {
            let (predicate, _) = parsed(m, source)?;
            objc::with_pool(m, |m| {
                Scope {
                    object,
                    arguments,
                    bindings,
                }
                .test(m, &predicate)
            })
        },
    );
    c.method("predicateFormat", |m: &mut Machine, this: Id| {
        let Stored {
            source,
            arguments,
            bindings,
            ..
        } = stored(m, this)?;
        let (predicate, _) = parsed(m, source)?;
        Scope {
            object: Id::NIL,
            arguments,
            bindings,
        }
        .show(m, &predicate)
        .and_then(|text| new_string(m, &text))
    });
}

fn describe_block(c: &mut ClassBuilder) {
    describe_leaf(c, "NSBlockPredicate", |m, stored, object| {
        m.call(
            block::function(m, stored.source.0)?,
            (stored.source, object, stored.bindings),
        )
    });
    c.method("predicateFormat", |m: &mut Machine, this: Id| {
        new_string(
            m,
            &format!("BLOCKPREDICATE({:#x})", stored(m, this)?.source.0),
        )
    });
}

fn describe_compound(c: &mut ClassBuilder) {
    const INIT: &str = "initWithType:subpredicates:";
    c.state::<Stored>();
    c.method(
        INIT,
        |m: &mut Machine, this: Id, compound_type: u64, parts: Id| {
            let source = send(m, parts, "copy", ())?;
            Stored::of(this)
                .write(
                    m,
                    Stored {
                        source,
                        compound_type,
                        ..Stored::default()
                    },
                )
                .map(|()| this)
        },
    );
    for (selector, kind) in [
        ("andPredicateWithSubpredicates:", AND),
        ("orPredicateWithSubpredicates:", OR),
    ] {
        c.class_method(selector, move |m: &mut Machine, class: Class, parts: Id| {
            construct(m, class, INIT, (kind, parts))
        });
    }
    c.class_method(
        "notPredicateWithSubpredicate:",
        |m: &mut Machine, class: Class, part: Id| {
            new_array(m, &[part]).and_then(|parts| construct(m, class, INIT, (NOT, parts)))
        },
    );
    c.property("compoundPredicateType", Stored::compound_type);
    c.property("subpredicates", Stored::source);
    c.method(
        EVALUATE,
        |m: &mut Machine, this: Id, object: Id, bindings: Id| {
            let Stored {
                source,
                compound_type,
                ..
            } = stored(m, this)?;
            let parts = array_items(m, source)?;
            Ok(all(m, &parts, |m, part| {
                Ok(send::<bool>(m, part, EVALUATE, (object, bindings))? == (compound_type == AND))
            })? != (compound_type == OR))
        },
    );
    c.method(SUBSTITUTE, |m: &mut Machine, this: Id, bindings: Id| {
        let Stored {
            source,
            compound_type,
            ..
        } = stored(m, this)?;
        let parts = array_items(m, source)?
            .into_iter()
            .map(|part| send(m, part, SUBSTITUTE, (bindings,)))
            .collect::<Result<Vec<_>>>()?;
        new_array(m, &parts)
            .and_then(|parts| construct(m, this.class(m)?, INIT, (compound_type, parts)))
    });
    c.method("predicateFormat", |m: &mut Machine, this: Id| {
        let Stored {
            source,
            compound_type,
            ..
        } = stored(m, this)?;
        let mut parts = Vec::new();
        for part in array_items(m, source)? {
            let text = format_of(m, part)?;
            parts.push(if text.contains(" AND ") || text.contains(" OR ") {
                format!("({text})")
            } else {
                text
            });
        }
        let text = match compound_type {
            NOT => format!("NOT {}", parts.concat()),
            _ if parts.is_empty() => format!("{}PREDICATE", compound_type == AND).to_uppercase(),
            AND => parts.join(" AND "),
            _ => parts.join(" OR "),
        };
        new_string(m, &text)
    });
}

fn passes(m: &mut Machine, predicate: Id, object: Id) -> Result<bool> {
    match predicate {
        Id::NIL => Err(invalid_argument(
            m,
            "nil is not a valid predicate for filtering",
        )),
        _ => send(m, predicate, "evaluateWithObject:", (object,)),
    }
}

fn describe_filter(
    c: &mut ClassBuilder,
    selector: &'static str,
    make: fn(&mut Machine, &[Id]) -> Result<Id>,
) {
    c.method(selector, move |m: &mut Machine, this: Id, predicate: Id| {
        let items = set_items(m, this)?;
        filtered(m, &items, |m, object| passes(m, predicate, object))
            .and_then(|kept| make(m, &kept))
    });
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSPredicate", Some("NSObject"), describe_predicate);
    define_class(e, FORMATTED, Some("NSPredicate"), describe_formatted);
    define_class(e, "NSBlockPredicate", Some("NSPredicate"), describe_block);
    define_class(
        e,
        "NSCompoundPredicate",
        Some("NSPredicate"),
        describe_compound,
    );
    extend_class(e, "NSArray", |c| {
        describe_filter(c, "filteredArrayUsingPredicate:", new_array)
    });
    extend_class(e, "NSSet", |c| {
        describe_filter(c, "filteredSetUsingPredicate:", new_set)
    });
    extend_class(e, "NSOrderedSet", |c| {
        describe_filter(c, "filteredOrderedSetUsingPredicate:", new_ordered_set)
    });
    for class in ["NSMutableArray", "NSMutableOrderedSet"] {
        extend_class(e, class, |c| {
            c.method(
                "filterUsingPredicate:",
                |m: &mut Machine, this: Id, predicate: Id| {
                    keep_if(m, this, |m, object| passes(m, predicate, object))
                },
            );
        });
    }
    extend_class(e, "NSMutableSet", |c| {
        c.method(
            "filterUsingPredicate:",
            |m: &mut Machine, this: Id, predicate: Id| {
                keep_members(m, this, |m, object| passes(m, predicate, object))
            },
        );
    });
}
