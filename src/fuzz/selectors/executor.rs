//! One machine that runs inputs, each from the same checkpoint.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::excuses::builds_a_cycle;
use super::halt::Halt;
use super::input::Input;
use super::knowledge::{Knowledge, Lesson, Passed};
use super::lending::{AMPLE, Loan, Loaned};
use super::messages::{Budgets, Linked, Unanswered, positions};
use super::outcome::{self, Failure, Outcome, Signature};
use super::rehearsal;
use super::secrets::Secrets;
use super::selection::Selection;
use super::shortfall::Shortfall;
use super::target::Target;
use super::value::Kind;
use super::warm_up;
use crate::inspect::Catalog;
use crate::machine::{Defect, Fault, FaultKind, Log, Machine, Stop};
use crate::trace::Stream;
use crate::vfs::{FileSystem, Links, Misses};
use crate::{Emulator, Error, Options, dyld, expr, objc};

/// About how many instructions take as long as the report on a fault, and the unwinding of host frames.
const FAULT_EFFORT: u64 = 5000;

const HURRY: u64 = 50;
const LEAST_HURRIED_BUDGET: u64 = 200_000;

/// What bounds a run.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bounds {
    /// Instructions for each message.
    pub budget: u64,
    /// Bytes by which the heap may grow.
    pub heap: u64,
}

/// All that a machine is made from.
#[derive(Clone)]
pub struct Setup {
    pub image: PathBuf,
    pub options: Options,
    pub selection: Selection,
    /// Expressions that run before the checkpoint.
    pub set_up: Vec<String>,
    pub bounds: Bounds,
    pub halt: Arc<Halt>,
}

impl Setup {
    pub fn load(&self) -> Result<Emulator, Error> {
        let options = Options {
            capture_output: true,
            budget: Some(warm_up::START_BUDGET),
            timeout: self.halt.left(Duration::ZERO),
            ..self.options.clone()
        };
        Emulator::load(&self.image, options)
    }

    /// For an error in starting up, in words that a file may keep.
    pub fn explain(&self, error: &Error) -> Shortfall {
        let message = Secrets::of(&self.options.env).hide(error.message().to_owned());
        Shortfall::of(error.kind(), message)
    }

    /// Also gives the loader's warnings.
    pub fn find_target(&self) -> Result<(Arc<Target>, Vec<String>), Error> {
        let mut untraced = self.clone();
        untraced.options.trace = None;
        let mut emulator = untraced.load()?;
        let catalog = Catalog::read(&emulator.machine).map_err(Error::before_start)?;
        let target = Target::find(&catalog, &self.selection);
        Ok((Arc::new(target), emulator.take_warnings()))
    }
}

pub struct Executor {
    pub emulator: Emulator,
    pub linked: Rc<Linked>,
    pub bounds: Bounds,
    pub secrets: Secrets,
    /// Whether a run has been halted since this was last cleared.
    pub was_halted: bool,
    /// Where the guest found no file, unless it has a mount: in starting up, and in the latest run.
    misses: Option<(Vec<String>, Misses)>,
    /// Whether some class has a method of each name, which is slow to find out.
    known_selectors: FxHashMap<String, bool>,
    has_faulted: bool,
    /// Of all of this machine's runs.
    pub total_effort: u64,
}

impl Executor {
    /// Also gives a note on each class that could not be initialized.
    pub fn new(setup: &Setup, target: Arc<Target>) -> Result<(Self, Vec<String>), Error> {
        let mut emulator = setup.load()?;
        // A replay's trace is of its own messages.
        let tracer = emulator.machine.tracer.take();
        let misses = (setup.options.mounts.is_empty())
            .then(|| emulator.machine.state_mut::<FileSystem>().watch_misses());
        let (linked, notes) = warm_up::link(&mut emulator, setup, target)?;
        let mut executor = Self {
            emulator,
            linked: Rc::new(linked),
            bounds: setup.bounds,
            secrets: Secrets::of(&setup.options.env),
            was_halted: false,
            misses: misses.map(|misses| (misses.take(), misses)),
            known_selectors: FxHashMap::default(),
            has_faulted: false,
            total_effort: 0,
        };
        rehearsal::rehearse(&mut executor)?;
        executor.machine().tracer = tracer;
        Ok((executor, notes))
    }

    pub fn machine(&mut self) -> &mut Machine {
        &mut self.emulator.machine
    }

    pub fn target(&self) -> &Target {
        &self.linked.target
    }

    /// [`Linked::effort`] of the latest run.
    pub fn effort(&self) -> u64 {
        self.linked.effort(&self.emulator.machine) + u64::from(self.has_faulted) * FAULT_EFFORT
    }

