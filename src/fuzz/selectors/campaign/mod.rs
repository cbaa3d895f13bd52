//! Runs inputs in rounds. An input depends only on the seed, its number and what was known when
//! its round began, and results merge in order, so the number of workers changes nothing.

mod failures;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::{self, Stops};
use super::distil::distil;
use super::executor::{Executor, Setup};
use super::finding::Finding;
use super::halt::GRACE;
use super::input::Input;
use super::knowledge::{Claim, Knowledge};
use super::leads::{Lead, Quest};
use super::material::Material;
use super::mutate::{input_of_lead, next_input};
use super::origin::{Given, Origin};
use super::outcome::{HANG, Signature};
use super::prices::Credit;
use super::reach::{self, Evidence, Reach, Standing};
use super::samples::Sower;
use super::selection::Demand;
use super::shortfall::{Cause, Shortfall};
use super::store::{self, Store};
use super::summary::{self, Summary};
use super::target::Target;
use super::trial::{self, Briefing, Ending, Pursuit, Suspect, Tally, Trial};
use super::workers::Workers;

/// Rounds are short while there is much to learn, and long when workers should rarely wait.
const SHORTEST_ROUND: u64 = 64;
const LONGEST_ROUND: u64 = 8192;
/// About a tenth of a second's work, so that a slow target still has many rounds.
const ROUND_COST: u64 = 20_000_000;
/// Beginning a round takes time in proportion to the corpus.
const ENTRIES_FOR_EACH_INPUT: u64 = 8;
/// A long round teaches little about prices, so most of its inputs are spared the accounting.
const ALWAYS_BILLED: usize = 512;
const BILLING_INTERVAL: usize = 16;
const BATCH: usize = 16;
/// Second looks at excused failures get one part of the effort for so many that go into inputs.
const PARTS_FOR_A_SECOND_LOOK: u64 = 10;
/// The most ways of ending early that the coverage page looks into.
const MAX_STOPS: usize = 8192;
const SUMMARY_INTERVAL: Duration = Duration::from_secs(2);

pub struct Settings {
    pub store: Store,
    pub setup: Setup,
    pub origin: Origin,
    /// What replaces the options that an earlier finding records.
    pub given: Given,
    pub demands: Vec<Demand>,
    pub runs: Option<u64>,
    pub has_time_limit: bool,
    /// This shard's remainder, and the number of shards.
    pub shard: (u64, u64),
    pub max_sends: u64,
    pub reports_nil: bool,
    pub material: Arc<Material>,
    pub minimizes_corpus: bool,
}

pub enum Notice<'a> {
    Warning(String),
    Remark(String),
    /// After each round.
    Progress(&'a Summary),
    Found(&'a Finding, &'a Path),
}

pub struct Campaign<'a> {
    settings: &'a Settings,
    target: Arc<Target>,
    workers: Workers,
    knowledge: Knowledge,
    summary: Summary,
    /// The address and size of each that the corpus runs.
    blocks: FxHashSet<(u64, u32)>,
    stops: Stops,
    /// The method and the reason of each of those, and the failure if it was one.
    known_stops: FxHashSet<(usize, String, Option<Signature>)>,
    sower: Sower,
    /// The title and file name of each finding.
    titles: Vec<(String, String)>,
    /// For each method, how a run has ended early in it.
    setbacks: Vec<Option<Shortfall>>,
    found: FxHashSet<Signature>,
    found_names: FxHashSet<String>,
    /// How often each failure has been excused, and the round before which it is left alone.
    excused: FxHashMap<Suspect, (u32, u64)>,
    second_looks: Credit,
    /// An option or the host has failed a run, so there is no use in going on.
    is_prevented: bool,
    round: u64,
    started: Instant,
    notify: &'a mut dyn FnMut(Notice),
}

