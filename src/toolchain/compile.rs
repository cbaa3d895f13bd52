//! One source file to one object file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Build, Error, Flags, Run, as_argument};

/// Settings meant for the host's compiler, which would let the host's headers in.
const HOST_SETTINGS: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "SDKROOT",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Input {
    /// Holds clang's name for the language.
    Source(&'static str),
    Object,
    Library,
}

impl Input {
    pub fn of(path: &Path) -> Option<Self> {
        Some(
            match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
                "m" => Self::Source("objective-c"),
                "mm" => Self::Source("objective-c++"),
                "c" => Self::Source("c"),
                "cpp" | "cc" | "cxx" => Self::Source("c++"),
                "s" => Self::Source("assembler-with-cpp"),
                "o" => Self::Object,
                "a" | "dylib" | "tbd" => Self::Library,
                _ => return None,
            },
        )
    }
}

pub struct Compiler<'a> {
    pub build: &'a Build,
    pub flags: &'a Flags,
    pub clang: &'a Path,
    pub sdk: &'a Path,
}

impl Compiler<'_> {
    pub fn compile(&self, source: &Path, language: &str, object: &Path) -> Result<Run, Error> {
        Run::of(&mut self.command(source, language, object))
    }

    /// The headers that the source includes. `scratch` is overwritten.
    pub fn included_files(&self, source: &Path, language: &str, scratch: &Path) -> Vec<PathBuf> {
        // -H prints each after a dot for each level, and -MG goes on past one that is missing.
        let run = Run::of(
            self.command(source, language, scratch)
                .args(["-M", "-MG", "-H"]),
        );
        let messages = run.map(|run| run.messages).unwrap_or_default();
        let paths = (messages.lines().filter(|line| line.starts_with('.')))
            .filter_map(|line| line.trim_start_matches('.').strip_prefix(' '));
        (paths.map(|path| path.replace(r#"\""#, "\"").replace(r"\\", "\\").into())).collect()
    }

    fn command(&self, source: &Path, language: &str, object: &Path) -> Command {
        let mut clang = Command::new(self.clang);
        for name in HOST_SETTINGS {
            clang.env_remove(name);
        }
        clang.args([
            "--no-default-config",
            "-Qunused-arguments",
            "-target",
            &self.flags.target,
        ]);
        clang.args(["-O0", "-fno-omit-frame-pointer", "-fblocks", "-fexceptions"]);
        clang.args(self.build.debug_folder.as_ref().map(|_| "-g"));
        if language.starts_with("objective-c") {
            clang.args(["-fobjc-exceptions", "-fobjc-weak"]);
            clang.args(self.build.arc.then_some("-fobjc-arc"));
        }
        let mut sdk_alias = OsString::from("-ffile-prefix-map=");
        sdk_alias.extend([self.sdk.as_os_str(), "=/objemu-sdk".as_ref()]);
        clang.arg(sdk_alias);
        for folder in &self.build.include_dirs {
            clang.arg("-I").arg(as_argument(folder));
        }
        for define in &self.build.defines {
            clang.arg("-D").arg(define);
        }
        // A build may mix languages, and clang refuses another language's standard.
        let applies = |flag: &&String| {
            !flag.starts_with("-std=") || flag.contains("++") == language.ends_with("++")
        };
        clang.args(self.flags.clang.iter().filter(applies));
        // As on Darwin, clang's own headers come first and reach the SDK by #include_next.
        clang.args(["-nostdlibinc", "-idirafter"]).arg(self.sdk);
        super::libraries::add_headers(&mut clang, language.ends_with("++"));
        clang.args(["-c", "-x", language, "-o"]).arg(object);
        if source
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"@"))
        {
            // clang hands the main file's bare name to its front end, where @x means the flags in x.
            clang.arg("/dev/null").arg("-include");
        }
        clang.arg(as_argument(source));
        clang
    }
}