    /// The effort of each step that the latest run reached. What followed the last is put down to
    /// the one that is likeliest to have caused it.
    pub fn step_efforts(&self, input: &Input) -> SmallVec<[u64; 8]> {
        let (progress, mut before) = (&self.linked.progress, 0);
        let marks = progress.efforts.borrow();
        let steps = marks
            .iter()
            .map(|&mark| mark.saturating_sub(std::mem::replace(&mut before, mark)));
        let mut efforts = SmallVec::from_iter(steps);
        let rest = self.effort().saturating_sub(before);
        let leaver = positions(progress.leavers.get()).last();
        match efforts.len() {
            reached if reached < input.steps.len() => efforts.push(rest),
            0 => {}
            all => efforts[leaver.unwrap_or(all - 1)] += rest,
        }
        efforts
    }

    /// Runs `body` with a budget that soon ends what is known to hang.
    pub fn hurried<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.bounds.budget;
        self.bounds.budget = (whole / HURRY).max(LEAST_HURRIED_BUDGET).min(whole);
        let result = body(self);
        self.bounds.budget = whole;
        result
    }

    /// Lets runs go on for so long after the campaign's end.
    pub fn allow(&self, grace: Duration) {
        self.linked.pacer.grace.set(grace);
    }

    /// A file that the latest run looked for in vain, and that a mount might have supplied.
    pub fn unmounted_file(&self) -> Option<String> {
        let (at_start, latest) = self.misses.as_ref()?;
        let files = self.emulator.machine.state::<FileSystem>()?;
        let paths = [latest.take(), at_start.clone()].concat();
        let path = paths.into_iter().find(|path| {
            // The guest makes files of its own, and Foundation looks for optional ones in a bundle.
            !Path::new(path).starts_with(dyld::PROGRAM_FOLDER)
                && files.metadata(path, Links::Follow).is_err()
        })?;
        Some(self.secrets.hide(path))
    }

    /// Describes each stub or `--skip-init` that has matched nothing in any of this machine's runs.
    pub fn idle_options(&self) -> Vec<String> {
        let refusals = expr::mismatches(&self.emulator.machine).map(|it| it.refusal());
        (refusals.map(|stop| Error::before_start(stop).message().to_owned())).collect()
    }

    pub fn run(&mut self, input: &Input) -> Outcome {
        self.run_within(input, 0, 0)
    }

    pub fn run_logged(&mut self, input: &Input) -> (Outcome, Log) {
        self.machine().start_log();
        (self.run(input), self.machine().take_log())
    }

    /// Spends little on what is known not to end.
    pub fn run_warily(&mut self, input: &Input, knowledge: &Knowledge) -> Outcome {
        let mask = |methods: &FxHashSet<usize>| {
            let positions = input.steps.iter().enumerate();
            positions.fold(0u64, |mask, (position, step)| {
                mask | u64::from(methods.contains(&step.method)) << position
            })
        };
        let run = |this: &mut Self| {
            this.run_within(input, mask(&knowledge.endless), mask(&knowledge.keeps_busy))
        };
        if !builds_a_cycle(self.target(), input) {
            return run(self);
        }
        // That such an input never ends would be no finding.
        match self.hurried(run) {
            Outcome::Failed(failure, _) if failure.kind == FaultKind::Budget => {
                Outcome::WrongArgument(Vec::new())
            }
            outcome => outcome,
        }
    }

    /// Leaves the machine as the run did, and its edges undrained.
    fn run_within(&mut self, input: &Input, endless: u64, keeps_busy: u64) -> Outcome {
        let (linked, bounds) = (&self.linked, self.bounds);
        let budgets = Budgets {
            whole: bounds.budget,
            endless,
            keeps_busy,
        };
        if let Some((_, latest)) = &self.misses {
            latest.borrow_mut().clear();
        }
        linked.progress.clear();
        let m = &mut self.emulator.machine;
        m.drain_edges(|_, _| {});
        m.console.take(Stream::Stdout);
        m.console.take(Stream::Stderr);
        let ended = m.reset().and_then(|()| {
            linked.progress.host_effort_before.set(m.host_effort());
            linked.pacer.begin(m, bounds.budget)?;
            m.limit_heap_growth(bounds.heap);
            m.enter(|m| linked.send_all(m, input, budgets))
        });
        self.has_faulted = ended.is_err();
        self.total_effort += self.effort();
        let step = self.linked.progress.step.get();
        let is_too_small =
            budgets.is_reduced(step) || self.linked.progress.leftovers.is_crowded.get();
        match ended {
            Ok(()) => Outcome::Passed,
            Err(Stop::Fault(fault)) if fault.kind == FaultKind::Timeout => {
                self.was_halted = true;
                Outcome::Halted
            }
            Err(Stop::Fault(fault)) if outcome::comes_from_outside(fault.kind) => {
                Outcome::Prevented(Shortfall::of(fault.kind, self.secrets.hide(fault.message)))
            }
            Err(_) if self.machine().has_hit_heap_limit() => Outcome::OverHeapLimit,
            Err(Stop::Fault(fault)) if is_too_small && fault.kind == FaultKind::Budget => {
                Outcome::CutShort
            }
            Err(Stop::Fault(fault)) => self.judge(fault, input.steps.get(step).map(|it| it.method)),
            Err(_) => Outcome::Exited,
        }
    }

    fn judge(&mut self, fault: Box<Fault>, method: Option<usize>) -> Outcome {
        let m = &*self.emulator.machine;
        if let Some((name, _)) = fault.address.and_then(|it| dyld::missing_import_at(m, it)) {
            return Outcome::Unimplemented(name.to_owned());
        }
        let unanswered = self.linked.progress.unanswered.get();
        let selector = unanswered
            .and_then(|it| it.selector.name(m).ok())
            .unwrap_or_default();
        let unanswered = unanswered.filter(|unanswered| {
            unanswered.ends_the_run() || fault.message.contains(&format!(" {selector}]"))
        });
        if let Some(Unanswered {
            loan: Some(loan), ..
        }) = unanswered
        {
            return self.judge_unanswered(loan, selector);
        }
        if fault.kind == FaultKind::Unimplemented {
            return Outcome::Unimplemented(self.secrets.hide(fault.message));
        }
        if self.refuses_loan(&fault) {
            return Outcome::Unimplemented(
                "an argument that must come from libdispatch".to_owned(),
            );
        }
        if let Some(Loan {
            what: Loaned::Object(passed),
            slot,
            ..
        }) = self.tagged_loan_at(&fault)
        {
            return Outcome::WrongArgument(vec![Lesson::Rejects(slot, passed)]);
        }
        let overflowed = self.overflowed_loan(&fault);
        let culprit = fault.backtraces.first().and_then(|it| m.stub_name(it.pc));
        let is_system_access =
            fault.kind == FaultKind::BadAccess && culprit.is_some_and(|it| it.ends_with(']'));
        match overflowed.map(|loan| (loan.what, loan.slot)) {
            // A system method has taken it for an instance of the class that it expects.
            Some((Loaned::Object(passed), slot)) if is_system_access => {
                return Outcome::WrongArgument(vec![Lesson::Rejects(slot, passed)]);
            }
            Some((Loaned::Object(Passed::Made(Kind::Plain)), slot)) => {
                return Outcome::WrongArgument(vec![Lesson::UsesIvars(slot)]);
            }
            Some((Loaned::Guess, _)) => return Outcome::WrongArgument(Vec::new()),
            _ => {}
        }
        let (function, site) = outcome::culprit(m, &fault);
        let failure = Failure {
            signature: Signature {
                kind: outcome::kind_of(&fault),
                function,
                detail: outcome::exception_name(&fault),
            },
            site,
            kind: fault.kind,
            message: fault.message.clone(),
            unanswered,
            overflows_empty_loan: overflowed
                .is_some_and(|it| it.what == Loaned::Likely { is_empty: true }),
            is_system_access,
            method,
        };
        Outcome::Failed(Box::new(failure), fault)
    }

    /// Whether libdispatch was given something of the fuzzer's in place of one of its own objects.
    fn refuses_loan(&self, fault: &Fault) -> bool {
        let loans = self.linked.progress.loans.borrow();
        let mut lent = (loans.iter().map(|loan| loan.address)).chain([self.linked.callbacks.block]);
        (fault.kind, fault.defect) == (FaultKind::Abort, None)
            && lent.any(|address| address != 0 && fault.address == Some(address))
    }

    /// A tagged pointer whose ivars the fault sought, as if it were of another class.
    fn tagged_loan_at(&self, fault: &Fault) -> Option<Loan> {
        let address = fault
            .address
            .filter(|_| fault.kind == FaultKind::BadAccess)?;
        let is_it = |loan: &&Loan| {
            objc::Id(loan.address).is_tagged() && address.wrapping_sub(loan.address) < AMPLE
        };
        self.linked
            .progress
            .loans
            .borrow()
            .iter()
            .find(is_it)
            .copied()
    }

    fn overflowed_loan(&self, fault: &Fault) -> Option<Loan> {
        let block = fault
            .block
            .as_ref()
            .filter(|_| fault.defect == Some(Defect::HeapOverflow))?;
        let loans = self.linked.progress.loans.borrow();
        loans
            .iter()
            .find(|loan| loan.address == block.start)
            .copied()
    }

    /// The argument is of the wrong class, unless objemu has no class that would do.
    fn judge_unanswered(&mut self, loan: Loan, selector: String) -> Outcome {
        let Loaned::Object(passed) = loan.what else {
            return Outcome::WrongArgument(Vec::new());
        };
        let (m, target) = (&self.emulator.machine, &self.linked.target);
        let is_known = *self
            .known_selectors
            .entry(selector.clone())
            .or_insert_with(|| {
                target.protocol_selectors.contains(&selector)
                    || objc::is_method_of_any_class(m, &selector).unwrap_or(true)
            });
        match is_known {
            true => Outcome::WrongArgument(vec![
                Lesson::Rejects(loan.slot, passed),
                Lesson::Needs(loan.slot, selector),
            ]),
            false => Outcome::Unimplemented(
                self.secrets
                    .hide(format!("a class that answers {selector}")),
            ),
        }
    }
}