impl<'a> Campaign<'a> {
    pub fn new(
        settings: &'a Settings,
        target: Arc<Target>,
        workers: Workers,
        notify: &'a mut dyn FnMut(Notice),
    ) -> Self {
        let mut knowledge = Knowledge::new(&target);
        knowledge.material = settings.material.clone();
        Self {
            settings,
            workers,
            knowledge,
            stops: Stops::default(),
            known_stops: FxHashSet::default(),
            sower: Sower::new(&target),
            titles: Vec::new(),
            summary: Summary::new(target.selected.len()),
            setbacks: vec![None; target.methods.len()],
            target,
            blocks: FxHashSet::default(),
            found: FxHashSet::default(),
            found_names: FxHashSet::default(),
            excused: FxHashMap::default(),
            second_looks: Credit::default(),
            is_prevented: false,
            round: 0,
            started: Instant::now(),
            notify,
        }
    }

    /// An error is one of the folder's.
    pub fn run(mut self) -> Result<Summary, String> {
        self.recheck_findings()?;
        if !self.settings.material.samples.is_empty() && !self.sower.has_takers() {
            let reason = "nothing that is selected takes data, a string, a path or a URL, so --samples is not used";
            self.summary.unchecked.push(Cause::Usage.because(reason));
        }
        if self.settings.minimizes_corpus {
            let (spare, all) = distil(&self.settings.store, &self.target, &self.workers)?;
            let kept = all - spare;
            (self.notify)(Notice::Remark(format!(
                "kept {kept} of {all} inputs in corpus, and moved {spare} to spare"
            )));
        }
        self.resume_corpus()?;
        let (mut size, mut summarized) = (SHORTEST_ROUND, None::<Instant>);
        loop {
            let left = self
                .settings
                .runs
                .map_or(u64::MAX, |runs| runs - self.summary.execs);
            if left == 0 || self.is_prevented || self.settings.setup.halt.has_come() {
                break;
            }
            size = self.run_round(size.min(left))?;
            self.update_summary();
            (self.notify)(Notice::Progress(&self.summary));
            if summarized.is_none_or(|it| it.elapsed() >= SUMMARY_INTERVAL) {
                self.settings.store.write_summary(&self.summary)?;
                summarized = Some(Instant::now());
            }
        }
        self.update_summary();
        let blocks = BTreeSet::from_iter(std::mem::take(&mut self.blocks));
        let coverage = self.workers.each(&[&blocks], |executor, blocks| {
            executor.run(&Input::default());
            summary::coverage(executor.machine(), blocks)
        });
        self.summary.coverage = coverage.into_iter().flatten().collect();
        self.conclude(&blocks);
        self.settings.store.write_summary(&self.summary)?;
        self.write_page(&blocks)?;
        Ok(self.summary)
    }

    fn write_page(&mut self, blocks: &BTreeSet<(u64, u32)>) -> Result<(), String> {
        let known = (&self.summary, blocks, &self.stops, &self.titles);
        let pages = self
            .workers
            .each(&[known], |executor, &(summary, blocks, stops, titles)| {
                executor.run(&Input::default());
                coverage::page(executor.machine(), summary, blocks, stops, titles)
            });
        (self.notify)(match self.settings.store.write_page(&pages.concat())? {
            Ok(path) => Notice::Remark(format!("coverage: {}", path.display())),
            Err(warning) => Notice::Warning(warning),
        });
        Ok(())
    }

