//! Installing zlib, SQLite and libc++, doing without them, and their place among objemu's tools.
//! What they compute is tested in `guest/tests/libraries`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use tempfile::{TempDir, tempdir};

const CRC: &str = r#"#include <zlib.h>
int main(void) { return crc32(0, (const Bytef *)"123456789", 9) != 0xcbf43926; }"#;

/// Runs the SQL of its second argument, and then holds the database open until its input ends.
const SHELL: &str = r#"#include <sqlite3.h>
#include <stdio.h>
int main(int count, char **arguments) {
    sqlite3 *database;
    sqlite3_open(arguments[1], &database);
    sqlite3_exec(database, arguments[2], 0, 0, 0);
    puts(sqlite3_errmsg(database));
    fflush(stdout);
    getchar();
}"#;

/// The user's own folder of libraries, installed.
static INSTALLED: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut objemu = Command::new(env!("CARGO_BIN_EXE_objemu"));
    let text = expect(objemu.arg("install-libraries"), 0, "installed in ");
    text.split_once("installed in ").unwrap().1.trim().into()
});

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn objemu_using(&self, libraries: &Path, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(&self.0);
        command.env("OBJEMU_LIBRARIES", libraries);
        command
    }

    fn objemu(&self, line: &str) -> Command {
        self.objemu_using(&INSTALLED, line)
    }

    /// With a folder of libraries of its own, which is empty at first.
    fn fresh(&self, line: &str) -> Command {
        self.objemu_using(&self.path("libraries"), line)
    }

    /// Makes a mirror, and gives the command that installs from it.
    fn with_mirror(&self) -> String {
        for platform in ["osx-arm64", "noarch"] {
            let folder = self.path("mirror").join(platform);
            fs::create_dir_all(&folder).unwrap();
            for package in names_in(&INSTALLED) {
                let name = format!("{package}.conda");
                let archive = INSTALLED.join(package).join(&name);
                if archive.exists() {
                    fs::copy(archive, folder.join(name)).unwrap();
                }
            }
        }
        format!(
            "install-libraries --mirror 'file://{}'",
            self.path("mirror").display()
        )
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
}

fn text_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

#[track_caller]
fn expect(command: &mut Command, status: i32, part: &str) -> String {
    let output = command.output().unwrap();
    let text = text_of(&output);
    assert!(
        output.status.code() == Some(status) && text.contains(part),
        "{}: {text}",
        output.status
    );
    text
}

const ADVICE: &str = "is not installed: run `objemu install-libraries`";

#[test]
fn without_them_every_way_in_names_the_command() {
    let opens = r#"#include <dlfcn.h>
        int main(void) { ((void (*)(void))dlsym(dlopen("libsqlite3.dylib", 0), "sqlite3_initialize"))(); }"#;
    let project = Project::new(&[
        ("crc.c", CRC),
        ("opens.c", opens),
        ("list.mm", "#include <list>"),
    ]);
    expect(&mut project.objemu("cc crc.c -o crc -- -lz"), 0, "");
    for line in [
        "run crc.c",
        "run opens.c",
        "cc list.mm -o list",
        "call crc '(char *)zlibVersion()'",
    ] {
        expect(&mut project.fresh(line), 127, ADVICE);
    }
    expect(
        &mut project.fresh("run crc"),
        127,
        &format!("crc32, imported from libz.1.dylib; libz {ADVICE}"),
    );
    expect(
        &mut project.fresh("inspect crc"),
        0,
        "unsupported imports: 1",
    );
    expect(
        &mut project.objemu("inspect crc"),
        0,
        "unsupported imports: 0",
    );
}

#[test]
fn the_language_needs_no_library() {
    let source = r#"#include <stdexcept>
        int main() { try { throw std::out_of_range("cat"); } catch (const std::exception &it) { return *it.what(); } }"#;
    let project = Project::new(&[("main.mm", source)]);
    expect(&mut project.objemu("cc main.mm -o main"), 0, "");
    for line in ["run main.mm", "run main"] {
        assert_eq!(expect(&mut project.fresh(line), 'c' as i32, ""), "");
    }
}

#[test]
fn the_users_own_library_comes_first() {
    let own = "unsigned long crc32(void) { return 0; }";
    let project = Project::new(&[("crc.c", CRC), ("own.c", own)]);
    expect(&mut project.objemu("cc --dylib own.c -o libz.dylib"), 0, "");
    expect(&mut project.objemu("cc crc.c -o own -- -L. -lz"), 0, "");
    expect(&mut project.objemu("run own"), 1, "");
    expect(&mut project.objemu("cc crc.c -o crc -- -lz"), 0, "");
    expect(&mut project.objemu("run crc"), 0, "");
    expect(&mut project.objemu("run crc --preload libz.dylib"), 1, "");
}

