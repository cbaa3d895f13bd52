//! Autorelease pools: each thread's chain of pages in guest memory.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::log::{self, Env};
use super::runtime::{profile, sdk_is_at_least};
use super::types::Id;
use super::{arc, handshake};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Stop};

const PAGE_SIZE: u64 = 4096;
const HOT_PAGE_SLOT: u64 = 43;
/// Stands in for a page while a thread has one pool with nothing in it.
const PLACEHOLDER: u64 = 1;
/// The entry that begins a pool. Its address is the pool's token.
const BOUNDARY: u64 = 0;
const SCRIBBLE: u64 = 0xa3a3_a3a3_a3a3_a3a3;
const MAGIC: [u8; 16] = *b"\xa1\xa1\xa1\xa1AUTORELEASE!";
/// An entry's top 16 bits count further autoreleases of the same object.
const ONE_MORE: u64 = 1 << 48;
/// How many of the latest entries a repeated autorelease may join.
const COALESCING_WINDOW: u64 = 4;

/// `AutoreleasePoolPageData`. The entries follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    next: Ptr<u64>,
    thread: u64,
    parent: Page,
    child: Page,
    depth: u32,
    high_water: u32,
}

type Page = Ptr<Header>;

pub fn exports(e: &mut Exports) {
    for (field, offset) in [
        ("magic", offset_of!(Header, magic)),
        ("next", offset_of!(Header, next)),
        ("thread", offset_of!(Header, thread)),
        ("parent", offset_of!(Header, parent)),
        ("child", offset_of!(Header, child)),
        ("depth", offset_of!(Header, depth)),
        ("hiwat", offset_of!(Header, high_water)),
        ("begin", size_of::<Header>()),
    ] {
        e.variable(
            format!("objc_debug_autoreleasepoolpage_{field}_offset"),
            offset as u32,
        );
    }
    e.symbol("objc_debug_autoreleasepoolpage_ptr_mask", |m| {
        m.static_value(if profile(m).coalesces_autoreleases {
            ONE_MORE - 1
        } else {
            u64::MAX
        })
    });
    e.function("objc_autoreleasePoolPush", push);
    e.function("objc_autoreleasePoolPop", pop);
    e.alias("_objc_autoreleasePoolPush", "objc_autoreleasePoolPush");
    e.alias("_objc_autoreleasePoolPop", "objc_autoreleasePoolPop");
    e.function("_objc_autoreleasePoolPrint", print);
}

fn first_entry(page: Page) -> Ptr<u64> {
    page.at(1).field(0)
}

fn next_field(page: Page) -> Ptr<Ptr<u64>> {
    page.field(offset_of!(Header, next))
}

#[inline(always)]
fn hot_page(m: &Machine) -> Result<Option<Page>> {
    let address = m.thread_slot(HOT_PAGE_SLOT).read(m)?;
    Ok((address > PLACEHOLDER).then_some(Ptr::new(address)))
}

fn set_hot_page(m: &mut Machine, address: u64) -> Result<()> {
    m.thread_slot(HOT_PAGE_SLOT).write(m, address)
}

/// Also checks the links and bounds that the walks below rely on.
#[inline(always)]
fn checked_header(m: &mut Machine, page: Page) -> Result<Header> {
    let header = page.read(m)?;
    let is_in_page = (first_entry(page).0..=page.0 + PAGE_SIZE).contains(&header.next.0)
        && header.next.0.is_multiple_of(8);
    let follows_parent = header.parent.is_null()
        || header.parent.read(m)?.depth.checked_add(1) == Some(header.depth);
    if header.magic != MAGIC
        || header.thread != m.thread_stack().end
        || !is_in_page
        || !follows_parent
    {
        return Err(report_corruption(m, page));
    }
    Ok(header)
}

#[cold]
fn report_corruption(m: &mut Machine, page: Page) -> Stop {
    log::fatal(m, format!("autorelease pool page {:#x} corrupted", page.0))
}

fn new_page(m: &mut Machine, parent: Page) -> Result<Page> {
    let page: Page = Ptr::new(
        m.try_alloc(PAGE_SIZE, PAGE_SIZE)
            .ok_or_else(|| log::fatal(m, "out of memory for an autorelease pool"))?,
    );
    let depth = if parent.is_null() {
        0
    } else {
        parent.read(m)?.depth.wrapping_add(1)
    };
    let thread = m.thread_stack().end;
    page.write(
        m,
        Header {
            magic: MAGIC,
            next: first_entry(page),
            thread,
            parent,
            depth,
            ..Header::zeroed()
        },
    )?;
    if !parent.is_null() {
        parent.update(m, |header| header.child = page)?;
    }
    Ok(page)
}

