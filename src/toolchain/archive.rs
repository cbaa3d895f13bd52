//! Static libraries that lack an index. GNU `ar`, which Make and CMake run on Linux, cannot read
//! Mach-O and so writes none, and ld64.lld refuses such a library.

use std::fs;
use std::io::Read;
use std::path::Path;

use goblin::mach::MachO;
use object::archive::Header;
use object::read::archive::ArchiveFile;

pub const MAGIC: &[u8] = &object::archive::MAGIC;

/// The library with an index, if the file is a static library that needs one. A damaged one is left
/// for the linker to describe.
pub fn with_index(path: &Path) -> Option<Vec<u8>> {
    let mut file = path.is_file().then(|| fs::File::open(path).ok())??;
    let mut all = vec![0; MAGIC.len()];
    file.read_exact(&mut all).ok().filter(|()| all == MAGIC)?;
    file.read_to_end(&mut all).ok()?;
    let library = ArchiveFile::parse(all.as_slice()).ok()?;
    let (first, _) = object::pod::from_bytes::<Header>(&all[MAGIC.len()..]).ok()?;
    if !first.name.contains(&b'/') || first.name.starts_with(b"#1/") {
        // It is in the BSD format, whose tools know Mach-O.
        return None;
    }
    let mut kept_from = MAGIC.len();
    if let Some(mut symbols) = library.symbols().ok()? {
        if symbols.next().is_some() {
            return None;
        }
        // The new index takes the place of this empty one.
        let size: usize = str::from_utf8(&first.size).ok()?.trim().parse().ok()?;
        kept_from += size_of::<Header>() + size.next_multiple_of(2);
    }
    let members = all.get(kept_from..)?;

    let (mut offsets, mut names) = (Vec::new(), Vec::new());
    for member in library.members() {
        let member = member.ok()?;
        let offset = member.file_range().0 as usize - size_of::<Header>() - kept_from;
        for name in defined_symbols(member.data(all.as_slice()).ok()?) {
            offsets.push(offset);
            names.extend(name.bytes().chain([0]));
        }
    }
    // The index is a count, each symbol's member as an offset in the file, and the names.
    names.resize(names.len().next_multiple_of(2), 0);
    let size = 4 + 4 * offsets.len() + names.len();
    let mut archive = MAGIC.to_vec();
    archive.extend(format!("{:16}{:<12}{:<6}{:<6}{:<8}{size:<10}`\n", "/", 0, 0, 0, 0).bytes());
    let start = archive.len() + size;
    for number in [offsets.len()]
        .into_iter()
        .chain(offsets.iter().map(|it| it + start))
    {
        archive.extend(u32::try_from(number).ok()?.to_be_bytes());
    }
    Some([&archive, &names, members].concat())
}

fn defined_symbols(object: &[u8]) -> Vec<&str> {
    let Ok(object) = MachO::parse(object, 0) else {
        return Vec::new();
    };
    // A common symbol is an undefined one that has a size.
    (object.symbols().map_while(Result::ok))
        .filter(|(_, it)| {
            it.is_global() && !it.is_stab() && (!it.is_undefined() || it.n_value != 0)
        })
        .map(|(name, _)| name)
        .collect()
}
