//! `<copyfile.h>`, as far as `std::filesystem` uses it: the data of one descriptor to another.

use super::descriptors::{self, CHUNK_SIZE};
use super::errno::system_call;
use crate::dyld::Exports;
use crate::machine::{Machine, Result, Stop};

const COPYFILE_DATA: u32 = 1 << 3;

pub fn exports(e: &mut Exports) {
    // A state holds only what `copyfile_state_set` would put in it.
    e.function("copyfile_state_alloc", |m: &mut Machine| m.alloc(16));
    e.function("copyfile_state_free", |m: &mut Machine, state| {
        m.free(state).map(|()| 0i32)
    });
    e.function("fcopyfile", fcopyfile);
}

fn fcopyfile(m: &mut Machine, from: i32, to: i32, _state: u64, flags: u32) -> Result<i32> {
    if flags != COPYFILE_DATA {
        return Err(Stop::unimplemented(
            "fcopyfile with flags other than COPYFILE_DATA",
        ));
    }
    system_call(m, |m| {
        let mut len = 0;
        loop {
            m.count_host_call()?;
            let bytes = descriptors::read(m, from, CHUNK_SIZE)?;
            if bytes.is_empty() {
                return Ok(descriptors::truncate(m, to, len).map(|()| 0)?);
            }
            descriptors::write(m, to, &bytes)?;
            len += bytes.len() as u64;
        }
    })
}