#[test]
fn their_functions_can_be_called_and_stubbed() {
    let project = Project::new(&[("crc.c", CRC)]);
    assert_eq!(expect(&mut project.objemu("cc crc.c -o crc"), 0, ""), "");
    expect(
        &mut project.objemu(r#"call crc '(int)sqlite3_complete("select 1;")'"#),
        0,
        "1\n",
    );
    expect(&mut project.objemu("run crc --stub crc32=7"), 1, "");
}

#[test]
fn installations_may_run_at_once_and_repair_damage() {
    let project = Project::new(&[("crc.c", CRC)]);
    let install = project.with_mirror();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| expect(&mut project.fresh(&install), 0, "libzlib 1.3"));
        }
    });
    let packages = names_in(&project.path("libraries"));
    assert_eq!(packages.len(), 5, "{packages:?}");
    expect(&mut project.fresh("cc crc.c -o crc"), 0, "");

    let zlib = packages.iter().find(|name| name.starts_with("libzlib"));
    let folder = project.path("libraries").join(zlib.unwrap()).join("lib");
    fs::write(folder.join(&names_in(&folder)[0]), "damaged").unwrap();
    expect(
        &mut project.fresh("run crc"),
        127,
        "libz is damaged: run `objemu install-libraries`",
    );
    expect(&mut project.fresh(&install), 0, "");
    expect(&mut project.fresh("run crc"), 0, "");
    // With all in place, nothing is downloaded.
    fs::remove_dir_all(project.path("mirror")).unwrap();
    expect(&mut project.fresh(&install), 0, "");
}

#[test]
fn a_bad_download_installs_nothing() {
    let project = Project::new(&[]);
    let install = project.with_mirror();
    let folder = project.path("mirror/osx-arm64");
    for name in names_in(&folder) {
        fs::write(folder.join(name), "<html>Sign in</html>").unwrap();
    }
    expect(&mut project.fresh(&install), 1, "not the pinned");
    fs::remove_dir_all(project.path("mirror/noarch")).unwrap();
    expect(&mut project.fresh(&install), 1, "could not download");
    assert_eq!(names_in(&project.path("libraries")), [""; 0]);
}

#[test]
fn an_endless_call_meets_the_limits() {
    let project = Project::new(&[("shell.c", SHELL)]);
    let endless =
        "with recursive n(i) as (select 1 union all select i from n) select count(*) from n";
    for (limit, message) in [
        ("--budget 10000", "ran more than 10000"),
        ("--timeout 0.5", "ran longer"),
    ] {
        let line = format!("run shell.c {limit} -- :memory: '{endless}'");
        expect(&mut project.objemu(&line), 124, message);
    }
}

#[test]
fn a_mounted_database_is_safe_from_another_process() {
    let project = Project::new(&[("shell.c", SHELL)]);
    expect(&mut project.objemu("cc shell.c -o shell"), 0, "");
    let shell = |name: &str, sql: &str| {
        project.objemu(&format!(
            "run shell --mount .:/data:rw -- /data/{name} '{sql}'"
        ))
    };
    for (name, setup, status, refusal) in [
        (
            "journal.db",
            "create table t(a); begin exclusive",
            0,
            "database is locked",
        ),
        (
            "log.db",
            "pragma journal_mode = wal; create table t(a)",
            0,
            "locking protocol",
        ),
    ] {
        let mut holder = shell(name, setup);
        let mut holder = (holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()).unwrap();
        let said = BufReader::new(holder.stdout.as_mut().unwrap())
            .lines()
            .next();
        assert_eq!(said.unwrap().unwrap(), "not an error");
        expect(&mut shell(name, "insert into t values(1)"), status, refusal);
        assert!(holder.wait().unwrap().success());
        expect(
            &mut shell(name, "insert into t values(1)"),
            0,
            "not an error",
        );
    }
}

#[test]
fn a_shared_mapping_reaches_its_file_after_a_crash() {
    let source = r#"#include <fcntl.h>
        #include <stdlib.h>
        #include <sys/mman.h>
        int main(void) { *(char *)mmap(0, 3, PROT_WRITE, MAP_SHARED, open("/data/pet", O_RDWR), 0) = 'c'; abort(); }"#;
    let project = Project::new(&[("main.c", source), ("pet", "rat")]);
    expect(
        &mut project.objemu("run main.c --mount .:/data:rw"),
        134,
        "",
    );
    assert_eq!(fs::read_to_string(project.path("pet")).unwrap(), "cat");
}

#[test]
fn a_snapshot_shows_nothing_of_them() {
    let source = r#"#import <Foundation/Foundation.h>
        #include <string>
        int main() { return [@(std::to_string(9).c_str()) length] - 1; }"#;
    let project = Project::new(&[("main.mm", source)]);
    expect(&mut project.objemu("cc main.mm -o main"), 0, "");
    expect(&mut project.objemu("snap --update main"), 0, "");
    let stored = fs::read_to_string(project.path("snapshots/main.objsnap")).unwrap();
    assert!(
        stored.contains("length") && !stored.contains("libc++"),
        "{stored}"
    );
}
