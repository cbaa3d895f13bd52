//! `mach_msg`, between the guest's own ports.

use std::ops::ControlFlow::{self, Break, Continue};

use bytemuck::{Pod, Zeroable};

use super::codes::*;
use super::ports::{self, Cargo, Entry, Message, Right, is_valid};
use super::{Kern, TASK_PORT, status, vm};
use crate::dyld::Exports;
use crate::libsystem::errno::Failure;
use crate::libsystem::{PID, mman};
use crate::machine::{Machine, Ptr, Rest, Result, Stop, ThreadId, Wait, Woken};
use crate::vfs::{GROUP_ID, USER_ID};

const SEND: u32 = 0x1;
const RECEIVE: u32 = 0x2;
const RECEIVE_LARGE: u32 = 0x4;
const RECEIVE_LARGE_IDENTITY: u32 = 0x8;
const SEND_TIMEOUT: u32 = 0x10;
const RECEIVE_TIMEOUT: u32 = 0x100;
const COMPLEX: u32 = 1 << 31;
const HEADER_SIZE: u32 = size_of::<Header>() as u32;
const MAX_SIZE: u32 = 64 << 20;
const PORT_DESCRIPTOR: u8 = 0;
const MEMORY_DESCRIPTORS: [u8; 2] = [1, 3];
/// The beginning of what a receiver waits for.
const AWAITED: &str = "a message on Mach port";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    bits: u32,
    size: u32,
    remote: u32,
    local: u32,
    voucher: u32,
    id: u32,
}

/// A message that has been checked, and what sending it takes from the sender.
struct Outgoing {
    message: Message,
    /// Names and dispositions.
    rights: Vec<(u32, u32)>,
    /// Addresses and sizes.
    memory: Vec<(u64, u64)>,
}

pub fn exports(e: &mut Exports) {
    e.function(
        "mach_msg",
        |m: &mut Machine, at: u64, options, size, room, name, timeout, rest: Rest<i32>| {
            exchange(m, [at, at], options, [size, room], name, timeout, rest)
        },
    );
    e.function(
        "mach_msg_overwrite",
        |m: &mut Machine,
         from: u64,
         options,
         size,
         room,
         name,
         timeout,
         _notify: u32,
         to: u64,
         rest: Rest<i32>| {
            let to = if to == 0 { from } else { to };
            exchange(m, [from, to], options, [size, room], name, timeout, rest)
        },
    );
    for (name, options) in [("mach_msg_send", SEND), ("mach_msg_receive", RECEIVE)] {
        e.function(
            name,
            move |m: &mut Machine, at: Ptr<Header>, rest: Rest<i32>| {
                let header = at.read(m)?;
                exchange(
                    m,
                    [at.0; 2],
                    options,
                    [header.size; 2],
                    header.local,
                    0,
                    rest,
                )
            },
        );
    }
    e.function("mach_msg_destroy", destroy);
}

pub fn is_receiving(m: &Machine, thread: ThreadId) -> bool {
    m.wait_of(thread)
        .is_some_and(|wait| wait.what.starts_with(AWAITED))
}

fn exchange(
    m: &mut Machine,
    [from, to]: [u64; 2],
    options: u32,
    [size, room]: [u32; 2],
    name: u32,
    milliseconds: u32,
    rest: Rest<i32>,
) -> Result<i32> {
    let deadline = move |m: &Machine, option: u32| {
        (options & option != 0).then(|| m.now().saturating_add(u64::from(milliseconds) * 1_000_000))
    };
    let sending = |m: &mut Machine, rest: Rest<i32>| {
        if options & SEND == 0 {
            return Ok(0);
        }
        let deadline = deadline(m, SEND_TIMEOUT);
        rest.retry(m, move |m, woken| {
            flow(send(m, from, size, deadline, woken))
        })
    };
    rest.chain(m, sending, move |m, code, rest| {
        if code != 0 || options & RECEIVE == 0 {
            return Ok(code);
        }
        let deadline = deadline(m, RECEIVE_TIMEOUT);
        rest.retry(m, move |m, woken| {
            let outcome = receive(m, to, room, name, options, deadline, woken);
            if !matches!(outcome, Ok(Some(_))) {
                crate::libsystem::pthread::refuse_if_cancelled(m, m.thread_id())?;
            }
            flow(outcome)
        })
    })
}

