//! `<ifaddrs.h>` and `<net/if.h>`: the interfaces of the device's profile.

use std::net::IpAddr;

use bytemuck::{Pod, Zeroable};
use indexmap::IndexSet;

use super::errno::{ENXIO, with_errno};
use super::string::padded;
use crate::device::{Device, Network};
use crate::dyld::Exports;
use crate::machine::{Act, CStr, Machine, Ptr, Result};

const AF_INET: u8 = 2;
const AF_LINK: u8 = 18;
const AF_INET6: u8 = 30;
const UP_RUNNING_MULTICAST: u32 = 0x8041;
const BROADCAST: u32 = 0x822;
const LOOPBACK: u32 = 8;
const POINT_TO_POINT: u32 = 0x10;
/// What a device gives an app in place of the real one.
pub const HARDWARE_ADDRESS: [u8; 6] = [2, 0, 0, 0, 0, 0];

type SocketAddress = [u8; 32];

/// A `struct ifaddrs`, and what it points at.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    next: u64,
    name: u64,
    flags: u64,
    /// Its own, the netmask and the destination.
    addresses: [u64; 3],
    data: u64,
    name_bytes: [u8; 16],
    address_bytes: [SocketAddress; 3],
    data_bytes: [u8; 96],
}

/// The names of the interfaces, in the order of their indexes, which count from 1.
pub fn names(device: &Device) -> IndexSet<&str> {
    (device.interfaces.iter().map(|it| it.name.as_str())).collect()
}

/// The flags, and the `IFT_` type.
pub fn kind(name: &str) -> (u32, u8) {
    let (flags, kind) = match name {
        _ if name.starts_with("lo") => (LOOPBACK, 0x18),
        _ if name.starts_with("en") => (BROADCAST, 6),
        _ if name.starts_with("pdp_ip") => (POINT_TO_POINT, 0xff),
        _ => (POINT_TO_POINT, 1),
    };
    (UP_RUNNING_MULTICAST | flags, kind)
}

/// An interface that is not connected has no address.
pub fn is_connected(device: &Device, name: &str) -> bool {
    match device.network {
        Network::Wifi => true,
        Network::Cellular => !name.starts_with("en"),
        Network::Offline => name.starts_with("lo"),
    }
}

/// An `if_data`, whose counters are all zero.
pub fn statistics(name: &str) -> [u8; 96] {
    let (flags, kind) = kind(name);
    let address_size = if flags & BROADCAST == 0 { 0 } else { 6 };
    let largest_packet: u32 = if flags & LOOPBACK == 0 { 1500 } else { 16384 };
    padded(&[
        &[kind, 0, 0, address_size, 0, 0, 0, 0],
        &largest_packet.to_le_bytes(),
    ])
}

/// A `sockaddr_dl`.
pub fn link_address(index: usize, name: &str) -> SocketAddress {
    let (flags, kind) = kind(name);
    let hardware = &HARDWARE_ADDRESS[..if flags & BROADCAST == 0 { 0 } else { 6 }];
    let lengths = [name.len() as u8, hardware.len() as u8];
    let size = (8 + lengths[0] + lengths[1]).next_multiple_of(4).max(20);
    let index = (index as u16 + 1).to_le_bytes();
    padded(&[
        &[size, AF_LINK],
        &index,
        &[kind],
        &lengths,
        &[0],
        name.as_bytes(),
        hardware,
    ])
}

/// The address, its netmask, and where a broadcast goes.
pub fn internet_addresses(address: IpAddr, prefix: u32, flags: u32) -> Vec<SocketAddress> {
    match address {
        IpAddr::V4(address) => {
            let (own, mask) = (address.to_bits(), !u32::MAX.unbounded_shr(prefix));
            let destination = if flags & BROADCAST == 0 {
                own
            } else {
                own | !mask
            };
            let socket = |bits: u32| padded(&[&[16, AF_INET, 0, 0], &bits.to_be_bytes()]);
            [own, mask, destination].map(socket).into()
        }
        IpAddr::V6(address) => {
            let socket = |bits: u128| padded(&[&[28, AF_INET6], &[0; 6], &bits.to_be_bytes()]);
            [address.to_bits(), !u128::MAX.unbounded_shr(prefix)]
                .map(socket)
                .into()
        }
    }
}

fn getifaddrs(m: &mut Machine, list: Ptr<u64>) -> Result<i32> {
    let device = m.device();
    let mut entries = Vec::new();
    for (index, name) in names(&device).into_iter().enumerate() {
        entries.push((name, vec![link_address(index, name)]));
        let is_connected = is_connected(&device, name);
        for it in (device.interfaces.iter()).filter(|it| is_connected && it.name == name) {
            m.note_act(Act::Read, format_args!("interfaces.{name}"), it.address);
            entries.push((
                name,
                internet_addresses(it.address, it.prefix.into(), kind(name).0),
            ));
        }
    }
    // One block, as callers may give it to `free`.
    let first: Ptr<Node> = match entries.len() {
        0 => Ptr::NULL,
        count => Ptr::new(m.alloc((count * size_of::<Node>()) as u64)?),
    };
    for (index, (name, addresses)) in (0..).zip(&entries) {
        let place = first.at(index);
        let inside = |offset: usize| place.0 + offset as u64;
        let mut node = Node {
            name: inside(std::mem::offset_of!(Node, name_bytes)),
            flags: kind(name).0.into(),
            name_bytes: padded(&[name.as_bytes()]),
            data_bytes: statistics(name),
            ..Node::zeroed()
        };
        if index + 1 < entries.len() as u64 {
            node.next = first.at(index + 1).0;
        }
        for (slot, address) in addresses.iter().enumerate() {
            node.address_bytes[slot] = *address;
            let offset = std::mem::offset_of!(Node, address_bytes) + size_of_val(address) * slot;
            node.addresses[slot] = inside(offset);
        }
        if addresses[0][1] == AF_LINK {
            node.data = inside(std::mem::offset_of!(Node, data_bytes));
        }
        place.write(m, node)?;
    }
    list.write(m, first.0).map(|()| 0)
}

pub fn exports(e: &mut Exports) {
    e.function("getifaddrs", getifaddrs);
    e.function("freeifaddrs", |m: &mut Machine, list: u64| m.free(list));
    e.function("if_nametoindex", |m: &mut Machine, name: CStr| {
        let index = names(&m.device()).get_index_of(name.text(m)?.as_str());
        match index {
            Some(index) => Ok(index as u32 + 1),
            None => super::set_errno(m, ENXIO).map(|()| 0),
        }
    });
    e.function("if_indextoname", |m: &mut Machine, index: u32, to: u64| {
        with_errno(m, |m| {
            let device = m.device();
            let name = names(&device)
                .get_index((index as usize).wrapping_sub(1))
                .copied();
            Ok(m.mem
                .write_c_str(to, name.ok_or(ENXIO)?.as_bytes())
                .map(|()| to)?)
        })
    });
}
