//! `observationInfo`, and the private keys by which programs ask it who observes an object.

use imbl::OrdMap;

use super::relay::{self, Relay};
use super::{observation, watched};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::new_array;
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::objects::{instantiate, new_instance};
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{self, ClassBuilder, Id, define_class, extend_class, send};

const INFO: &str = "NSKeyValueObservationInfo";
const PROPERTY: &str = "NSKeyValueProperty";

objc::state!(
    struct Info {
        object: u64,
    }
);

objc::state!(
    struct Property {
        #[strong]
        path: Id,
    }
);

#[derive(Clone, Default)]
struct Infos {
    /// Owned.
    made: OrdMap<Id, Id>,
    /// What NSObject's `setObservationInfo:` was given.
    stored: OrdMap<Id, u64>,
}

pub fn attach(m: &mut Machine, object: Id) -> Result<()> {
    forget(m, object)?;
    let info = instantiate(m, INFO)?;
    Info::object.set(m, info, object.0)?;
    m.state_mut::<Infos>().made.insert(object, info);
    send(m, object, "setObservationInfo:", (Ptr::<()>::new(info.0),))
}

pub fn forget(m: &mut Machine, object: Id) -> Result<()> {
    let infos = m.state_mut::<Infos>();
    infos.stored.remove(&object);
    infos
        .made
        .remove(&object)
        .map_or(Ok(()), |info| objc::release(m, info))
}

fn observances(m: &mut Machine, this: Id) -> Result<Id> {
    let object = Id(Info::object.get(m, this)?);
    let ids: std::collections::BTreeSet<u64> = watched(m, object).map(|entry| entry.1).collect();
    let mut all = Vec::new();
    for id in ids {
        let observance = new_instance(m, relay::CLASS)?;
        Relay::observation.set(m, observance, id)?;
        all.push(observance);
    }
    new_array(m, &all)
}

fn describe_other_keys(c: &mut ClassBuilder) {
    c.method(
        "valueForUndefinedKey:",
        |m: &mut Machine, this: Id, key: Id| -> Result<Id> {
            let (class, key) = (this.class(m)?.name(m)?, string_value(m, key)?);
            Err(Stop::unimplemented(format!(
                "the private key {key} of {class}"
            )))
        },
    );
}

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSObject", |c| {
        c.method("observationInfo", |m: &mut Machine, this: Id| {
            let stored = m.state::<Infos>().and_then(|infos| infos.stored.get(&this));
            Ok(Ptr::<()>::new(stored.copied().unwrap_or(0)))
        });
        c.method(
            "setObservationInfo:",
            |m: &mut Machine, this: Id, info: Ptr<()>| {
                m.state_mut::<Infos>().stored.insert(this, info.0);
                Ok(())
            },
        );
    });
    define_class(e, INFO, Some("NSObject"), |c| {
        c.state::<Info>();
        c.method("_observances", observances);
        describe_other_keys(c);
    });
    extend_class(e, relay::CLASS, |c| {
        c.method("_observer", |m: &mut Machine, this: Id| {
            Ok(observation(m, Relay::observation.get(m, this)?)
                .map_or(Id::NIL, |found| found.observer))
        });
        c.method("_property", |m: &mut Machine, this: Id| {
            let Some(found) = observation(m, Relay::observation.get(m, this)?) else {
                return Ok(Id::NIL);
            };
            let (property, path) = (new_instance(m, PROPERTY)?, new_string(m, &found.path)?);
            Property::path.set(m, property, path).map(|()| property)
        });
        describe_other_keys(c);
    });
    define_class(e, PROPERTY, Some("NSObject"), |c| {
        c.state::<Property>();
        for selector in ["keyPath", "_keyPath"] {
            c.method(selector, |m: &mut Machine, this: Id| {
                Property::path.get(m, this)
            });
        }
        describe_other_keys(c);
    });
}
