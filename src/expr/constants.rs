//! `--stub` on a constant or a variable.

use super::eval::{evaluate, parse_type};
use super::invoke::within;
use super::syntax::Expr;
use crate::dyld::{self, Variable};
use crate::machine::{Machine, Result, Stop};
use crate::objc;

/// A missing constant may be a struct of which the stub gives only the first member.
const LEAST_ROOM: u64 = 64;

#[derive(Clone)]
struct Constant {
    name: String,
    place: Variable,
    expression: Expr,
}

/// They wait for the runtime, which their expressions may need.
#[derive(Clone, Default)]
struct Pending(Vec<Constant>);

/// The imports that were taken for constants, by the address that each was given.
#[derive(Clone, Default)]
struct Supplied(Vec<(u64, String)>);

/// Why the guest jumped to `address`, if a function was taken for a constant there.
pub fn explain_jump(m: &Machine, address: u64) -> Option<String> {
    let (_, name) = (m.state::<Supplied>()?.0.iter()).find(|(place, _)| *place == address)?;
    Some(format!(
        "{name} was stubbed as a constant, but is called; write {name}()=…"
    ))
}

/// An image's own is changed where it lies, as the image reads it there.
pub fn schedule(m: &mut Machine, name: &str, expression: Expr) -> Result<()> {
    let place = match dyld::variable_in_image(m, name)? {
        Some(place) => place,
        None => {
            let size = parse_type(&expression.natural_encoding())?.size;
            let room = size.max(LEAST_ROOM);
            let address = m.alloc_static(room, 16)?;
            dyld::redirect_imports(m, name, address)?;
            (m.state_mut::<Supplied>().0).push((address, name.to_owned()));
            Variable { address, room }
        }
    };
    m.state_mut::<Pending>().0.push(Constant {
        name: name.to_owned(),
        place,
        expression,
    });
    Ok(())
}

pub fn fill_pending(m: &mut Machine) -> Result<()> {
    for constant in std::mem::take(&mut m.state_mut::<Pending>().0) {
        objc::with_pool(m, |m| constant.fill(m))
            .map_err(|stop| within(stop, || format!("the stub of {}", constant.name)))?;
    }
    Ok(())
}

impl Constant {
    /// A number without a cast takes the size of the room that there is.
    fn encoding(&self) -> String {
        match (&self.expression, self.place.room) {
            (Expr::Int(_) | Expr::Binary(..), 1) => "c".to_owned(),
            (Expr::Int(_) | Expr::Binary(..), 2..4) => "s".to_owned(),
            (Expr::Int(_) | Expr::Binary(..), 4..8) => "i".to_owned(),
            (Expr::Float(_), 4..8) => "f".to_owned(),
            (expression, _) => expression.natural_encoding(),
        }
    }

    fn fill(&self, m: &mut Machine) -> Result<()> {
        let (Variable { address, room }, ty) = (self.place, parse_type(&self.encoding())?);
        if ty.size > room {
            return Err(Stop::usage(format!(
                "the value has {} bytes, and the constant at most {room}",
                ty.size
            )));
        }
        let value = evaluate(m, &self.expression)?;
        let mut bytes = vec![0; ty.size as usize];
        value.encode(m, &ty, &mut bytes)?;
        // The room may hold an int and a neighbour whose symbol was stripped.
        let may_be_int = matches!(self.expression, Expr::Int(0..=0x7fff_ffff)) && ty.size == 8;
        if may_be_int && m.mem.read::<u32>(address + 4)? != 0 {
            return Err(Stop::usage("give its type with a cast, as in (int)1"));
        }
        value.each_object(m, |m, object| objc::retain(m, object).map(drop))?;
        m.mem.patch_bytes(address, &bytes)
    }
}