/// Gives the entry's address.
#[inline(always)]
fn add_entry(m: &mut Machine, entry: u64, needs_own_page: bool) -> Result<u64> {
    let page = match hot_page(m)? {
        Some(page) => match checked_header(m, page)? {
            header if header.next.0 < page.0 + PAGE_SIZE && !needs_own_page => {
                return append_at(m, page, header.next, entry);
            }
            header if header.child.is_null() => new_page(m, page)?,
            header => header.child,
        },
        None => {
            let had_placeholder = m.thread_slot(HOT_PAGE_SLOT).read(m)? == PLACEHOLDER;
            let page = new_page(m, Ptr::NULL)?;
            if had_placeholder {
                append(m, page, BOUNDARY)?;
            }
            page
        }
    };
    set_hot_page(m, page.0)?;
    append(m, page, entry)
}

fn append(m: &mut Machine, page: Page, entry: u64) -> Result<u64> {
    append_at(m, page, next_field(page).read(m)?, entry)
}

#[inline(always)]
fn append_at(m: &mut Machine, page: Page, slot: Ptr<u64>, entry: u64) -> Result<u64> {
    slot.write(m, entry)?;
    next_field(page).write(m, slot.at(1))?;
    Ok(slot.0)
}

/// Counts an object in a recent entry of its own, which moves to the top. Gives whether it did.
fn coalesce(m: &mut Machine, object: Id) -> Result<bool> {
    if !profile(m).coalesces_autoreleases {
        return Ok(false);
    }
    let window = match (
        log::is_set(m, Env::DISABLE_AUTORELEASE_COALESCING),
        log::is_set(m, Env::DISABLE_AUTORELEASE_COALESCING_LRU),
    ) {
        (_, false) => COALESCING_WINDOW,
        (false, true) => 1,
        (true, true) => 0,
    };
    let Some(page) = hot_page(m)? else {
        return Ok(false);
    };
    let end = checked_header(m, page)?.next.0;
    for slot in (first_entry(page).0 / 8..end / 8)
        .rev()
        .take(window as usize)
        .map(|word| word * 8)
    {
        let entry: u64 = m.mem.read(slot)?;
        if entry == BOUNDARY {
            break;
        }
        if let Some(counted) = entry
            .checked_add(ONE_MORE)
            .filter(|_| entry % ONE_MORE == object.0)
        {
            m.mem.copy(slot, slot + 8, end - slot - 8)?;
            return m.mem.write(end - 8, counted).map(|()| true);
        }
    }
    Ok(false)
}

/// Puts an object in the current pool, with no message sent.
pub fn add(m: &mut Machine, object: Id) -> Result<()> {
    if m.thread_slot(HOT_PAGE_SLOT).read(m)? == 0 && log::is_set(m, Env::DEBUG_MISSING_POOLS) {
        let (thread, class) = (m.thread_stack().end, object.class(m)?.name(m)?);
        log::warn(
            m,
            format!(
                "MISSING POOLS: ({thread:#x}) Object {:#x} of class {class} autoreleased with no pool in place - just leaking - break on objc_autoreleaseNoPool() to debug",
                object.0
            ),
        )?;
        let is_fatal = log::is_fatal(m, Env::DEBUG_MISSING_POOLS);
        return if is_fatal {
            Err(log::fatal(m, "Missing pools are a fatal error"))
        } else {
            Ok(())
        };
    }
    if !coalesce(m, object)? {
        add_entry(m, object.0, false)?;
    }
    Ok(())
}

/// `objc_autoreleasePoolPush`.
pub fn push(m: &mut Machine) -> Result<u64> {
    handshake::settle(m)?;
    let is_debugging = log::is_set(m, Env::DEBUG_POOL_ALLOCATION);
    if m.thread_slot(HOT_PAGE_SLOT).read(m)? == 0
        && profile(m).has_pool_placeholder
        && !is_debugging
    {
        return set_hot_page(m, PLACEHOLDER).map(|()| PLACEHOLDER);
    }
    add_entry(m, BOUNDARY, is_debugging)
}

/// The thread's pages, the hot one first.
fn pages(m: &Machine) -> Result<PageWalk> {
    hot_page(m).map(PageWalk)
}

struct PageWalk(Option<Page>);