/// One attempt to send or receive gives a wait if it is to be made again.
fn flow(outcome: Kern<Option<Wait>>) -> Result<ControlFlow<i32, Wait>> {
    match outcome {
        Ok(Some(wait)) => Ok(Continue(wait)),
        outcome => status(outcome.map(drop)).map(Break),
    }
}

fn wait(what: &str, name: u32, deadline: Option<u64>) -> Wait {
    Wait {
        key: name.into(),
        what: format!("{what} {name:#x}"),
        holder: None,
        deadline,
    }
}

/// Replaces the code of an error.
fn or_code<T>(outcome: Kern<T>, code: i32) -> Kern<T> {
    outcome.map_err(|failure| match failure {
        Failure::Errno(_) => code.into(),
        stop => stop,
    })
}

fn send(
    m: &mut Machine,
    from: u64,
    size: u32,
    deadline: Option<u64>,
    woken: Option<Woken>,
) -> Kern<Option<Wait>> {
    if woken == Some(Woken::ByDeadline) {
        return Err(SEND_TIMED_OUT.into());
    }
    // A sender that has to wait keeps its rights meanwhile, so they are checked again.
    let outgoing = check(m, from, size)?;
    let destination = outgoing.message.destination;
    let port = or_code(ports::port(m, destination.port), SEND_INVALID_DEST)?;
    if !destination.is_once && port.queue.len() >= port.limit as usize {
        return Ok(Some(wait("room on Mach port", destination.port, deadline)));
    }
    for (name, disposition) in outgoing.rights {
        ports::take_right(m, name, disposition);
    }
    for (address, len) in outgoing.memory {
        mman::vm_deallocate(m, TASK_PORT, address, len)?;
    }
    ports::enqueue(m, outgoing.message);
    Ok(None)
}

fn check(m: &mut Machine, from: u64, size: u32) -> Kern<Outgoing> {
    if size < HEADER_SIZE || !size.is_multiple_of(4) {
        return Err(SEND_MSG_TOO_SMALL.into());
    } else if size > MAX_SIZE {
        return Err(SEND_TOO_LARGE.into());
    }
    let bytes = m.mem.bytes(from, size.into()).map(<[u8]>::to_vec);
    let mut bytes = vm::unless_wild(m, bytes, SEND_INVALID_DATA)?;
    let body = bytes.split_off(HEADER_SIZE as usize);
    let header: Header = bytemuck::pod_read_unaligned(&bytes);
    let (remote, local) = (header.bits & 0x1f, header.bits >> 8 & 0x1f);
    let sends =
        |disposition: u32| (ports::MOVE_SEND..=ports::MAKE_SEND_ONCE).contains(&disposition);
    if !sends(remote) || !(sends(local) || (local == 0 && header.local == 0)) {
        return Err(SEND_INVALID_HEADER.into());
    }
    let destination = or_code(
        ports::find_right(m, header.remote, remote),
        SEND_INVALID_DEST,
    )?;
    if ports::is_kernels(m, destination.port) {
        return Err(
            Stop::unimplemented(format!("Mach message {} to the system", header.id)).into(),
        );
    } else if !is_valid(destination.port) {
        return Err(SEND_INVALID_DEST.into());
    }
    let message = Message {
        destination,
        reply: or_code(
            ports::find_right(m, header.local, local),
            SEND_INVALID_REPLY,
        )?,
        id: header.id,
        is_complex: header.bits & COMPLEX != 0,
        body,
        ..Message::default()
    };
    let rights = vec![(header.remote, remote), (header.local, local)];
    let mut outgoing = Outgoing {
        message,
        rights,
        memory: Vec::new(),
    };
    if outgoing.message.is_complex {
        check_descriptors(m, &mut outgoing)?;
    }
    Ok(outgoing)
}

fn field<T: Pod>(bytes: &[u8], offset: usize) -> Kern<T> {
    let bytes = bytes.get(offset..offset + size_of::<T>());
    Ok(bytemuck::pod_read_unaligned(
        bytes.ok_or(SEND_MSG_TOO_SMALL)?,
    ))
}

