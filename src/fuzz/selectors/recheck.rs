//! The findings of earlier campaigns count until they are shown to be gone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaign::Settings;
use super::executor::{Executor, Setup};
use super::finding::Finding;
use super::input::{Input, Step};
use super::replay::{Replayed, judge};
use super::shortfall::Cause;
use super::store::read_finding;
use super::target::Target;
use super::workers::Workers;

/// `None` for a finding that has a method which this campaign leaves out.
pub type Rechecked = (PathBuf, Option<Replayed>);

struct Stored {
    path: PathBuf,
    finding: Finding,
    input: Input,
}

/// Each is tried as the campaign is set up. If it does not fail, it is tried as `replay` would, as
/// another seed or stub may hide a bug that is still there.
pub fn recheck(
    paths: Vec<PathBuf>,
    settings: &Settings,
    target: &Arc<Target>,
    workers: &Workers,
) -> Vec<Rechecked> {
    let (mut results, mut readable) = (Vec::new(), Vec::new());
    let unchecked = |shortfall| Some(Replayed::Unchecked(shortfall));
    for path in paths {
        if settings.setup.halt.has_come() {
            results.push((path, unchecked(Cause::Time.because("the time ran out"))));
            continue;
        }
        match read(&path, target) {
            Ok(Some((finding, input))) => readable.push(Stored {
                path,
                finding,
                input,
            }),
            Ok(None) => results.push((path, None)),
            Err(problem) => results.push((path, unchecked(Cause::Usage.because(problem)))),
        }
    }
    let outcomes = workers.each(&readable, |executor, stored| {
        judge(executor, &stored.finding, &stored.input)
    });
    let mut by_conditions: BTreeMap<String, (Setup, Vec<Stored>)> = BTreeMap::new();
    for (stored, outcome) in readable.into_iter().zip(outcomes) {
        match (&outcome, own_setup(&stored.finding, settings)) {
            (Replayed::Failed(..), _) => results.push((stored.path, Some(outcome))),
            (_, Err(problem)) => {
                results.push((stored.path, unchecked(Cause::Usage.because(problem))))
            }
            (_, Ok(setup)) if conditions(&setup) == conditions(&settings.setup) => {
                results.push((stored.path, Some(outcome)))
            }
            (_, Ok(setup)) => {
                let group = by_conditions.entry(conditions(&setup));
                group.or_insert((setup, Vec::new())).1.push(stored);
            }
        }
    }
    for (setup, group) in by_conditions.into_values() {
        let mut executor = Executor::new(&setup, target.clone());
        for stored in group {
            let outcome = match &mut executor {
                Ok((executor, _)) => judge(executor, &stored.finding, &stored.input),
                Err(error) => Replayed::Unchecked(setup.explain(error)),
            };
            results.push((stored.path, Some(outcome)));
        }
    }
    results.sort_by(|a, b| a.0.cmp(&b.0));
    results
}

fn read(path: &Path, target: &Target) -> Result<Option<(Finding, Input)>, String> {
    let finding = read_finding(path)?;
    if let Some(gone) = finding
        .steps
        .iter()
        .find(|it| !target.has_method(&it.method))
    {
        return Err(format!("the image has no method {}", gone.method));
    }
    let is_left_out = |step: &Step<String>| !target.methods.contains_key(&step.method);
    if finding.steps.iter().any(is_left_out) {
        return Ok(None);
    }
    let input = Input::from_stored(&finding.steps, target)?;
    Ok(Some((finding, input)))
}

fn own_setup(finding: &Finding, settings: &Settings) -> Result<Setup, String> {
    let Setup { image, halt, .. } = &settings.setup;
    let mut given = settings.given.clone();
    // This campaign's set-up must not hide what another's led to.
    if !finding.origin.set_up.contains(&None) {
        given.set_up.clear();
    }
    finding.origin.check_needs(&given)?;
    (finding.origin).setup(image.clone(), &given, halt.clone())
}

/// All that a finding records and that may change a run.
fn conditions(setup: &Setup) -> String {
    let it = &setup.options;
    let switches = (it.runtime, it.os_version, it.pac, it.sanitize, it.check);
    let lists = (&it.env, &it.stubs, &it.skip_init, &setup.set_up);
    format!("{:?}", (switches, it.seed, it.clock, lists, setup.bounds))
}
