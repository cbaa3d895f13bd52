//! What the other commands make of a message to a freed object, with no sanitizer.

use std::process::Command;

const STALE: &str = r#"
#import <Foundation/Foundation.h>
@interface Kit : NSObject
@end
@implementation Kit
- (NSUInteger)stale { id object = [NSObject new]; [object release]; return [object hash]; }
@end"#;

#[test]
fn the_fuzzer_names_the_defect() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("kit.m"), STALE).unwrap();
    let objemu = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
        command.args(arguments.split(' ')).current_dir(&folder);
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.success(), text)
    };
    assert!(objemu("cc --no-arc --dylib kit.m -o kit.dylib").0);
    let (passes, text) = objemu("fuzz kit.dylib --no-sanitize --runs 100 --out out");
    assert!(
        !passes && text.contains("message-to-freed-object in -[Kit stale]"),
        "{text}"
    );
}
