//! A finding as it is stored, with all that a replay needs.

use serde::{Deserialize, Serialize};

use super::executor::Executor;
use super::input::{Input, Step};
use super::origin::Origin;
use super::outcome::{self, Failure, Outcome};
use super::source;
use super::store::{self, Header};
use crate::machine::{Fault, Machine, Stop, ThreadId};
use crate::trace::printable;
use crate::{Error, crash};

pub const FORMAT: &str = "objemu-finding";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    #[serde(flatten)]
    pub header: Header,
    pub kind: String,
    /// The innermost of the user's methods.
    pub method: String,
    /// The innermost of the user's functions, which may be that method.
    pub function: String,
    /// An exception's name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub exception: String,
    pub message: String,
    pub report: Vec<String>,
    pub source: Vec<String>,
    pub origin: Origin,
    pub steps: Vec<Step<String>>,
    /// The positions of the steps whose messages were not sent. The first release did not say.
    #[serde(default)]
    unsent: Option<Vec<usize>>,
}

impl Finding {
    /// Runs the input once more, for its report. `None` if it does not fail.
    pub fn record(executor: &mut Executor, input: &Input, origin: &Origin) -> Option<Self> {
        match executor.run(input) {
            Outcome::Failed(failure, fault) => {
                Some(Self::new(executor, &failure, fault, input, origin))
            }
            _ => None,
        }
    }

    /// The machine is as the failure left it.
    pub fn new(
        executor: &mut Executor,
        failure: &Failure,
        fault: Box<Fault>,
        input: &Input,
        origin: &Origin,
    ) -> Self {
        let target = executor.linked.target.clone();
        let (m, progress) = (&mut *executor.emulator.machine, &executor.linked.progress);
        let hide = |text: &str| executor.secrets.hide(text.to_owned());
        let mut pauses = progress.leftovers.pauses(m);
        if pauses.is_empty()
            && fault
                .backtraces
                .iter()
                .any(|it| it.thread != ThreadId::MAIN)
        {
            // The other thread needs a while in which to fail.
            pauses.extend(input.steps.len().checked_sub(1).map(|last| (last, 1)));
        }
        // What is released at the end may fail in no function of the user's.
        let sent = (failure
            .method
            .or(input.steps.last().map(|step| step.method)))
        .map(|method| target.methods[method].name.clone());
        let function = name_of(m, failure.signature.function)
            .or(sent.clone())
            .unwrap_or_default();
        let frames: Vec<_> = outcome::user_frames(m, &fault).take(64).collect();
        let callers = frames.into_iter().filter_map(|it| name_of(m, it));
        let names: Vec<_> = [function.clone()].into_iter().chain(callers).collect();
        let is_method = |name: &&String| name.starts_with("-[") || name.starts_with("+[");
        let method = (names.iter().find(is_method).cloned())
            .or_else(|| names.iter().find_map(|name| method_of_block(name)))
            .or(sent)
            .unwrap_or_else(|| function.clone());
        let error = Error::new(m, Stop::Fault(fault));
        Self {
            header: Header::new(FORMAT),
            kind: failure.signature.kind.to_owned(),
            method,
            function,
            exception: hide(&failure.signature.detail),
            message: hide(error.message()),
            report: hide(&error.to_string())
                .lines()
                .map(str::to_owned)
                .collect(),
            source: source::statements(&target, input, &pauses),
            origin: origin.clone(),
            steps: input.to_stored(&target),
            unsent: Some(progress.unsent(input)),
        }
    }

    /// The first of these steps that was sent when the failure was found.
    pub fn first_sent(&self, positions: Vec<usize>) -> Option<usize> {
        let was_sent = |&position: &usize| match &self.unsent {
            Some(unsent) => !unsent.contains(&position),
            None => position + 1 == self.steps.len() || self.steps[position].method == self.method,
        };
        positions.into_iter().find(was_sent)
    }

    /// The same for the same bug in every campaign and shard, and safe as a file name.
    pub fn name(&self) -> String {
        let identity = format!("{}\0{}", self.function, self.exception);
        format!(
            "{}-{}",
            self.kind,
            &store::digest(identity.as_bytes())[..12]
        )
    }

    /// One line for a terminal.
    pub fn title(&self) -> String {
        printable(&format!("{} in {}", self.kind, self.method)).into_owned()
    }

    pub fn to_objective_c(&self) -> String {
        // A backslash at the end of a line would carry the comment on.
        let comment = |line: &str| {
            format!("// {}", printable(line))
                .trim_end_matches([' ', '\\'])
                .to_owned()
                + "\n"
        };
        let report: String = self.report.iter().map(|line| comment(line)).collect();
        let set_up = self.origin.set_up.iter().map(|expression| {
            let expression = expression
                .as_deref()
                .unwrap_or("an expression that reads a file");
            comment(&format!("After the set-up: {expression}"))
        });
        let set_up: String = set_up.collect();
        let body: String = self
            .source
            .iter()
            .map(|line| format!("    {line}\n"))
            .collect();
        format!(
            "{}//\n{report}\n#import <Foundation/Foundation.h>\n\n\
             // Needs the declarations of the classes that it uses.\n{set_up}void reproduce(void) {{\n{body}}}\n",
            comment(&self.title())
        )
    }
}

/// `-[Cat sleep]`, from `__12-[Cat sleep]_block_invoke`.
fn method_of_block(name: &str) -> Option<String> {
    let (start, _) = name.strip_prefix("__")?.split_once("_block_invoke")?;
    let method = start.trim_start_matches(|c: char| c.is_ascii_digit());
    method.ends_with(']').then(|| method.to_owned())
}

fn name_of(m: &mut Machine, address: u64) -> Option<String> {
    Some(crash::function_at(m, address)?.0)
}
