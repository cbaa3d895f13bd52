//! Changes a constant table of Unicorn's functions, which has no symbol that could be linked to.

/// Four functions' addresses.
pub(super) type Row = [usize; 4];

#[cfg(not(target_os = "linux"))]
pub(super) fn replace(_old: Row, _new: Row) -> bool {
    false
}

/// Rewrites the one table that begins with `old` and four null pointers. Gives whether there is one.
#[cfg(target_os = "linux")]
pub(super) fn replace(old: Row, new: Row) -> bool {
    use std::sync::atomic::{AtomicUsize, Ordering};

    // SAFETY: it only reads a setting.
    let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    let sealed = relocated_constants(old[0]);
    // The loader leaves a last, partial page writable.
    let (first, end) = (sealed.start, sealed.end / page_size * page_size);
    let start = first.next_multiple_of(size_of::<usize>());
    let Some(len) = end.checked_sub(start).filter(|&len| len > 0) else {
        return false;
    };
    let start = std::ptr::with_exposed_provenance::<AtomicUsize>(start);
    // SAFETY: the segment is mapped for as long as this code is.
    let words = unsafe { std::slice::from_raw_parts(start, len / size_of::<usize>()) };
    let expected = old.into_iter().chain([0; 4]);
    let is_table = |table: &&[AtomicUsize]| {
        let read = |word: &AtomicUsize| word.load(Ordering::Relaxed);
        read(&table[0]) == old[0] && table.iter().map(read).eq(expected.clone())
    };
    // Unicorn is linked late.
    let Some(table) = words.windows(2 * old.len()).rfind(is_table) else {
        return false;
    };
    let offset = table.as_ptr().addr() % page_size;
    let page = table.as_ptr().wrapping_byte_sub(offset).cast_mut().cast();
    // SAFETY: the pages lie in the segment, and stay readable.
    let protect = |access| unsafe { libc::mprotect(page, offset + size_of::<Row>(), access) } == 0;
    if !protect(libc::PROT_READ | libc::PROT_WRITE) {
        return false;
    }
    for (word, function) in table.iter().zip(new) {
        word.store(function, Ordering::Relaxed);
    }
    protect(libc::PROT_READ);
    true
}

/// What the loader makes read-only after relocating the executable or library that holds `code`.
#[cfg(target_os = "linux")]
fn relocated_constants(code: usize) -> std::ops::Range<usize> {
    use std::ffi::{c_int, c_void};
    use std::ops::Range;

    unsafe extern "C" fn visit(
        object: *mut libc::dl_phdr_info,
        _: usize,
        search: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes one object, and passes on the pointer from below.
        let (base, headers, (code, found)) = unsafe {
            let object = &*object;
            (
                object.dlpi_addr as usize,
                std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()),
                &mut *search.cast::<(usize, Range<usize>)>(),
            )
        };
        let segments = |kind| {
            let headers = headers.iter().filter(move |header| header.p_type == kind);
            headers.map(move |header| {
                let start = base.wrapping_add(header.p_vaddr as usize);
                start..start + header.p_memsz as usize
            })
        };
        let holds_code = segments(libc::PT_LOAD).any(|segment| segment.contains(code));
        if holds_code {
            *found = segments(libc::PT_GNU_RELRO).next().unwrap_or_default();
        }
        holds_code.into()
    }

    let mut search: (usize, Range<usize>) = (code, 0..0);
    // SAFETY: the callback takes its data for this pair.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    search.1
}
