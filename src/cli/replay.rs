//! `objemu replay`.

use std::path::{Path, PathBuf};

use super::cc::CompileOptions;
use super::guest_options::GuestOptions;
use super::program::Program;
use super::{Failure, say};
use crate::fuzz::selectors::{Replayed, read_finding, replay};
use crate::trace::printable;

/// Run a finding again, with its trace.
#[derive(clap::Args)]
#[command(
    after_help = "It exits with 1 if the finding reproduces, and with 0 if it does not.
The campaign's options are recorded, but for --mount, --preload, -I and -D: give those again.

Examples:
  objemu replay findings/findings/use-after-free-3f2a9c01b7de.json
  objemu replay finding.json --image build/Some.framework --trace=send,args"
)]
pub struct Replay {
    /// A JSON file that `objemu fuzz` wrote
    #[arg(value_name = "FINDING")]
    finding: PathBuf,

    /// The image or source file to use, if not the one that was fuzzed
    #[arg(long, value_name = "IMAGE")]
    image: Vec<PathBuf>,

    /// Do not trace
    #[arg(long, conflicts_with = "trace")]
    no_trace: bool,

    #[command(flatten)]
    guest: GuestOptions,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

impl Replay {
    pub fn execute(self) -> Result<i32, Failure> {
        let unusable = |problem: String| {
            Failure::usage(printable(&format!("{}: {problem}", self.finding.display())))
        };
        let finding = read_finding(&self.finding).map_err(unusable)?;
        let files = if self.image.is_empty() {
            // So that a compiler cannot take a recorded name for an option.
            (finding
                .origin
                .image
                .iter()
                .map(|file| Path::new(".").join(file)))
            .collect()
        } else {
            self.image
        };
        if let Some(missing) = files.iter().find(|file| !file.exists()) {
            let problem = format!(
                "{} is not there; say where it is with --image",
                missing.display()
            );
            return Err(Failure::cannot_load(printable(&problem)));
        }
        let compile = if finding.origin.arc {
            self.compile
        } else {
            self.compile.without_arc()
        };
        let image = Program::prepare_image(files, compile)?;
        let mut options = self.guest.into_options()?;
        if !self.no_trace {
            options.trace.get_or_insert_default();
        }
        let setup = finding
            .origin
            .setup(image.path.clone(), options)
            .map_err(unusable)?;
        let now = match replay(&finding, &setup)? {
            Replayed::Failed(now) => now,
            Replayed::Ended(how) => {
                say(format_args!(
                    "objemu: {} does not reproduce: {how}",
                    finding.title()
                ));
                return Ok(0);
            }
        };
        say(format_args!("objemu: {}\n", now.report.join("\n")));
        now.source
            .iter()
            .for_each(|statement| say(format_args!("  {statement}")));
        match (&now.kind, &now.method) == (&finding.kind, &finding.method) {
            true => say(format_args!("\nreproduced: {}", now.title())),
            false => say(format_args!(
                "\nfails in another way: {}, was {}",
                now.title(),
                finding.title()
            )),
        }
        Ok(1)
    }
}
