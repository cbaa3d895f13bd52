//! Gives host functions guest addresses.
//!
//! A stub is one `br x16` under the CPU's single code hook. The hook runs the function and puts
//! the address at which to continue in x16.

use std::borrow::Cow;
use std::rc::Rc;

use super::host_function::{HostFunction, Next};
use super::layout::{PAGE_SIZE, STUBS};
use super::{Express, Machine, Protection, Result, Stop};

const BR_X16: u32 = 0xd61f_0200;

/// The return address of every call from the host into the guest.
pub const RETURN_TO_HOST: u64 = STUBS.start;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    /// What happens inside is traced only on request.
    Internal,
    /// Only observes the guest, so it counts toward no budget, clock or schedule.
    Probe,
}

pub type Body = Rc<dyn Fn(&mut Machine) -> Result<Next>>;

pub fn function_body<S>(function: impl HostFunction<S>) -> Body {
    Rc::new(move |m| function.invoke(m, false))
}

pub fn method_body<S>(function: impl HostFunction<S>) -> Body {
    Rc::new(move |m| function.invoke(m, true))
}

pub(super) struct Stub {
    pub name: Cow<'static, str>,
    pub role: Role,
    pub body: Body,
    pub express: Option<Express>,
}

impl Machine {
    /// Makes `body` callable, at the address returned. Backtraces show `name`.
    pub fn add_stub(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        role: Role,
        body: Body,
    ) -> Result<u64> {
        let address = STUBS.start + 4 * self.stubs.len() as u64;
        if address >= STUBS.end {
            return Err(Stop::cannot_load(format!(
                "more than {} imported functions",
                self.stubs.len()
            )));
        }
        if address.is_multiple_of(PAGE_SIZE) {
            let page = vec![BR_X16; PAGE_SIZE as usize / 4];
            self.mem.pages.protect(address, PAGE_SIZE, Protection::READ);
            self.mem.patch_bytes(address, bytemuck::cast_slice(&page))?;
            self.mem
                .pages
                .protect(address, PAGE_SIZE, Protection::READ_EXECUTE);
        }
        let name = name.into();
        let body = self.watched(&name, body);
        self.stubs.push(Stub {
            name,
            role,
            body,
            express: None,
        });
        Ok(address)
    }

    /// Makes a typed function callable, at the address returned.
    pub fn add_function<S>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        function: impl HostFunction<S>,
    ) -> Result<u64> {
        self.add_stub(name, Role::Ordinary, function_body(function))
    }

    #[inline]
    pub(super) fn stub_at(&self, address: u64) -> Option<&Stub> {
        let offset = address.wrapping_sub(STUBS.start);
        self.stubs
            .get(offset as usize / 4)
            .filter(|_| offset.is_multiple_of(4))
    }

    /// The name of the host function at `address`.
    pub fn stub_name(&self, address: u64) -> Option<&str> {
        self.stub_at(address).map(|stub| stub.name.as_ref())
    }
}
