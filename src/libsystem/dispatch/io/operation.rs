//! One read or write of a channel, and the calls of its handler.

use super::{CHUNK_SIZE, Channel, ECANCELED, call_block, find, in_order};
use crate::libsystem::dispatch::{data, group, object, queue, submit, task};
use crate::libsystem::errno::{EAGAIN, EBADF, EPIPE, Errno, Failure, Fallible};
use crate::libsystem::{block, descriptors, pipe};
use crate::machine::{Machine, Result, Wait};

#[derive(Clone, Copy)]
pub struct Operation {
    /// Retained.
    address: u64,
    /// As it was when the operation was asked for.
    channel: Channel,
    offset: Option<u64>,
    /// Its own serial queue, so that calls of the handler keep their order.
    queue: u64,
    handler: u64,
    /// For `dispatch_read` and `dispatch_write`, whose handler is called once the file is given up.
    pub is_single: bool,
}

/// How far a transfer has come.
struct Progress {
    done: u64,
    /// Of those bytes, how many the handler has not heard of.
    unreported: u64,
    /// When it is next called, whatever it has to hear.
    due: Option<u64>,
}

pub fn pipe_of(m: &mut Machine, descriptor: i32) -> Option<pipe::Id> {
    match descriptors::description(m, descriptor).ok()?.channel {
        descriptors::Channel::Pipe(id) => Some(id),
        _ => None,
    }
}

impl Operation {
    pub fn new(
        m: &mut Machine,
        address: u64,
        offset: u64,
        target: u64,
        handler: u64,
    ) -> Result<Self> {
        let channel = *find(m, address)?;
        object::retain(m, address)?;
        Ok(Self {
            address,
            channel,
            offset: channel.origin.map(|origin| origin.wrapping_add(offset)),
            queue: queue::serial(m, "com.apple.libdispatch-io.opq", target)?,
            handler: block::copy(m, handler)?,
            is_single: false,
        })
    }

    pub fn read(self, m: &mut Machine, len: u64) -> Result<()> {
        let refuse = move |m: &mut Machine, error| {
            let data = if self.is_single { data::empty(m)? } else { 0 };
            self.report(m, true, data, error)
        };
        self.begin(m, self.channel.file.reading, refuse, move |m| {
            let mut bytes = Vec::new();
            let outcome = self.read_into(m, len, &mut bytes);
            let (is_complete, error) = (matches!(outcome, Ok(true)), self.error_of(m, outcome)?);
            // Only the bytes that complete a read come with `done`.
            if !bytes.is_empty() && !self.is_single && (!is_complete || error != 0) {
                let data = data::with_bytes(m, &std::mem::take(&mut bytes))?;
                self.report(m, false, data, 0)?;
            }
            let data = if error == 0 || self.is_single {
                data::with_bytes(m, &bytes)?
            } else {
                0
            };
            self.report(m, true, data, error)
        })
    }

    pub fn write(self, m: &mut Machine, data: u64) -> Result<()> {
        data::find(m, data)?;
        object::retain(m, data)?;
        let refuse = move |m: &mut Machine, error| match self.is_single {
            true => object::release(m, data).and_then(|()| self.report(m, true, 0, error)),
            false => self.report(m, true, data, error),
        };
        self.begin(m, self.channel.file.writing, refuse, move |m| {
            let mut progress = self.progress(m);
            let outcome = self.write_from(m, data, &mut progress);
            let error = self.error_of(m, outcome)?;
            let rest = if error == 0 {
                0
            } else {
                data::subrange(m, data, progress.done, u64::MAX)?
            };
            object::release(m, data)?;
            self.report(m, true, rest, error)
        })
    }