impl PageWalk {
    fn next(&mut self, m: &mut Machine) -> Result<Option<(Page, Header)>> {
        let Some(page) = self.0 else {
            return Ok(None);
        };
        let header = checked_header(m, page)?;
        self.0 = Some(header.parent).filter(|parent| !parent.is_null());
        Ok(Some((page, header)))
    }
}

/// The page that holds a token, and the token's entry.
fn locate(m: &mut Machine, token: u64) -> Result<Option<(Page, Header, u64)>> {
    let mut walk = pages(m)?;
    while let Some((page, header)) = walk.next(m)? {
        let is_bottom = |token| header.parent.is_null() && token == first_entry(page).0;
        let token = if token == PLACEHOLDER && header.parent.is_null() {
            first_entry(page).0
        } else {
            token
        };
        let is_live =
            (first_entry(page).0..header.next.0).contains(&token) && token.is_multiple_of(8);
        // The bottom entry is an object when something was autoreleased with no pool in place.
        if is_bottom(token) || is_live && m.mem.read::<u64>(token)? == BOUNDARY {
            return Ok(Some((page, header, token)));
        }
    }
    Ok(None)
}

/// `objc_autoreleasePoolPop`.
#[inline]
pub fn pop(m: &mut Machine, token: u64) -> Result<()> {
    handshake::settle(m)?;
    let Some(page) = hot_page(m)? else {
        return match token {
            PLACEHOLDER => set_hot_page(m, 0),
            _ => report_bad_pop(m, token),
        };
    };
    // Most pools end empty, and leave no page to free.
    let (header, entry) = (checked_header(m, page)?, Ptr::<u64>::new(token));
    if header.next == entry.at(1)
        && token >= first_entry(page).0
        && header.child.is_null()
        && entry.read(m)? == BOUNDARY
        && !log::is_set(m, Env::DEBUG_POOL_ALLOCATION | Env::DEBUG_MISSING_POOLS)
    {
        entry.write(m, SCRIBBLE)?;
        return next_field(page).write(m, entry);
    }
    release_and_pop(m, token)
}

fn release_and_pop(m: &mut Machine, token: u64) -> Result<()> {
    let Some((page, header, stop)) = locate(m, token)? else {
        return report_bad_pop(m, token);
    };
    release_down_to(m, header.depth, stop)?;
    let header = checked_header(m, page)?;
    let is_empty = header.next == first_entry(page);
    let is_debugging = log::is_set(m, Env::DEBUG_POOL_ALLOCATION)
        || header.parent.is_null() && log::is_set(m, Env::DEBUG_MISSING_POOLS);
    if is_empty && is_debugging {
        set_hot_page(m, header.parent.0)?;
        return free_from(m, page);
    }
    // A page that is more than half full keeps one spare child.
    match header.child {
        child if child.is_null() => Ok(()),
        child if header.next.0 - page.0 < PAGE_SIZE / 2 => free_from(m, child),
        child => free_from(m, child.read(m)?.child),
    }
}

/// Programs built before 2016's SDKs get one warning, and go on.
fn report_bad_pop(m: &mut Machine, token: u64) -> Result<()> {
    #[derive(Clone, Default)]
    struct HasWarned(bool);

    let problem = format!("Invalid or prematurely-freed autorelease pool {token:#x}.");
    let advice = "Set a breakpoint on objc_autoreleasePoolInvalid to debug.";
    if sdk_is_at_least(m, (10, 12), 10)? || log::is_set(m, Env::DEBUG_POOL_ALLOCATION) {
        if !profile(m).wording.gives_advice {
            return Err(log::fatal(m, problem));
        }
        log::inform(m, format!("{problem} {advice} "))?;
        return Err(log::fatal(m, "Invalid autorelease pools are a fatal error"));
    }
    if std::mem::replace(&mut m.state_mut::<HasWarned>().0, true) {
        return Ok(());
    }
    let wording = profile(m).wording;
    if wording.gives_advice {
        log::inform(m, format!("{problem} {advice} "))?;
        return log::warn(m, "Proceeding anyway.  Memory errors are likely.");
    }
    let [_, major, minor, patch] = crate::dyld::main_image(m)?.file.sdk.to_be_bytes();
    let version = match wording.names_old_sdk {
        true => format!(" (SDK version {major}.{minor}.{patch})"),
        false => String::new(),
    };
    let excuse = format!("Proceeding anyway because the app is old{version}.");
    log::warn(
        m,
        format!("{problem} {advice} {excuse} Memory errors are likely."),
    )
}

