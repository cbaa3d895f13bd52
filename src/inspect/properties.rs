//! What holds for the metadata of any image, however damaged.

use super::declaration;
use super::metadata::{Members, Metadata};
use crate::macho::Image;

pub fn check(image: &Image) -> bool {
    let Ok(metadata) = Metadata::read(image) else {
        return false;
    };
    let listed = |name| image.section(name).map_or(0, |it| it.size as usize / 8);
    assert!(metadata.classes.len() <= listed("__objc_classlist"));
    assert!(metadata.protocols.len() <= listed("__objc_protolist"));
    for class in &metadata.classes {
        assert!(class.offset < image.vm_size);
        assert_is_from(image, class.mangled_name.as_ref().unwrap_or(&class.name));
        for ivar in &class.ivars {
            assert!(declaration::ivar(ivar).contains(ivar.name.trim_end()));
        }
        check_members(image, &class.members);
    }
    for category in &metadata.categories {
        assert!(category.offset < image.vm_size);
        assert_is_from(image, &category.name);
        check_members(image, &category.members);
    }
    for protocol in &metadata.protocols {
        check_members(image, &protocol.members);
    }
    true
}

fn check_members(image: &Image, members: &Members) {
    for method in &members.methods {
        assert!(method.offset.is_none_or(|offset| offset <= image.vm_size));
        let declared = declaration::method(method);
        assert!(method.name.split(':').all(|part| declared.contains(part)));
    }
    for property in &members.properties {
        assert!(declaration::property(property).contains(property.name.trim_end()));
    }
}

fn assert_is_from(image: &Image, name: &str) {
    let is_lossy = name.contains(char::REPLACEMENT_CHARACTER);
    let stored = [name.as_bytes(), b"\0"].concat();
    assert!(is_lossy || memchr::memmem::find(&image.bytes, &stored).is_some());
}