    fn begin(
        self,
        m: &mut Machine,
        stream: u64,
        refuse: impl Fn(&mut Machine, Errno) -> Result<()> + 'static,
        transfer: impl Fn(&mut Machine) -> Result<()> + Copy + 'static,
    ) -> Result<()> {
        let file = self.channel.file;
        in_order(m, self.address, move |m| {
            if let error @ 1.. = find(m, self.address)?.refusal() {
                return refuse(m, error).and_then(|()| object::release(m, self.address));
            }
            file.enter(m)?;
            group::enter(m, file.operations)?;
            task::submit(m, stream, move |m| {
                transfer(m)?;
                group::leave(m, file.operations)?;
                file.leave(m)?;
                object::release(m, self.address)
            })
        })
    }

    fn error_of<T>(self, m: &mut Machine, outcome: Fallible<T>) -> Result<Errno> {
        let channel = find(m, self.address)?;
        match outcome {
            Err(Failure::Stop(stop)) => Err(stop),
            Err(Failure::Errno(EBADF)) => {
                channel.error = EBADF;
                Ok(EBADF)
            }
            Err(Failure::Errno(error)) => Ok(error),
            Ok(_) => Ok(if channel.is_stopped { ECANCELED } else { 0 }),
        }
    }

    /// Has the handler called, and `data` released unless it is null.
    fn report(self, m: &mut Machine, is_done: bool, data: u64, error: Errno) -> Result<()> {
        let Self {
            handler,
            queue,
            is_single,
            channel: Channel { file, .. },
            ..
        } = self;
        let holds_file = !is_single && file.enter(m).is_ok();
        if holds_file {
            object::retain(m, self.address)?;
        }
        let work = task::new(m, move |m| {
            match is_single {
                true => call_block(m, handler, (handler, data, error))?,
                false => call_block(m, handler, (handler, is_done, data, error))?,
            }
            if data != 0 {
                object::release(m, data)?;
            }
            if holds_file {
                file.leave(m)?;
                object::release(m, self.address)?;
            }
            if is_done {
                block::release(m, handler)
            } else {
                Ok(())
            }
        });
        let job = submit::defer(m, queue, work)?;
        match is_single {
            true => file.at_end(m, job)?,
            false => submit::submit_deferred(m, job)?,
        }
        // The handler gets its chance to stop the channel.
        if is_done {
            object::release(m, queue)
        } else {
            m.yield_now()
        }
    }

    fn progress(self, m: &Machine) -> Progress {
        let interval = self.channel.policy.strict_interval;
        let due = (interval != 0).then(|| m.now().saturating_add(interval));
        Progress {
            done: 0,
            unreported: 0,
            due,
        }
    }

    /// Whether the handler is to hear of the progress now.
    fn is_due(self, m: &Machine, progress: &mut Progress) -> bool {
        let is_late = progress.due.is_some_and(|due| due <= m.now());
        if is_late {
            progress.due = self.progress(m).due;
        }
        let is_due = is_late || progress.unreported >= self.channel.policy.low_water.max(1);
        if is_due {
            progress.unreported = 0;
        }
        is_due
    }

    /// The descriptor for the next step.
    fn go_on(self, m: &mut Machine) -> Fallible<i32> {
        m.count_host_call()?;
        if find(m, self.address)?.is_stopped {
            return Err(ECANCELED.into());
        }
        Ok(self.channel.file.open(m)??)
    }

    fn await_pipe(m: &mut Machine, key: pipe::Id, deadline: Option<u64>) -> Result<()> {
        let what = "a pipe, for dispatch I/O".into();
        m.wait(Wait {
            key,
            what,
            holder: None,
            deadline,
        })
        .map(drop)
    }

    /// Leaves in `bytes` what has not been reported. Gives whether all `len` came.
    fn read_into(self, m: &mut Machine, len: u64, bytes: &mut Vec<u8>) -> Fallible<bool> {
        let mut progress = self.progress(m);
        while progress.done < len {
            let descriptor = self.go_on(m)?;
            let room = (self.channel.policy.high_water - progress.unreported).min(CHUNK_SIZE);
            let (wanted, position) = (room.min(len - progress.done), self.position(&progress));
            let pipe = pipe_of(m, descriptor);
            match (read_some(m, descriptor, wanted, position), pipe) {
                (Err(Failure::Errno(EAGAIN)), _) if self.is_single && progress.done > 0 => break,
                (Err(Failure::Errno(EAGAIN)), Some(id)) => Self::await_pipe(m, id, progress.due)?,
                (Ok(more), _) if more.is_empty() => return Ok(false),
                (more, _) => {
                    let more = more?;
                    progress.done += more.len() as u64;
                    progress.unreported += more.len() as u64;
                    bytes.extend(more);
                }
            }
            if progress.done < len && self.is_due(m, &mut progress) {
                let data = data::with_bytes(m, &std::mem::take(bytes))?;
                self.report(m, false, data, 0)?;
            }
        }
        Ok(true)
    }