    /// Says what has not been checked.
    fn conclude(&mut self, blocks: &BTreeSet<(u64, u32)>) {
        let (settings, execs) = (self.settings, self.summary.execs);
        let mut reach = vec![Reach::empty(); self.target.methods.len()];
        let mut uninitialized = FxHashMap::default();
        for (theirs, failures) in self.workers.all(|executor| {
            let linked = &executor.linked;
            (linked.reach.clone(), linked.uninitialized.clone())
        }) {
            (reach.iter_mut().zip(theirs)).for_each(|(all, theirs)| *all |= theirs.get());
            uninitialized = failures;
        }
        let halt = &settings.setup.halt;
        let unreached = match settings.runs {
            _ if halt.has_come() => Cause::Time.because("not reached in the time"),
            Some(0) => Cause::Usage.because("no input of the corpus reaches it, and --runs is 0"),
            _ if settings.max_sends == 1 => Cause::Usage.because("not reached with --max-sends 1"),
            _ => Cause::Time.because(format_args!("not reached in {execs} inputs")),
        };
        let evidence = Evidence {
            target: &self.target,
            reach,
            setbacks: &self.setbacks,
            makers: &self.knowledge.makers,
            uninitialized,
            blocks,
            unreached,
        };
        let standings = self
            .target
            .candidates
            .iter()
            .map(|it| evidence.standing(it));
        reach::conclude(
            &self.target,
            standings,
            &settings.demands,
            &mut self.summary,
        );
        let idle = self.workers.all(|executor| executor.idle_options());
        for problem in idle.first().into_iter().flatten() {
            if idle.iter().all(|theirs| theirs.contains(problem)) {
                self.summary.unchecked.push(Cause::Usage.because(problem));
            }
        }
        // With no limit, an interrupt is the way to end.
        if halt.is_interrupted() && (settings.runs.is_some() || settings.has_time_limit) {
            let reason = "the campaign was interrupted before its end";
            self.summary
                .unchecked
                .push(Cause::Interrupt.because(reason));
        }
    }

    /// Runs `body` with what workers need to try inputs.
    fn briefed<T>(&self, body: impl FnOnce(&Briefing) -> T) -> T {
        let (excused, found, round) = (&self.excused, &self.found, self.round);
        let may_look_again = self.second_looks.is_left();
        let is_wanted = |suspect: &Suspect| {
            let is_due = |&(_, due): &(u32, u64)| due <= round && may_look_again;
            excused.get(suspect).is_none_or(is_due) && !found.contains(&suspect.signature)
        };
        body(&Briefing {
            knowledge: &self.knowledge,
            origin: &self.settings.origin,
            is_wanted: &is_wanted,
        })
    }

    fn update_summary(&mut self) {
        self.summary.seconds = self.started.elapsed().as_secs_f64();
        self.summary.edges = self.knowledge.edges;
        self.summary.corpus = self.knowledge.corpus.len();
    }

    /// Gives the size of the next round.
    fn run_round(&mut self, size: u64) -> Result<u64, String> {
        self.round += 1;
        self.knowledge.begin_round(self.round, &self.target);
        let mut leads = self.knowledge.leads.take(size as usize);
        let answers = leads.len() as u64;
        let room = (size as usize * 3 / 4).saturating_sub(leads.len());
        let seeds = std::iter::from_fn(|| self.sower.next(&self.knowledge));
        leads.extend(seeds.take(room).map(Lead::Seed));
        let (settings, target, first) = (self.settings, &*self.target, self.summary.execs);
        let (trials, tallies) = self.briefed(|briefing| {
            let job = |executor: &mut Executor, tally: &mut Tally, index: usize| {
                if executor.was_halted {
                    return None;
                }
                let (shard, shards) = settings.shard;
                let number = (first + index as u64)
                    .wrapping_mul(shards)
                    .wrapping_add(shard);
                let seed = mix(settings.origin.seed, number);
                let (knowledge, lead) = (briefing.knowledge, leads.get(index));
                let input = match lead {
                    Some(lead) => input_of_lead(target, knowledge, lead, seed, settings.max_sends),
                    None => next_input(target, knowledge, seed, settings.max_sends),
                };
                let count = first + index as u64;
                let pursuit = match lead {
                    Some(Lead::Answer(answer)) => Some(Pursuit {
                        quest: answer.quest,
                        answer: Some(answer),
                    }),
                    _ => knowledge
                        .leads
                        .wants_survey(&input, count)
                        .then(|| Pursuit {
                            quest: Quest::by_chance(count),
                            answer: None,
                        }),
                };
                let is_billed = index < ALWAYS_BILLED || index.is_multiple_of(BILLING_INTERVAL);
                trial::try_input(executor, briefing, tally, input, pursuit, is_billed)
            };
            self.workers.map(size as usize, BATCH, job)
        });
        self.summary.left_off += tallies.iter().map(|tally| tally.left_off).sum::<u64>();
        self.summary.execs += tallies.iter().map(|tally| tally.execs).sum::<u64>();
        self.summary.sends += tallies.iter().map(|tally| tally.sends).sum::<u64>();
        let cost = tallies.iter().map(|tally| tally.effort).sum::<u64>();
        let by_chance = cost - tallies.iter().map(|tally| tally.lead_effort).sum::<u64>();
        self.knowledge.leads.earn(size - answers, by_chance);
        self.second_looks.earn(by_chance / PARTS_FOR_A_SECOND_LOOK);
        (tallies.iter()).for_each(|tally| self.knowledge.prices.add(&tally.bills));
        let before = (self.knowledge.corpus.len(), self.found.len());
        self.merge(trials, true)?;
        let is_quiet = before == (self.knowledge.corpus.len(), self.found.len())
            && !self.knowledge.leads.has_news();
        let wanted = if is_quiet { size * 2 } else { size * 3 / 4 };
        Ok(wanted
            .min(size * ROUND_COST / cost.max(1))
            .max(self.knowledge.corpus.len() as u64 / ENTRIES_FOR_EACH_INPUT)
            .clamp(SHORTEST_ROUND, LONGEST_ROUND))
    }