enum Descriptor {
    Port {
        name: u32,
        disposition: u32,
    },
    Memory {
        address: u64,
        len: u64,
        is_moved: bool,
    },
}

/// With their offsets.
fn descriptors(body: &[u8]) -> Kern<Vec<(usize, Descriptor)>> {
    let (mut found, mut offset) = (Vec::new(), 4);
    for _ in 0..field::<u32>(body, 0)? {
        let [is_moved, _, disposition, kind]: [u8; 4] = field(body, offset + 8)?;
        let (descriptor, size) = match kind {
            PORT_DESCRIPTOR => (
                Descriptor::Port {
                    name: field(body, offset)?,
                    disposition: disposition.into(),
                },
                12,
            ),
            _ if MEMORY_DESCRIPTORS.contains(&kind) => {
                let (address, len) = (
                    field(body, offset)?,
                    field::<u32>(body, offset + 12)?.into(),
                );
                (
                    Descriptor::Memory {
                        address,
                        len,
                        is_moved: is_moved != 0,
                    },
                    16,
                )
            }
            2 | 4 => return Err(Stop::unimplemented(format!("Mach descriptor type {kind}")).into()),
            _ => return Err(SEND_INVALID_TYPE.into()),
        };
        found.push((offset, descriptor));
        offset += size;
    }
    Ok(found)
}

fn check_descriptors(m: &mut Machine, outgoing: &mut Outgoing) -> Kern {
    let mut total = 0;
    for (offset, descriptor) in descriptors(&outgoing.message.body)? {
        let cargo = match descriptor {
            Descriptor::Port { name, disposition } => {
                outgoing.rights.push((name, disposition));
                Cargo::Right(or_code(
                    ports::find_right(m, name, disposition),
                    SEND_INVALID_RIGHT,
                )?)
            }
            Descriptor::Memory {
                address,
                len,
                is_moved,
            } => {
                let bytes = m.mem.bytes(address, len).map(drop);
                vm::unless_wild(m, bytes, SEND_INVALID_MEMORY)?;
                total += len;
                if total > MAX_SIZE.into() {
                    return Err(SEND_TOO_LARGE.into());
                }
                outgoing.memory.extend(is_moved.then_some((address, len)));
                Cargo::Memory(m.mem.bytes(address, len)?.to_vec())
            }
        };
        outgoing.message.cargo.push((offset, cargo));
    }
    Ok(())
}

/// The port, among those that `name` receives for, whose message is next.
fn ready_port(m: &mut Machine, name: u32) -> Kern<Option<u32>> {
    loop {
        let member = match ports::entry(m, name)? {
            Entry::Port(port) => return Ok((!port.queue.is_empty()).then_some(name)),
            Entry::Set(ready) => ready.pop_front(),
            _ => return Err(KERN_INVALID_RIGHT.into()),
        };
        let Some(member) = member else {
            return Ok(None);
        };
        if ports::port(m, member)
            .is_ok_and(|port| port.sets.contains(&name) && !port.queue.is_empty())
        {
            ports::offer_to_set(m, name, member);
            return Ok(Some(member));
        }
    }
}

/// The words of the trailer that `options` ask for.
fn trailer(options: u32, sequence: u32, is_from_kernel: bool) -> Vec<u32> {
    let size: u32 = match options >> 24 & 0xf {
        0 => 8,
        1 => 12,
        2 => 20,
        3 => 52,
        4 => 60,
        _ => 68,
    };
    let mut words = vec![0, size, sequence];
    if is_from_kernel {
        words.extend([0, 1]);
    } else {
        words.extend([USER_ID, GROUP_ID]);
        words.extend(audit_token());
    }
    words.resize(size as usize / 4, 0);
    words
}

pub fn audit_token() -> [u32; 8] {
    [
        USER_ID, USER_ID, GROUP_ID, USER_ID, GROUP_ID, PID as u32, 0, 1,
    ]
}

