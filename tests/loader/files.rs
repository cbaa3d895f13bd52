//! What `objemu run` makes of each kind of file.

use goblin::mach::cputype::{CPU_TYPE_ARM64, CPU_TYPE_X86_64};
use goblin::mach::fat::FAT_MAGIC;

use crate::Folder;

const PROGRAM: &str = "int main(void) { return 42; }";

fn for_x86(image: &[u8]) -> Vec<u8> {
    [
        &image[..4],
        &CPU_TYPE_X86_64.to_le_bytes(),
        &3u32.to_le_bytes(),
        &image[12..],
    ]
    .concat()
}

/// An x86 slice, then `image`.
fn universal(image: &[u8]) -> Vec<u8> {
    const PAGE: u32 = 0x4000;
    let size = image.len() as u32;
    let second = PAGE + size.next_multiple_of(PAGE);
    let x86 = [CPU_TYPE_X86_64, 3, PAGE, size, 14];
    let arm = [CPU_TYPE_ARM64, 0, second, size, 14];
    let words = [&[FAT_MAGIC, 2][..], &x86, &arm].concat();
    let mut file: Vec<u8> = words.into_iter().flat_map(u32::to_be_bytes).collect();
    for (offset, slice) in [(PAGE, &for_x86(image)[..]), (second, image)] {
        file.resize(offset as usize, 0);
        file.extend(slice);
    }
    file
}

#[test]
fn universal_programs_and_libraries_run_their_arm64_slice() {
    let folder = Folder::new();
    let library = folder.build("libanswer.dylib", "int answer = 42;", &["--dylib"]);
    let source = "extern int answer; int main(void) { return answer; }";
    let program = folder.build("program", source, &["libanswer.dylib"]);
    folder.write("libanswer.dylib", universal(&library));
    folder.write("program", universal(&program));
    assert_eq!(folder.objemu(&["run", "program"]), (42, String::new()));
}

#[test]
fn the_search_passes_over_a_library_for_another_cpu() {
    let folder = Folder::new();
    let library = folder.build("arm/libanswer.dylib", "int answer = 42;", &["--dylib"]);
    folder.write("x86/libanswer.dylib", for_x86(&library));
    let options = [
        "arm/libanswer.dylib",
        "--",
        "-Wl,-rpath,@loader_path/x86,-rpath,@loader_path/arm",
    ];
    folder.build(
        "program",
        "extern int answer; int main(void) { return answer; }",
        &options,
    );
    assert_eq!(folder.objemu(&["run", "program"]), (42, String::new()));

    std::fs::remove_file(folder.path("arm/libanswer.dylib")).unwrap();
    let (status, output) = folder.objemu(&["run", "program"]);
    assert!(status == 125 && output.contains("x86_64"), "{output}");
}

#[test]
fn what_is_no_program_is_refused_in_one_line() {
    let folder = Folder::new();
    let program = folder.build("program", PROGRAM, &[]);
    folder.build("library", "int answer;", &["--dylib"]);
    folder.build("bundle", "int answer;", &["--bundle"]);
    folder.write("text", "int main(void) {}\n");
    folder.write("empty", "");
    folder.write("truncated", &program[..program.len() / 2]);
    folder.write("intel", for_x86(&program));
    folder.write("folder/file", "");
    for (name, reason) in [
        ("text", "not a Mach-O"),
        ("empty", "is empty"),
        ("truncated", "is truncated"),
        ("intel", "x86_64"),
        ("folder", "not a .framework"),
        ("absent", "No such file"),
        ("library", "not a program"),
        ("bundle", "not a program"),
    ] {
        let (status, output) = folder.objemu(&["run", name]);
        assert_eq!((status, output.lines().count()), (125, 1), "{output}");
        assert!(output.contains(name) && output.contains(reason), "{output}");
    }
}