    fn merge(&mut self, trials: Vec<Trial>, are_new: bool) -> Result<(), String> {
        let (mut keepers, mut suspects) = (Vec::new(), IndexMap::new());
        let mut stopped = Vec::new();
        for trial in trials {
            if let Some((quest, report)) = trial.surveyed {
                self.knowledge.leads.count_survey(&trial.input);
                if let Some(report) = report {
                    self.knowledge
                        .leads
                        .follow(report, quest, true, &self.target);
                }
            }
            if let (Some(method), Some(setback)) = (trial.troubled, &trial.setback)
                && self.is_new_stop(method, setback, &trial.ending)
            {
                let hangs =
                    matches!(&trial.ending, Ending::Failed(it, _) if it.signature.kind == HANG);
                stopped.push((trial.input.clone(), hangs));
            }
            for lesson in trial.lessons {
                self.knowledge.learn(lesson, &self.target);
            }
            if let Some(method) = trial.troubled {
                self.knowledge.troubles[method] += 1;
                let cause = |setback: &Option<Shortfall>| setback.as_ref().map(|it| it.cause);
                if cause(&trial.setback) > cause(&self.setbacks[method]) {
                    self.setbacks[method] = trial.setback;
                }
            }
            let claim = self.knowledge.claim(trial.new_features);
            let summary = &mut self.summary;
            match trial.ending {
                Ending::Passed | Ending::CutShort => {}
                Ending::WrongArgument => summary.wrong_arguments += 1,
                Ending::Unimplemented(name) => summary.count_unimplemented(name),
                Ending::Exited => summary.exits += 1,
                Ending::OverHeapLimit => summary.over_heap_limit += 1,
                Ending::Prevented(shortfall) => {
                    if !std::mem::replace(&mut self.is_prevented, true) {
                        summary.unchecked.push(shortfall);
                    }
                }
                Ending::Failed(suspect, sighting) => {
                    if suspect.signature.is_endless() {
                        self.knowledge.endless.extend(trial.troubled);
                    }
                    if let Some(sighting) = sighting {
                        suspects.entry(suspect).or_insert((trial.input, sighting));
                    }
                    continue;
                }
            }
            keepers.extend(claim.map(|claim| (trial.input, claim)));
        }
        self.examine(suspects.into_iter().collect())?;
        self.keep(&keepers, are_new)?;
        let stops_of = |executor: &mut Executor, (input, hangs): &(Input, bool)| match hangs {
            true => executor.hurried(|executor| Stops::of(executor, input)),
            false => Stops::of(executor, input),
        };
        for stops in self.workers.each(&stopped, stops_of) {
            self.stops.add(stops);
        }
        Ok(())
    }