/// Each release may autorelease more, so the hot page is read afresh every time.
fn release_down_to(m: &mut Machine, depth: u32, stop: u64) -> Result<()> {
    while let Some(page) = hot_page(m)? {
        let header = checked_header(m, page)?;
        if header.depth < depth || header.depth == depth && header.next.0 <= stop {
            break;
        }
        if header.next == first_entry(page) {
            set_hot_page(m, header.parent.0)?;
            continue;
        }
        let slot = Ptr::<u64>::new(header.next.0 - 8);
        let entry = slot.read(m)?;
        slot.write(m, SCRIBBLE)?;
        next_field(page).write(m, slot)?;
        let (object, releases) = match profile(m).coalesces_autoreleases {
            true => (Id(entry % ONE_MORE), entry / ONE_MORE + 1),
            false => (Id(entry), 1),
        };
        (0..releases).try_for_each(|_| arc::release(m, object))?;
        handshake::settle(m)?;
    }
    Ok(())
}

/// Frees a page, which may be null, and all that follow it.
fn free_from(m: &mut Machine, mut page: Page) -> Result<()> {
    if !page.is_null()
        && let parent = page.read(m)?.parent
        && !parent.is_null()
    {
        parent.update(m, |header| header.child = Ptr::NULL)?;
    }
    while !page.is_null() {
        let child = page.read(m)?.child;
        page.write(m, Header::zeroed())?;
        m.free(page.0)?;
        page = child;
    }
    Ok(())
}

/// Runs `body` in a pool of its own. An exception leaves the pool to an outer one, as in `@autoreleasepool`.
#[inline(always)]
pub fn with_pool<T>(m: &mut Machine, body: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
    let token = push(m)?;
    let result = body(m)?;
    pop(m, token).map(|()| result)
}

/// Pops a pool and pushes another, which costs little if it is empty. Gives the new token.
#[inline]
pub fn renew(m: &mut Machine, token: u64) -> Result<u64> {
    handshake::settle(m)?;
    match hot_page(m)? {
        Some(page) if next_field(page).read(m)? == Ptr::new(token).at(1) => Ok(token),
        _ => pop(m, token).and_then(|()| push(m)),
    }
}

/// Pops every pool of a thread that is ending.
pub fn drain_thread(m: &mut Machine) -> Result<()> {
    pop(m, PLACEHOLDER)?;
    let page = hot_page(m)?.unwrap_or_default();
    set_hot_page(m, 0)?;
    free_from(m, page)
}

fn print(m: &mut Machine) -> Result<()> {
    handshake::settle(m)?;
    let (mut lines, mut pending) = (Vec::new(), 0);
    let (mut walk, hot) = (pages(m)?, hot_page(m)?);
    while let Some((page, header)) = walk.next(m)? {
        for slot in (first_entry(page).0 / 8..header.next.0 / 8)
            .rev()
            .map(|word| word * 8)
        {
            let entry: u64 = m.mem.read(slot)?;
            let object = Id(entry % ONE_MORE);
            pending += 1;
            lines.push(match entry / ONE_MORE {
                _ if entry == BOUNDARY => format!("[{slot:#x}]  ################  POOL {slot:#x}"),
                0 => format!(
                    "[{slot:#x}]  {:#16x}  {}",
                    object.0,
                    object.class(m)?.name(m)?
                ),
                more => format!(
                    "[{slot:#x}]  {:#16x}  {}  autorelease count {}",
                    object.0,
                    object.class(m)?.name(m)?,
                    more + 1
                ),
            });
        }
        let label = |is_so: bool, label| if is_so { label } else { "" };
        let full = label(header.next.0 == page.0 + PAGE_SIZE, "(full)");
        let (hot, cold) = (
            label(Some(page) == hot, "(hot)"),
            label(header.parent.is_null(), "(cold)"),
        );
        lines.push(format!(
            "[{:#x}]  ................  PAGE {full} {hot} {cold}",
            page.0
        ));
    }
    if m.thread_slot(HOT_PAGE_SLOT).read(m)? == PLACEHOLDER {
        lines.extend(
            [
                "[0x1]  ################  POOL (placeholder)",
                "[0x1]  ................  PAGE (placeholder)",
            ]
            .map(String::from),
        );
    }
    let rule = "##############".to_owned();
    let heading = [
        rule.clone(),
        format!("AUTORELEASE POOLS for thread {:#x}", m.thread_stack().end),
        format!("{pending} releases pending."),
    ];
    heading
        .into_iter()
        .chain(lines.into_iter().rev())
        .chain([rule])
        .try_for_each(|line| log::inform(m, line))
}
