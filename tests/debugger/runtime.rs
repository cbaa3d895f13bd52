//! Stops in the runtime's own functions, and `po`.

use super::session::{Process, Server, objemu};

const LIVES: &str = "guest/debugger/lives.m";
const PRINTED: &str =
    "Pet loaded\nPet(Loading) loaded\nDog initialized\nDog begs\na pet called Rex\n";

#[test]
fn each_release_stops_under_its_own_names_in_order() {
    let sought = "_objc_init map_images _read_images load_images loadAllCategories \
        loadAllCategoriesIfNeeded prepare_load_methods call_load_methods call_class_loads \
        call_category_loads _class_resolveMethod resolveMethod resolveMethod_locked \
        weak_register_no_lock weak_clear_no_lock";
    let loads = "prepare_load_methods call_load_methods call_class_loads call_category_loads";
    for (release, system, resolver) in [
        ("646", loads, "_class_resolveMethod"),
        ("756", loads, "resolveMethod"),
        ("781", "loadAllCategories", "resolveMethod_locked"),
        ("818", "loadAllCategories", "resolveMethod_locked"),
        ("951", "loadAllCategoriesIfNeeded", "resolveMethod_locked"),
    ] {
        let expected = format!(
            "_objc_init map_images _read_images load_images {system} load_images {loads} \
            weak_register_no_lock {resolver} weak_clear_no_lock"
        );
        let names = sought.replace(' ', " --name ");
        let mut transcript = format!("(lldb) breakpoint set --name {names}\n");
        for name in expected.split(' ') {
            transcript += &format!("(lldb) continue\nframe #0: ... libobjc.A.dylib`{name}\n");
        }
        transcript += "(lldb) continue\nexited with status = 0";
        let server = Server::start(&["--runtime", release, LIVES]);
        server.replay(&transcript);
        assert_eq!(server.finish(), (0, PRINTED.to_owned()), "{release}");
    }
}

#[test]
fn the_oldest_release_has_its_own_names_and_arguments() {
    let server = Server::start(&["--runtime", "646", LIVES]);
    server.replay(
        r#"(lldb) breakpoint set --name realizeClassWithoutSwift --name callInitialize
        no locations (pending)
        (lldb) tbreak map_images
        (lldb) continue
        (lldb) p/d (int)$x0
        40
        (lldb) p ((char **)$x2)[1]
        /lives"
        (lldb) tbreak attachCategoryMethods
        (lldb) continue
        (lldb) p *((char ***)$x1)[1]
        "Loading"
        (lldb) bt
        frame #1: ...`remethodizeClass
        frame #2: ...`_read_images
        (lldb) tbreak _class_resolveInstanceMethod
        (lldb) continue
        (lldb) po $x0
        Dog
        (lldb) po $x2
        a pet called Rex"#,
    );
}

#[test]
fn arguments_lie_in_the_guests_memory() {
    let server = Server::start(&["--runtime", "951", LIVES]);
    server.replay(
        r#"(lldb) tbreak _read_images
        (lldb) continue
        (lldb) p (int)$x1
        (int) 2
        (lldb) p ((char **)$x0)[7]
        /lives"
        (lldb) p/x *(unsigned *)(((char **)$x0)[5] + *((long **)$x0)[5])
        0xfeedfacf
        (lldb) tbreak readClass
        (lldb) continue
        (lldb) po $x0
        Pet
        (lldb) tbreak resolveMethod_locked
        (lldb) continue
        (lldb) x/s $x1
        "beg"
        (lldb) tbreak cache_t::insert
        (lldb) continue
        (lldb) po $x0 - 16
        Dog (meta)
        (lldb) x/s $x1
        "resolveInstanceMethod:"
        (lldb) tbreak weak_clear_no_lock
        (lldb) continue
        (lldb) bt
        frame #2: ...`objc_destructInstance_nonnull_realized
        frame #3: ...`_object_dispose_nonnull_realized
        frame #5: ...`_objc_rootDealloc
        frame #6: ...`-[NSObject dealloc]
        lives`main
        (lldb) detach"#,
    );
    assert_eq!(server.finish(), (0, PRINTED.to_owned()));
}

#[test]
fn finish_climbs_out_of_initialize_one_frame_at_a_time() {
    let server = Server::start(&[LIVES]);
    server.replay(
        "(lldb) tbreak callInitialize
        (lldb) continue
        (lldb) po $x0
        NSObject
        (lldb) frame select 3
        frame #3: ...`initializeNonMetaClass
        (lldb) frame select 0
        (lldb) tbreak lives.m:24
        (lldb) continue
        lives`+[Dog initialize]
        (lldb) finish
        frame #0: ...`<call from host>
        (lldb) finish
        frame #0: ...`callInitialize
        (lldb) finish
        frame #0: ...`initializeNonMetaClass
        (lldb) finish
        frame #0: ...`lookUpImpOrForward
        (lldb) finish
        frame #0: ...`_objc_msgSend_uncached
        (lldb) continue
        exited with status = 0",
    );
    assert_eq!(server.finish(), (0, PRINTED.to_owned()));
}

#[test]
fn po_describes_objects_and_survives_mistakes() {
    let server = Server::start(&[LIVES]);
    server.replay(
        "(lldb) tbreak resolveInstanceMethod
        (lldb) continue
        (lldb) po $x0
        a pet called Rex
        (lldb) po 5
        5
        (lldb) command source --stop-on-error false guest/debugger/mistakes.lldb
        (lldb) po [(id)$x0 name]
        Rex
        (lldb) tbreak show
        (lldb) continue
        (lldb) po pet
        a pet called Rex
        (lldb) po [pet name]
        Rex
        (lldb) po [pet class]
        Dog
        (lldb) continue
        exited with status = 0",
    );
    assert_eq!(server.finish().0, 0);
}

#[test]
fn an_expression_on_ios_leaves_the_registers_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("app");
    let program = program.to_str().unwrap();
    super::compile(&[LIVES, "-o", program, "--", "-target", "arm64-apple-ios15"]);
    let server = Server::start(&[program]);
    server.replay(
        "(lldb) tbreak readClass
        (lldb) continue
        (lldb) po $x0
        Pet
        (lldb) continue
        exited with status = 0",
    );
    assert_eq!(server.finish(), (0, PRINTED.to_owned()));
}

#[test]
fn an_exception_breakpoint_stops_once_for_each_throw() {
    let server = Server::start(&["guest/debugger/throws.m"]);
    server.replay(
        "(lldb) breakpoint set -E objc
        (lldb) breakpoint set --name objc_exception_throw
        (lldb) continue
        (lldb) po $x0
        from the guest
        (lldb) continue
        (lldb) po $x0
        beyond bounds
        (lldb) continue
        exited with status = 2",
    );
    assert_eq!(server.finish().0, 2);
}

#[test]
fn stops_in_the_runtime_change_no_trace() {
    for release in ["646", "951"] {
        let arguments = ["--trace", "--check", "--runtime", release, LIVES];
        let plain = Process::start(objemu(&[&["run"], &arguments[..]].concat())).finish();
        let server = Server::start(&arguments);
        server.replay(
            "(lldb) breakpoint set --name readClass --name storeWeak --auto-continue true
            (lldb) continue
            exited with status = 0",
        );
        assert_eq!(server.finish(), plain, "{release}");
    }
}
