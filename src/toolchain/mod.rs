//! The interface that the command line uses. The real driver replaces this whole file.
use std::path::{Path, PathBuf};
pub struct StubLibrary {
    pub install_name: String,
    pub symbols: Vec<String>,
}
#[derive(Default, Clone)]
pub enum Output {
    #[default]
    Executable,
    Dylib,
    Bundle,
}
#[derive(Default, Clone)]
pub enum Link {
    Opcodes,
    #[default]
    Chained,
}
#[derive(Default, Clone)]
pub struct Build {
    pub sources: Vec<PathBuf>,
    pub output: Output,
    pub link: Link,
    pub arc: bool,
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub extra_args: Vec<String>,
}
pub struct Built {
    pub diagnostics: String,
}
pub type Error = String;
impl Build {
    pub fn run(&self, _: &[StubLibrary], _: &Path) -> Result<Built, Error> {
        Err("compiling is not implemented".into())
    }
}
pub fn is_source(_: &Path) -> bool {
    false
}