    /// Whether the coverage page has yet to learn of this way of ending early.
    fn is_new_stop(&mut self, method: usize, setback: &Shortfall, ending: &Ending) -> bool {
        let signature = match ending {
            Ending::Passed | Ending::CutShort | Ending::Prevented(_) => return false,
            Ending::Failed(suspect, _) => Some(suspect.signature.clone()),
            _ => None,
        };
        self.known_stops.len() < MAX_STOPS
            && (self.known_stops).insert((method, setback.reason.clone(), signature))
    }

    fn keep(&mut self, keepers: &[(Input, Claim)], are_new: bool) -> Result<(), String> {
        let (round, knowledge) = (self.round, &self.knowledge);
        let entries = self.workers.each(keepers, |executor, (input, claim)| {
            executor.allow(GRACE / 3);
            // One that only repeats edges is drawn too seldom to repay its trimming.
            let input = if are_new && claim.has_new_edge {
                trial::trim(executor, knowledge, input, claim)
            } else {
                input.clone()
            };
            executor.allow(GRACE);
            trial::make_entry(executor, input, round, claim.has_new_edge)
        });
        for (entry, blocks, report) in entries {
            if let Some(report) = report {
                let quest = Quest::Entry(self.knowledge.corpus.len());
                (self.knowledge.leads).follow(report, quest, entry.has_new_edge, &self.target);
            }
            if are_new {
                self.settings.store.add_input(&entry.input, &self.target)?;
            }
            self.blocks.extend(blocks);
            self.knowledge.corpus.push(entry);
        }
        Ok(())
    }

    /// Gives the inputs that could be read in the time, and one warning about the damaged ones.
    fn read_corpus(&mut self) -> Result<Vec<Input>, String> {
        let (mut inputs, mut problems) = (Vec::new(), Vec::new());
        let paths = self.settings.store.list("corpus")?.into_iter();
        for path in paths.take_while(|_| !self.settings.setup.halt.has_come()) {
            match store::read_input(&path, &self.target) {
                Ok(input) => inputs.push(input),
                Err(problem) => problems.push(format!("{}: {problem}", path.display())),
            }
        }
        if let Some(first) = problems.first() {
            let count = problems.len();
            (self.notify)(Notice::Warning(format!(
                "{count} of the files in corpus are not used, such as {first}"
            )));
        }
        Ok(inputs)
    }

    fn resume_corpus(&mut self) -> Result<(), String> {
        let mut inputs = self.read_corpus()?;
        inputs.sort_by_key(|input| input.steps.iter().map(|step| step.times).sum::<u32>());
        for part in inputs.chunks(SHORTEST_ROUND as usize) {
            if self.settings.setup.halt.has_come() {
                break;
            }
            let trials = self.briefed(|briefing| {
                self.workers.each(part, |executor, input| {
                    trial::try_input(
                        executor,
                        briefing,
                        &mut Tally::default(),
                        input.clone(),
                        None,
                        false,
                    )
                })
            });
            self.merge(trials.into_iter().flatten().collect(), false)?;
        }
        Ok(())
    }
}

/// Writes the summary of a campaign that could try nothing, for this reason if for no other.
pub fn conclude_unstarted(
    settings: &Settings,
    target: &Target,
    reason: Shortfall,
) -> Result<Summary, String> {
    let mut summary = Summary::new(target.selected.len());
    let reasons = target
        .candidates
        .iter()
        .map(|it| it.method.as_ref().err().unwrap_or(&reason));
    let standings = reasons.cloned().map(Standing::NeverEntered);
    reach::conclude(target, standings, &settings.demands, &mut summary);
    settings.store.write_summary(&summary).map(|()| summary)
}

/// A seed for one input. Near numbers give unrelated seeds.
fn mix(seed: u64, number: u64) -> u64 {
    let stir = |value: u64| fastrand::Rng::with_seed(value).u64(..);
    stir(stir(seed) ^ number)
}
