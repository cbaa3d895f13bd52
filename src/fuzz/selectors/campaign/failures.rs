//! What a campaign does with failures: those of its own runs, and the findings that are stored.

use std::path::Path;

use super::{Campaign, Notice};
use crate::fuzz::selectors::finding::Finding;
use crate::fuzz::selectors::input::Input;
use crate::fuzz::selectors::recheck::recheck;
use crate::fuzz::selectors::replay::Replayed;
use crate::fuzz::selectors::shortfall::Cause;
use crate::fuzz::selectors::triage::{Judgement, judge};
use crate::fuzz::selectors::trial::{Sighting, Suspect};

/// An excused failure is looked at again after at most two to this power of rounds.
const MAX_PATIENCE: u32 = 10;

impl Campaign<'_> {
    pub(super) fn examine(
        &mut self,
        suspects: Vec<(Suspect, (Input, Box<Sighting>))>,
    ) -> Result<(), String> {
        let origin = &self.settings.origin;
        let verdicts = self
            .workers
            .each(&suspects, |executor, (_, (input, sighting))| {
                let before = executor.total_effort;
                let verdict = judge(executor, input, sighting, origin);
                (verdict, executor.total_effort - before)
            });
        for ((suspect, (input, sighting)), (verdict, effort)) in suspects.into_iter().zip(verdicts)
        {
            if self.excused.contains_key(&suspect) {
                self.second_looks.spend(effort);
            }
            if self.found.contains(&suspect.signature) {
                continue;
            }
            let Some(Judgement {
                finding,
                lessons,
                needs_nil,
            }) = verdict
            else {
                if !self.excused.contains_key(&suspect) {
                    self.put_off(&input, &sighting.finding)?;
                }
                continue;
            };
            match finding {
                Some(finding) if self.settings.reports_nil || !needs_nil => {
                    self.found.insert(suspect.signature);
                    if self.found_names.insert(finding.name()) {
                        let path =
                            self.settings
                                .store
                                .add_finding(&finding)
                                .map_err(|problem| {
                                    format!(
                                        "{problem}\nThis is not saved:\n{}",
                                        finding.to_objective_c()
                                    )
                                })?;
                        self.count_finding(&finding, &path);
                    }
                    continue;
                }
                Some(finding) => {
                    _ = self
                        .summary
                        .nil_failures
                        .entry(finding.title())
                        .or_insert(finding.source)
                }
                None => self.summary.wrong_arguments += 1,
            }
            for lesson in lessons {
                self.knowledge.learn(lesson, &self.target);
            }
            let (times, due) = self.excused.entry(suspect).or_default();
            *due = self.round + (1 << (*times / 4).min(MAX_PATIENCE));
            *times += 1;
        }
        Ok(())
    }

    /// Keeps a failure that there was no time to examine.
    fn put_off(&mut self, input: &Input, finding: &Finding) -> Result<(), String> {
        self.settings.store.add_input(input, &self.target)?;
        self.summary
            .unchecked
            .push(Cause::Time.because(format_args!(
                "{} came too late to be examined; it is in the corpus, for the next campaign",
                finding.title()
            )));
        Ok(())
    }

    fn count_finding(&mut self, finding: &Finding, path: &Path) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.titles.push((finding.title(), name.to_string()));
        self.summary.findings.push(name.into_owned());
        (self.notify)(Notice::Found(finding, path));
    }

    pub(super) fn recheck_findings(&mut self) -> Result<(), String> {
        let paths = self.settings.store.list("findings")?;
        for (path, outcome) in recheck(paths, self.settings, &self.target, &self.workers) {
            let mut warn =
                |what| (self.notify)(Notice::Warning(format!("{} {what}", path.display())));
            match outcome {
                Some(Replayed::Failed(failure, finding)) => {
                    self.found.insert(failure.signature);
                    if self.found_names.insert(finding.name()) {
                        self.count_finding(&finding, &path);
                    }
                }
                Some(Replayed::Unchecked(shortfall)) => {
                    let name = path.file_name().unwrap_or_default().display();
                    let effect = format!("cannot tell whether findings/{name} is fixed");
                    self.summary.unchecked.push(shortfall.so(effect));
                }
                Some(Replayed::Passed) => warn("no longer reproduces"),
                None => warn("is not tried, as this campaign leaves out one of its methods"),
            }
        }
        Ok(())
    }
}