fn receive(
    m: &mut Machine,
    to: u64,
    room: u32,
    name: u32,
    options: u32,
    deadline: Option<u64>,
    woken: Option<Woken>,
) -> Kern<Option<Wait>> {
    let lost = match woken {
        None => RCV_INVALID_NAME,
        Some(Woken::ByKey) => RCV_PORT_CHANGED,
        Some(Woken::ByDeadline) => return Err(RCV_TIMED_OUT.into()),
    };
    let Some(source) = or_code(ready_port(m, name), lost)? else {
        return Ok(Some(wait(AWAITED, name, deadline)));
    };
    let port = ports::port(m, source)?;
    let mut message = port.queue.pop_front().ok_or(RCV_PORT_CHANGED)?;
    let trailer = trailer(options, port.received, message.is_from_kernel);
    let size = HEADER_SIZE + message.body.len() as u32;
    let needed = size + 4 * trailer.len() as u32;
    if room < needed && options & RECEIVE_LARGE != 0 {
        port.queue.push_front(message);
        let mut written = m.mem.write(to.wrapping_add(4), size);
        if options & RECEIVE_LARGE_IDENTITY != 0 {
            written = written.and_then(|()| m.mem.write(to.wrapping_add(12), source));
        }
        vm::unless_wild(m, written, RCV_INVALID_DATA)?;
        return Err(RCV_TOO_LARGE.into());
    }
    port.received = port.received.wrapping_add(1);
    m.wake_all(source.into());
    let place = m.mem.bytes_mut(to, needed.min(room).into()).map(drop);
    let fits = vm::unless_wild(m, place, RCV_INVALID_DATA);
    if fits.is_err() || room < needed {
        ports::discard(m, message);
        return fits.and(Err(RCV_TOO_LARGE.into()));
    }
    unload(m, &mut message)?;
    let reply = if message.reply.port == 0 {
        0
    } else {
        received_as(message.reply)
    };
    let header = Header {
        bits: reply
            | received_as(message.destination) << 8
            | if message.is_complex { COMPLEX } else { 0 },
        size,
        remote: ports::give_right(m, message.reply)?,
        local: source,
        voucher: 0,
        id: message.id,
    };
    ports::use_up(m, message.destination);
    let parts: [&[u8]; 3] = [
        bytemuck::bytes_of(&header),
        &message.body,
        bytemuck::cast_slice(&trailer),
    ];
    m.mem.write_bytes(to, &parts.concat())?;
    Ok(None)
}

fn received_as(right: Right) -> u32 {
    if right.is_once {
        ports::MOVE_SEND_ONCE
    } else {
        ports::MOVE_SEND
    }
}

/// Hands the cargo to the receiver, and makes the descriptors say where it is.
fn unload(m: &mut Machine, message: &mut Message) -> Kern {
    for (offset, cargo) in std::mem::take(&mut message.cargo) {
        let descriptor = &mut message.body[offset..];
        match cargo {
            Cargo::Right(right) => {
                descriptor[..4].copy_from_slice(&ports::give_right(m, right)?.to_le_bytes());
                descriptor[10] = received_as(right) as u8;
            }
            Cargo::Memory(bytes) => {
                descriptor[..8].copy_from_slice(&vm::allocate_with(m, &bytes)?.to_le_bytes());
                descriptor[8] = 1;
            }
        }
    }
    Ok(())
}

/// Gives up the rights and memory that a received message brought.
fn destroy(m: &mut Machine, at: Ptr<Header>) -> Result<()> {
    let header = at.read(m)?;
    let mut found = vec![(
        0,
        Descriptor::Port {
            name: header.remote,
            disposition: header.bits & 0x1f,
        },
    )];
    if header.bits & COMPLEX != 0 {
        let len = header.size.saturating_sub(HEADER_SIZE).min(MAX_SIZE);
        found.extend(descriptors(m.mem.bytes(at.at(1).0, len.into())?).unwrap_or_default());
    }
    for (_, descriptor) in found {
        match descriptor {
            Descriptor::Port {
                name,
                disposition: ports::MOVE_SEND | ports::MOVE_SEND_ONCE,
            } => {
                status(super::rights::deallocate(m, name))?;
            }
            Descriptor::Memory {
                address,
                len,
                is_moved: true,
            } => {
                mman::vm_deallocate(m, TASK_PORT, address, len)?;
            }
            _ => {}
        }
    }
    Ok(())
}
