use super::sdk::{Declarations, Interface};
use crate::machine::{FaultKind, Machine, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, State, host_class};
use crate::toolchain::{Build, stub_libraries};
use crate::{Emulator, Options};

objc::state!(
    struct Base {
        #[strong]
        owned: Id,
    }
);

objc::state!(
    #[extends(Base)]
    struct Derived {
        #[weak]
        watched: Id,
        #[host]
        notes: Vec<u8>,
    }
);

fn with_machine(body: fn(&mut Machine) -> Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    let (source, program) = (folder.path().join("main.c"), folder.path().join("main"));
    std::fs::write(&source, "int main(void) {}").unwrap();
    let build = Build {
        sources: vec![source],
        ..Build::default()
    };
    build.run(&stub_libraries(), &program).unwrap();
    let mut emulator = Emulator::load(program, Options::default()).unwrap();
    emulator.enter(body).unwrap();
}

fn class_with<S: State>(m: &mut Machine, name: &'static str, superclass: Class) -> Result<Class> {
    let mut c = ClassBuilder::describing(&Default::default(), name);
    c.state::<S>();
    c.add_dealloc();
    let class = host_class::build(m, name, Some(superclass), None, &c)?;
    objc::registry::add_unnamed(m, class).map(|()| class)
}

#[test]
fn dealloc_lets_go_of_the_fields_of_each_class() {
    with_machine(|m| {
        let root = host_class(m, "NSObject")?;
        let base = class_with::<Base>(m, "Base", root)?;
        let derived = class_with::<Derived>(m, "Derived", base)?;
        let (object, held): (Id, Id) = (
            objc::send(m, derived, "new", ())?,
            objc::send(m, root, "new", ())?,
        );
        let copy = objc::send(m, derived, "new", ())?;
        Base::owned.set(m, object, held)?;
        Derived::watched.set(m, object, held)?;
        Derived::notes.get_mut(m, object).push(7);
        objc::copy_state::<Derived>(m, object, copy)?;
        objc::release(m, held)?;
        assert_eq!(objc::with_pool(m, |m| Derived::watched.get(m, copy))?, held);

        objc::release(m, object)?;
        assert_eq!(Derived::watched.get(m, copy)?, Id::NIL);
        assert_eq!(Vec::from_iter(Derived::notes.all(m)), [(copy, &vec![7])]);
        Ok(())
    });
}

#[test]
fn a_state_must_extend_that_of_the_superclass() {
    with_machine(|m| {
        let root = host_class(m, "NSObject")?;
        let base = class_with::<Base>(m, "Base", root)?;
        assert!(class_with::<Base>(m, "Overlapping", base).is_err());
        assert!(class_with::<Derived>(m, "Adrift", root).is_err());
        Ok(())
    });
}

#[test]
#[cfg(debug_assertions)]
fn a_send_of_the_wrong_types_is_an_internal_error() {
    with_machine(|m| {
        let root = host_class(m, "NSObject")?;
        let is_refused = |result: Result<()>| matches!(result, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Internal);
        assert!(objc::send::<bool>(m, root, "isEqual:", (root,))?);
        assert!(is_refused(
            objc::send::<u64>(m, root, "isEqual:", (root,)).map(drop)
        ));
        assert!(is_refused(objc::send(m, root, "isEqual:", (1.0,))));
        assert!(is_refused(objc::send(m, root, "isEqual:", ())));
        Ok(())
    });
}

#[test]
fn a_name_is_not_found_by_its_beginning() {
    assert!(Interface::of_class("NSURLRe").is_none() && Interface::of_class("NSCopying").is_none());
    let declared = Declarations::of(["__NSArrayM", "NSMutableArray", "NSArray"]);
    let types = |selector| {
        declared
            .method(false, selector)
            .map(|method| method.encoding())
    };
    assert_eq!((types("count"), types("coun")), (Some("Q16@0:8"), None));
    assert_eq!(types("copyWithZone:"), Some("@24@0:8^{_NSZone=}16"));
}
