//! Classes whose flags or links are wrong, in the file or by the guest's own hand, and deep ones.

use object::{Object, ObjectSymbol};

use crate::Folder;

/// With three numbers, it first overwrites a word of one of its classes with another class, or
/// flips its mark as a metaclass. A fourth argument makes it use the classes before that.
const PROGRAM: &str = r#"
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include <stdlib.h>
@protocol Pet <NSObject> @end
@interface Animal : NSObject <Pet> @property int age; @end
@implementation Animal + (void)initialize {} @end
@interface Cat : Animal @end
@implementation Cat @end
extern char cat __asm__("_OBJC_CLASS_$_Cat"), catMeta __asm__("_OBJC_METACLASS_$_Cat");
extern char animal __asm__("_OBJC_CLASS_$_Animal"), animalMeta __asm__("_OBJC_METACLASS_$_Animal");
int main(int argc, char **argv) {
    void **classes[] = {(void **)&cat, (void **)&catMeta, (void **)&animal, (void **)&animalMeta};
    if (argc > 4) [Cat new];
    if (argc > 3) {
        void **class = classes[atoi(argv[1])];
        int word = atoi(argv[2]);
        if (word < 2) class[word] = classes[atoi(argv[3])];
        else *(uint32_t *)((uintptr_t)class[4] & ~7ul) ^= 1;
    }
    Cat *tom = [Cat new];
    [tom conformsToProtocol:@protocol(NSCoding)];
    [tom isKindOfClass:[NSString class]];
    [Cat respondsToSelector:@selector(bark)];
    class_addMethod([Animal class], @selector(bark), (IMP)abort, "v@:");
    [tom addObserver:tom forKeyPath:@"age" options:0 context:NULL];
    [tom removeObserver:tom forKeyPath:@"age"];
    return [[tom valueForKey:@"age"] intValue];
}"#;

/// [`Folder::objemu`] fails if a signal ends the run.
fn assert_survives(folder: &Folder, command: &str) {
    let (status, output) = folder.objemu(&Vec::from_iter(command.split(' ')));
    let is_ours = [
        "panicked",
        "objemu failed",
        "objemu: timeout",
        "out of memory",
    ];
    let is_ours = is_ours.iter().any(|sign| output.contains(sign));
    assert!(!is_ours, "{command}: {status}\n{output}");
}

#[test]
fn a_class_that_is_marked_as_a_metaclass_is_named() {
    let folder = Folder::new();
    let original = folder.build("program", PROGRAM, &[]);
    let file = object::File::parse(&*original).unwrap();
    for (kind, name) in [
        ("CLASS", "Cat"),
        ("CLASS", "Animal"),
        ("METACLASS", "Cat"),
        ("METACLASS", "Animal"),
    ] {
        let symbol = file.symbol_by_name(&format!("__OBJC_{kind}_RO_$_{name}"));
        let mut damaged = original.clone();
        damaged[symbol.unwrap().address() as u32 as usize] ^= 1;
        folder.write("program", damaged);
        for command in ["run --check", "run --runtime 646", "report -o page.html"] {
            assert_survives(&folder, &format!("{command} --timeout 60 program"));
        }
        assert_survives(&folder, "inspect program");
        if kind == "CLASS" {
            let (status, output) = folder.objemu(&["run", "program"]);
            let expected = format!("{name} is a class, but is marked as a metaclass");
            assert!(status == 134 && output.contains(&expected), "{output}");
        }
    }
}

#[test]
fn a_guest_that_rewrites_its_classes_ends_in_a_report() {
    let folder = Folder::new();
    folder.build("program", PROGRAM, &[]);
    assert_eq!(folder.objemu(&["run", "program"]), (0, String::new()));
    for class in 0..4 {
        let links = (0..2).flat_map(|word| (0..4).map(move |target| (word, target)));
        for (word, target) in links.chain([(2, 0)]) {
            for command in ["report --check -o page.html", "run"] {
                for when in ["", " late"] {
                    let change = format!("{class} {word} {target}{when}");
                    assert_survives(
                        &folder,
                        &format!("{command} --timeout 60 program -- {change}"),
                    );
                }
            }
        }
    }
}

#[test]
fn a_deep_hierarchy_and_protocols_that_adopt_each_other_work() {
    let source = r#"
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include <stdio.h>
int main(void) {
    Protocol *a = objc_allocateProtocol("A"), *b = objc_allocateProtocol("B");
    objc_registerProtocol(a);
    protocol_addProtocol(b, a);
    objc_registerProtocol(b);
    void **fields = (__bridge void *)b;
    ((void **)(__bridge void *)a)[2] = fields[2];
    ((void **)fields[2])[1] = fields;
    Class class = [NSObject class];
    for (int i = 0; i < 1000; i++) {
        char name[16];
        sprintf(name, "C%d", i);
        objc_registerClassPair(class = objc_allocateClassPair(class, name, 0));
    }
    class_addProtocol(class, a);
    id object = [class new];
    printf("%d %d", [object conformsToProtocol:b], [object conformsToProtocol:@protocol(NSCoding)]);
}"#;
    let folder = Folder::new();
    folder.build("program", source, &[]);
    assert_eq!(folder.objemu(&["run", "program"]), (0, "1 0".into()));
}
