//! Sorts the flags of a clang command line into the compiler's and the linker's.

use std::path::{Path, PathBuf};

use super::compile::Input;
use super::{Error, Output};

const DEFAULT_TARGET: &str = "arm64-apple-macos13";

/// ld64's flags that are accepted without `-Wl,`, by how many values they take.
const LINKER_FLAGS: [(usize, &str); 3] = [
    (
        0,
        "-ObjC -all_load -bind_at_load -dead_strip -dead_strip_dylibs -export_dynamic -fixup_chains \
         -no_fixup_chains -flat_namespace -twolevel_namespace -headerpad_max_install_names -init_offsets \
         -objc_category_merging -no_objc_category_merging -objc_relative_method_lists \
         -no_objc_relative_method_lists -objc_stubs_fast -objc_stubs_small -data_const -no_data_const \
         -no_uuid -adhoc_codesign -no_adhoc_codesign -no_function_starts -fatal_warnings",
    ),
    (
        1,
        "-l -L -rpath -install_name -bundle_loader -undefined -framework -weak_framework -needed_framework \
         -weak_library -needed_library -reexport_library -force_load -compatibility_version -current_version \
         -exported_symbol -exported_symbols_list -unexported_symbol -unexported_symbols_list -order_file \
         -pagezero_size -headerpad -e -u",
    ),
    (3, "-sectcreate -sectalign -segprot -platform_version"),
];
const LINKER_PREFIXES: [&str; 5] = ["-l", "-L", "-weak-l", "-needed-l", "-reexport-l"];

/// clang's flags whose next argument is theirs, whatever it looks like.
const CLANG_FLAGS_WITH_VALUE: &str =
    "-Xclang -Xassembler -Xpreprocessor -mllvm -D -U -I -include -isystem -iquote -MT -MF";

/// These ask for another output than the linked image that `-o` names.
const OTHER_OUTPUT_FLAGS: &str = "-o -E -S -fsyntax-only";

/// Libraries that the stubs stand for.
const SYSTEM_LIBRARIES: &str = "System c m dl pthread objc c++ c++abi stdc++";

/// `-mNAME-version-min=`: each name, with the system and environment of its target triple.
const VERSION_FLAGS: [(&str, &str, &str); 8] = [
    ("macos", "macos", ""),
    ("macosx", "macos", ""),
    ("ios", "ios", ""),
    ("iphoneos", "ios", ""),
    ("ios-simulator", "ios", "-simulator"),
    ("iphonesimulator", "ios", "-simulator"),
    ("tvos", "tvos", ""),
    ("watchos", "watchos", ""),
];

#[derive(Debug, Default)]
pub struct Flags {
    pub target: String,
    pub output: Option<Output>,
    pub clang: Vec<String>,
    pub linker: Vec<String>,
}

impl Flags {
    pub fn route(args: &[String]) -> Result<Self, Error> {
        let mut flags = Self {
            target: DEFAULT_TARGET.into(),
            ..Self::default()
        };
        let mut args = args.iter().cloned();
        while let Some(arg) = args.next() {
            let mut value = || args.next().ok_or_else(|| Error::MissingValue(arg.clone()));
            if let Some(list) = arg.strip_prefix("-Wl,") {
                flags.linker.extend(list.split(',').map(String::from));
            } else if arg == "-Xlinker" {
                flags.linker.push(value()?);
            } else if lists(OTHER_OUTPUT_FLAGS, &arg) {
                return Err(Error::OtherOutput(arg));
            } else if arg == "-target" {
                flags.target = value()?;
            } else if let Some(target) = target_named_by(&arg) {
                flags.target = target;
            } else if arg == "-dynamiclib" || arg == "-shared" {
                flags.output = Some(Output::Dylib);
            } else if arg == "-bundle" {
                flags.output = Some(Output::Bundle);
            } else if let Some(folder) = arg.strip_prefix("-F") {
                let joined = if folder.is_empty() {
                    format!("-F{}", value()?)
                } else {
                    arg
                };
                flags.clang.push(joined.clone());
                flags.linker.push(joined);
            } else if let Some(count) = linker_value_count(&arg) {
                flags.linker.push(arg.clone());
                for _ in 0..count {
                    flags.linker.push(value()?);
                }
            } else if lists(CLANG_FLAGS_WITH_VALUE, &arg) {
                flags.clang.extend([arg.clone(), value()?]);
            } else {
                flags.clang.push(arg);
            }
        }
        flags.linker = without_system_libraries(&flags.linker);
        Ok(flags)
    }

    /// Each word that may be the path of an input, and each library that a `-l` may stand for.
    pub fn possible_inputs(&self) -> Vec<PathBuf> {
        let words = Vec::from_iter(self.clang.iter().chain(&self.linker).map(String::as_str));
        let previous = || std::iter::once(&"").chain(&words);
        let values = |flag: &'static str| {
            (words.iter().zip(previous())).filter_map(move |(word, previous)| {
                word.strip_prefix(flag)
                    .or((*previous == flag).then_some(word))
            })
        };
        let plain = (words.iter().zip(previous()))
            .filter(|(_, previous)| !lists("-install_name -MT -D -U -l -e -u", previous));
        let mut paths: Vec<_> = plain.map(|(word, _)| PathBuf::from(word)).collect();
        for folder in values("-L").map(Path::new) {
            for name in values("-l") {
                paths
                    .extend(["dylib", "a", "tbd"].map(|it| folder.join(format!("lib{name}.{it}"))));
            }
        }
        paths
    }

    pub fn linker_has(&self, flag: &str) -> bool {
        self.linker.iter().any(|arg| arg == flag)
    }
}

fn lists(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|listed| listed == word)
}

fn target_named_by(flag: &str) -> Option<String> {
    if let Some(triple) = flag.strip_prefix("--target=") {
        return Some(triple.into());
    }
    let (name, version) = flag.strip_prefix("-m")?.split_once("-version-min=")?;
    let (_, system, environment) = VERSION_FLAGS.iter().find(|known| known.0 == name)?;
    Some(format!("arm64-apple-{system}{version}{environment}"))
}

/// How many values follow `arg`, if it is the linker's.
fn linker_value_count(arg: &str) -> Option<usize> {
    if let Some((count, _)) = LINKER_FLAGS.iter().find(|(_, names)| lists(names, arg)) {
        return Some(*count);
    }
    let is_binary = !arg.starts_with('-')
        && matches!(
            Input::of(Path::new(arg)),
            Some(Input::Object | Input::Library)
        );
    (is_binary || LINKER_PREFIXES.iter().any(|prefix| arg.starts_with(prefix))).then_some(0)
}

/// Drops requests for the system's libraries. Any framework that no `-F` folder holds is the system's.
fn without_system_libraries(args: &[String]) -> Vec<String> {
    let is_users_framework = |name: &str| {
        let mut folders = args.iter().filter_map(|arg| arg.strip_prefix("-F"));
        folders.any(|folder| Path::new(folder).join(format!("{name}.framework")).exists())
    };
    let mut kept = Vec::new();
    let mut args = args.iter().peekable();
    while let Some(arg) = args.next() {
        let is_system = match arg.as_str() {
            "-framework" | "-weak_framework" | "-needed_framework" => {
                args.next_if(|name| !is_users_framework(name)).is_some()
            }
            "-l" => args.next_if(|name| lists(SYSTEM_LIBRARIES, name)).is_some(),
            _ => arg
                .strip_prefix("-l")
                .is_some_and(|name| lists(SYSTEM_LIBRARIES, name)),
        };
        if !is_system {
            kept.push(arg.clone());
        }
    }
    kept
}