    fn position(self, progress: &Progress) -> Option<u64> {
        self.offset.map(|offset| offset.wrapping_add(progress.done))
    }

    fn write_from(self, m: &mut Machine, data: u64, progress: &mut Progress) -> Fallible<()> {
        let whole = data::find(m, data)?;
        for region in whole.regions.iter() {
            let mut done = 0;
            while done < region.len {
                let descriptor = self.go_on(m)?;
                let room = self.channel.policy.high_water;
                let len = (region.len - done).min(room).min(descriptors::CHUNK_SIZE);
                let bytes = m.mem.read_array(region.address.wrapping_add(done), len)?;
                let pipe = pipe_of(m, descriptor);
                match (
                    write_some(m, descriptor, &bytes, self.position(progress)),
                    pipe,
                ) {
                    (Err(Failure::Errno(EAGAIN)), Some(id)) => {
                        Self::await_pipe(m, id, progress.due)?
                    }
                    (outcome, _) => {
                        outcome?;
                        done += len;
                        progress.done += len;
                        progress.unreported += len;
                    }
                }
                if progress.done < whole.len() && self.is_due(m, progress) {
                    let rest = data::subrange(m, data, progress.done, u64::MAX)?;
                    self.report(m, false, rest, 0)?;
                }
            }
        }
        Ok(())
    }
}

/// Runs `transfer` so that a pipe gives `EAGAIN` instead of blocking.
fn without_blocking<T>(
    m: &mut Machine,
    descriptor: i32,
    transfer: impl FnOnce(&mut Machine) -> Fallible<T>,
) -> Fallible<T> {
    let flags = descriptors::description(m, descriptor)?.flags;
    descriptors::description(m, descriptor)?.flags |= descriptors::O_NONBLOCK;
    let outcome = transfer(m);
    descriptors::description(m, descriptor)?.flags = flags;
    outcome
}

/// What one `read` of a device would give.
fn read_some(
    m: &mut Machine,
    descriptor: i32,
    len: u64,
    position: Option<u64>,
) -> Fallible<Vec<u8>> {
    let is_file = descriptors::handle(m, descriptor, EBADF).is_ok();
    let mut bytes = Vec::new();
    loop {
        let (done, rest) = (bytes.len() as u64, len - bytes.len() as u64);
        let more = match position {
            Some(position) => descriptors::read_at(m, descriptor, rest, checked(position)? + done)?,
            None => without_blocking(m, descriptor, |m| descriptors::read(m, descriptor, rest))?,
        };
        bytes.extend(&more);
        if !is_file || (more.len() as u64) < descriptors::CHUNK_SIZE {
            return Ok(bytes);
        }
    }
}

fn write_some(
    m: &mut Machine,
    descriptor: i32,
    bytes: &[u8],
    position: Option<u64>,
) -> Fallible<()> {
    // libdispatch asks for no SIGPIPE.
    if pipe_of(m, descriptor).is_some_and(|id| pipe::is_broken(m, id)) {
        return Err(EPIPE.into());
    }
    match position {
        Some(position) => Ok(descriptors::write_at(
            m,
            descriptor,
            bytes,
            checked(position)?,
        )?),
        None => without_blocking(m, descriptor, |m| descriptors::write(m, descriptor, bytes)),
    }
}

fn checked(position: u64) -> Fallible<u64> {
    crate::libsystem::unistd::not_negative(position as i64)
}
