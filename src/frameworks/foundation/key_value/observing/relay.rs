//! Following a key path: a relay observes the rest of it on the object in the middle.

use super::changes::{self, Change, IS_PRIOR};
use super::{ADD, NEW, OBSERVE, OLD, Observation, PRIOR, REMOVE, find, forget, observation};
use crate::dyld::Exports;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::objects::instantiate;
use crate::frameworks::support::text::record_get;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Flag, Id, define_class, send};

pub const CLASS: &str = "NSKeyValueObservance";

objc::state!(
    pub struct Relay {
        pub observation: u64,
        #[weak]
        target: Id,
        /// Outlasts the target.
        target_address: u64,
        is_dependency: Flag,
    }
);

/// A path that goes on past its first key.
pub struct Tail {
    key: String,
    rest: String,
    /// Owned.
    relay: Id,
}

impl Tail {
    pub fn new(
        m: &mut Machine,
        observation: u64,
        key: &str,
        rest: &str,
        is_dependency: bool,
    ) -> Result<Self> {
        let relay = instantiate(m, CLASS)?;
        Relay::observation.set(m, relay, observation)?;
        Relay::is_dependency.set(m, relay, is_dependency.into())?;
        Ok(Self {
            key: key.into(),
            rest: rest.into(),
            relay,
        })
    }

    fn detach(&self, m: &mut Machine) -> Result<()> {
        let target = Relay::target.get(m, self.relay)?;
        let address = Id(Relay::target_address.get(m, self.relay)?);
        Relay::target.set(m, self.relay, Id::NIL)?;
        Relay::target_address.set(m, self.relay, 0)?;
        if target.is_nil() {
            return find(m, address, self.relay, &self.rest, None)
                .map_or(Ok(()), |id| forget(m, id));
        }
        let rest = new_string(m, &self.rest)?;
        send(m, target, REMOVE, (self.relay, rest))
    }

    fn follow(&self, m: &mut Machine, observation: &Observation) -> Result<()> {
        let key = new_string(m, &self.key)?;
        let next: Id = send(m, observation.object, "valueForKey:", (key,))?;
        if !next.is_nil() && next == Relay::target.get(m, self.relay)? {
            return Ok(());
        }
        self.detach(m)?;
        let options = match Relay::is_dependency.is_on(m, self.relay)? {
            true => PRIOR,
            false => observation.options & (NEW | OLD | PRIOR),
        };
        let rest = new_string(m, &self.rest)?;
        send::<()>(m, next, ADD, (self.relay, rest, options, Ptr::<()>::NULL))?;
        Relay::target_address.set(m, self.relay, next.0)?;
        Relay::target.set(m, self.relay, next)
    }

    pub fn close(&self, m: &mut Machine) -> Result<()> {
        objc::with_pool(m, |m| self.detach(m))?;
        objc::release(m, self.relay)
    }
}

/// Moves each relay to the object that its key now leads to.
pub fn follow(m: &mut Machine, observation: &Observation) -> Result<()> {
    // The pool keeps a relay from lengthening its target's life.
    (observation.tails.iter())
        .try_for_each(|tail| objc::with_pool(m, |m| tail.follow(m, observation)))
}

fn pass_on(
    m: &mut Machine,
    this: Id,
    _path: Id,
    _object: Id,
    change: Id,
    _context: Ptr<()>,
) -> Result<()> {
    let id = Relay::observation.get(m, this)?;
    let Some(observation) = observation(m, id) else {
        return Ok(());
    };
    if !Relay::is_dependency.is_on(m, this)? {
        return changes::deliver(m, &observation, change);
    }
    match record_get(m, change, IS_PRIOR)? {
        Id::NIL => changes::end(m, id),
        _ => changes::begin(m, id, &observation, Change::Setting),
    }
}

pub fn exports(e: &mut Exports) {
    define_class(e, CLASS, Some("NSObject"), |c| {
        c.state::<Relay>();
        c.method(OBSERVE, pass_on);
    });
}
