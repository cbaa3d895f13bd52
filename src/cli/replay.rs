//! `objemu replay`.

use std::path::PathBuf;

use super::cc::CompileOptions;
use super::fuzz::given::{given, prepare_image};
use super::fuzz::typed::Typed;
use super::guest_options::GuestOptions;
use super::verdict::conclude;
use super::{Failure, say};
use crate::fuzz::selectors::{Finding, Halt, Replayed, read_finding, replay};
use crate::inspect::Unmatched;
use crate::toolchain::Link;
use crate::trace::printable;

/// Run a finding again, with its trace.
#[derive(clap::Args)]
#[command(
    after_help = "It exits with 1 if the finding still fails, and with 0 only if every message was sent and returned.
The campaign's options are recorded, but for --mount, --preload, --env, -I and -D: give those again.

Examples:
  objemu replay findings/findings/use-after-free-3f2a9c01b7de.json
  objemu replay finding.json --image build/Some.framework --trace=send,args"
)]
pub struct Replay {
    #[command(flatten)]
    typed: Typed,

    /// A JSON file that `objemu fuzz` wrote
    #[arg(value_name = "FINDING")]
    finding: PathBuf,

    /// The image or source file to use, if not the one that was fuzzed
    #[arg(long, value_name = "IMAGE")]
    image: Vec<PathBuf>,

    /// Evaluate this first, in place of the campaign's set-up or of its part that read a file
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    setup: Vec<String>,

    /// Do not trace
    #[arg(long, conflicts_with_all = ["trace", "trace_out", "trace_format", "only", "skip"])]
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
        let origin = &finding.origin;
        let mut files = self.image;
        if files.is_empty() {
            let found = origin.location.find(&self.finding);
            files = found.map_err(|problem| Failure::cannot_load(printable(&problem)))?;
            let names = Vec::from_iter(files.iter().map(|it| it.display().to_string()));
            say(format_args!(
                "replaying with {}",
                printable(&names.join(", "))
            ));
        }
        self.compile.check_applies(files.iter())?;
        let mut guard = self.guest.guard();
        guard.add_program(&files, self.compile.clone().into_build());
        guard.inputs.add([&self.finding]);
        guard.inputs.add_expressions(&self.setup);
        guard.check()?;
        let mut options = self.guest.into_options()?;
        if !self.no_trace {
            options.trace.get_or_insert_default();
        }
        let compile = match origin.arc {
            true => self.compile,
            false => self.compile.without_arc(),
        };
        let mut given = given(options, &files, compile, self.setup, &self.typed)?;
        origin.check_needs(&given).map_err(unusable)?;
        if let Some(build) = &mut given.build
            && origin.links_with_opcodes
            && !self.typed.has("link")
        {
            build.link = Link::Opcodes;
        }
        let image = prepare_image(files, &given)?;
        let halt = Halt::after(given.options.timeout);
        let setup = (origin.setup(image.path.clone(), &given, halt)).map_err(unusable)?;
        let (replayed, mut emulator) = replay(&finding, &setup)?;
        let mut unmatched = Unmatched::after_run(&mut emulator);
        if origin.replaces_code() {
            // What the campaign needed, this one input may have no use for.
            unmatched
                .retain(|it| !it.option.ends_with("stub") && !it.option.ends_with("skip-init"));
        }
        let trace = emulator.end_trace();
        conclude(Ok(report(&finding, replayed)), &unmatched, trace)
    }
}

/// Gives the exit status.
fn report(finding: &Finding, replayed: Replayed) -> i32 {
    let title = finding.title();
    let now = match replayed {
        Replayed::Failed(_, now) => now,
        Replayed::Passed => {
            if finding.origin.needs.is_none() {
                say(
                    "objemu: this finding does not record whether its campaign had --mount, --preload, -I or -D",
                );
            }
            say(format_args!(
                "objemu: {title} does not reproduce: every message returned"
            ));
            return 0;
        }
        Replayed::Unchecked(shortfall) => {
            let reason = printable(&shortfall.reason);
            say(format_args!(
                "objemu: cannot tell whether {title} is fixed: {reason}"
            ));
            return shortfall.cause.exit_status();
        }
    };
    say(format_args!("objemu: {}\n", now.report.join("\n")));
    now.source
        .iter()
        .for_each(|statement| say(format_args!("  {statement}")));
    match (&now.kind, &now.method) == (&finding.kind, &finding.method) {
        true => say(format_args!("\nreproduced: {}", now.title())),
        false => say(format_args!(
            "\nfails in another way: {}, was {title}",
            now.title()
        )),
    }
    1
}
