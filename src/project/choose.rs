//! Picks the test targets that the user means.
//!
//! Of targets that share most of their test files, one runs. It is the first by these rules: its
//! dependencies are on disk; its scheme does not turn it off; a shared scheme tests it; macOS, then
//! iOS, tvOS and watchOS; a project before a package. Targets with different tests all run, except a
//! smaller one for a later platform, and the smaller of a project's and a package's that test the
//! same library.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::disk::{self, folder_of, shown};
use super::plan::{Launch, Plan};
use super::survey::{Survey, is_demo_name, is_manifest};
use super::target::{Kind, Origin, Platform, Target, Variant};
use super::xcode::scheme;
use super::{Error, Progress, Report, Result};

const MAX_LISTED: usize = 12;

struct Candidate {
    name: String,
    container: PathBuf,
    origin: Origin,
    platform: Platform,
    /// That platform is its first, not merely one that it supports.
    is_native: bool,
    is_demo: bool,
}

struct Planned<'a> {
    candidate: &'a Candidate,
    plan: Plan,
    tests: FxHashSet<PathBuf>,
    /// The sources of all that it is linked with.
    tested: FxHashSet<PathBuf>,
}

pub fn plans(survey: &Survey, wanted: Option<&str>, report: Report) -> Result<Vec<Plan>> {
    let all = candidates(survey, wanted.is_some(), report)?;
    let mut considered = Vec::from_iter(&all);
    if let Some(wanted) = wanted {
        let exact = all.iter().any(|it| it.name == wanted);
        considered.retain(|it| it.name == wanted || !exact && it.name.eq_ignore_ascii_case(wanted));
        if considered.is_empty() {
            let problem = format!("there is no test target named {wanted}");
            return Err(Error::Usage(problem + &listing("there are", all.iter())));
        }
    }
    let (demos, own): (Vec<_>, Vec<_>) = considered.into_iter().partition(|it| it.is_demo);
    let (mut swift, mut chosen) = (Vec::new(), Vec::new());
    for tier in [own, demos] {
        let planned = plan_each(survey, &tier, report)?.into_iter();
        let (all_swift, usable): (Vec<_>, Vec<_>) =
            planned.partition(|it| it.plan.tests().is_all_swift());
        swift.extend(all_swift);
        chosen = pick(usable, wanted.is_some());
        // A library whose own tests are all in Swift is not tested by its demo's.
        if !chosen.is_empty() || !swift.is_empty() {
            break;
        }
    }
    if chosen.is_empty() {
        return Err(nothing_to_run(survey, &swift));
    }
    let is_chosen = |it: &Candidate| chosen.iter().any(|own| own.candidate.origin == it.origin);
    let others = listing(
        "others, for --target",
        all.iter().filter(|it| !is_chosen(it)),
    );
    let names = Vec::from_iter(chosen.iter().map(|it| describe(it.candidate)));
    let others = if wanted.is_some() { "" } else { &others };
    report(Progress::Note(&format!(
        "testing {}{others}",
        names.join(", ")
    )));
    // A project and a package mostly describe the same tests, so only the chosen kind counts.
    let is_of_package = |it: &Planned| is_manifest(&it.candidate.container);
    swift.retain(|it| {
        chosen
            .iter()
            .any(|own| is_of_package(own) == is_of_package(it))
    });
    let mut plans: Vec<_> =
        (chosen.into_iter().map(|it| it.plan.if_complete())).collect::<Result<_>>()?;
    for it in swift
        .iter()
        .filter(|it| wanted.is_none() && !it.plan.launch.is_disabled)
    {
        let name = &it.candidate.name;
        let text = format!("{name} is all Swift, and is left out; --target runs one target alone");
        report(Progress::Warning(&text));
        plans[0]
            .left_out
            .extend(it.plan.tests().left_out.iter().cloned());
    }
    Ok(plans)
}

fn candidates(survey: &Survey, is_named: bool, report: Report) -> Result<Vec<Candidate>> {
    let (mut found, mut damaged) = (Vec::new(), Vec::new());
    let containers = survey.own_containers()?;
    for container in &containers {
        let inside = container
            .strip_prefix(&survey.start)
            .unwrap_or(Path::new(""));
        let is_demo = is_demo_name(&disk::text_of(inside));
        match candidates_in(survey, container, is_demo) {
            Ok(more) => found.extend(more),
            // A manifest can be sound and still be beyond a reader that runs nothing.
            Err(error) if is_demo || is_named || is_manifest(container) => damaged.push(error),
            Err(error) => return Err(error),
        }
    }
    if found.is_empty() && !damaged.is_empty() {
        return Err(damaged.remove(0));
    }
    for error in damaged {
        report(Progress::Warning(&format!("passed over {error}")));
    }
    Ok(found)
}

fn candidates_in(survey: &Survey, container: &Path, is_demo: bool) -> Result<Vec<Candidate>> {
    let candidate = |name: &str, origin, platform, is_native| Candidate {
        name: name.into(),
        container: container.to_owned(),
        origin,
        platform,
        is_native,
        is_demo: is_demo || is_demo_name(name),
    };
    if is_manifest(container) {
        let package = survey.package(folder_of(container))?;
        let tests = package.test_names().into_iter();
        let platform = package.platform();
        return Ok(Vec::from_iter(tests.map(|name| {
            candidate(name, package.origin(name), platform, true)
        })));
    }
    let project = survey.project(container)?;
    let tests = project
        .summaries()
        .iter()
        .filter(|it| it.kind == Some(Kind::Tests));
    Ok(Vec::from_iter(tests.filter_map(|it| {
        let platform = *it.platforms.iter().min()?;
        let is_native = it.platforms[0] == platform;
        Some(candidate(
            &it.name,
            project.origin(&it.id),
            platform,
            is_native,
        ))
    })))
}

/// A target that cannot be read is an error, unless one that is as good can be.
fn plan_each<'a>(
    survey: &Survey,
    tier: &[&'a Candidate],
    report: Report,
) -> Result<Vec<Planned<'a>>> {
    let (mut planned, mut failures) = (Vec::new(), Vec::new());
    for &candidate in tier {
        match plan(survey, candidate) {
            Ok(it) => planned.push(it),
            Err(error) => failures.push((candidate, error)),
        }
    }
    for (failed, error) in failures {
        let is_spare = planned.iter().any(|it| {
            let is_rival = it.candidate.container != failed.container
                && (failed.is_demo || is_manifest(&failed.container));
            !it.tests.is_empty() && (is_rival || it.candidate.platform < failed.platform)
        });
        if !is_spare {
            return Err(error);
        }
        report(Progress::Warning(&format!(
            "passed over {}: {error}",
            failed.name
        )));
    }
    Ok(planned)
}

fn plan<'a>(survey: &Survey, candidate: &'a Candidate) -> Result<Planned<'a>> {
    let launch = match &candidate.origin {
        Origin::Xcode { project, id } => scheme::launch(survey, &*survey.project(project)?, id)?,
        _ => Launch::default(),
    };
    let variant = Variant {
        platform: candidate.platform,
        configuration: launch.configuration.clone().unwrap_or("Debug".into()),
    };
    let plan = Plan::new(survey, &candidate.origin, &variant, launch)?;
    let sources = |target: &Target| {
        Vec::from_iter(
            target
                .sources
                .iter()
                .filter_map(|it| it.path.canonicalize().ok()),
        )
    };
    let (_, libraries) = plan.nodes.split_last().expect("a plan ends with its tests");
    let own = libraries.iter().map(|node| &node.target);
    let own = own.filter(|it| !survey.is_vendored(&survey.root, &it.home));
    Ok(Planned {
        candidate,
        tests: sources(plan.tests()).into_iter().collect(),
        tested: own.flat_map(sources).collect(),
        plan,
    })
}

fn overlap(first: &FxHashSet<PathBuf>, second: &FxHashSet<PathBuf>) -> bool {
    2 * first.intersection(second).count() > first.len().min(second.len())
}

/// One target for each set of tests.
fn pick(mut planned: Vec<Planned<'_>>, only_one: bool) -> Vec<Planned<'_>> {
    planned.retain(|it| only_one || !it.tests.is_empty());
    // What no scheme tests, in a project whose schemes test others, has often been left to decay.
    let has_scheme = |it: &Planned| it.plan.launch.configuration.is_some();
    let with_schemes = (planned.iter())
        .filter(|it| has_scheme(it) && !it.plan.launch.is_disabled)
        .map(|it| &it.candidate.container);
    let with_schemes = FxHashSet::from_iter(with_schemes.cloned());
    planned.sort_by_key(|it| {
        (
            it.plan.lacks_something(),
            it.plan.launch.is_disabled,
            !has_scheme(it) && with_schemes.contains(&it.candidate.container),
            it.candidate.platform,
            is_manifest(&it.candidate.container),
            !it.candidate.is_native,
            Reverse(it.tests.len()),
            it.candidate.container.iter().count(),
        )
    });
    let mut distinct: Vec<Planned> = Vec::new();
    for next in planned {
        // A few files that a large target also has do not stand for it.
        let has =
            |own: &Planned| 2 * own.tests.intersection(&next.tests).count() > next.tests.len();
        let is_variant = |own: &Planned| {
            overlap(&own.tests, &next.tests)
                && own.candidate.platform != next.candidate.platform
                && 2 * own.tests.len() >= next.tests.len()
        };
        if !distinct.iter().any(|own| has(own) || is_variant(own)) {
            distinct.push(next);
        }
    }
    let outdoes = |(index, own): (usize, &Planned), (other_index, other): (usize, &Planned)| {
        let is_larger = (own.tests.len(), other_index) > (other.tests.len(), index);
        let is_elsewhere = own.candidate.container != other.candidate.container;
        let are_rivals = is_manifest(&own.candidate.container)
            != is_manifest(&other.candidate.container)
            && overlap(&own.tested, &other.tested);
        if other.plan.launch.is_disabled != own.plan.launch.is_disabled {
            return other.plan.launch.is_disabled;
        }
        is_larger
            && (only_one
                || is_elsewhere && (are_rivals || other.candidate.is_demo)
                || own.candidate.platform < other.candidate.platform
                || overlap(&own.tests, &other.tests))
    };
    let all = || distinct.iter().enumerate();
    let kept = Vec::from_iter(all().map(|other| !all().any(|own| outdoes(own, other))));
    let kept = distinct.into_iter().zip(kept);
    kept.filter_map(|(it, is_kept)| is_kept.then_some(it))
        .collect()
}

fn describe(it: &Candidate) -> String {
    let platform = it.platform.names().title;
    format!("{} ({platform}, {})", it.name, shown(&it.container))
}

fn listing<'a>(title: &str, candidates: impl Iterator<Item = &'a Candidate>) -> String {
    let mut candidates = Vec::from_iter(candidates);
    candidates.sort_by_key(|it| it.is_demo);
    let mut lines = Vec::from_iter(candidates.iter().take(MAX_LISTED).map(|it| describe(it)));
    if candidates.len() > MAX_LISTED {
        lines.push(format!("and {} more", candidates.len() - MAX_LISTED));
    }
    match lines.is_empty() {
        true => String::new(),
        false => format!("\n{title}:\n  {}", lines.join("\n  ")),
    }
}

fn nothing_to_run(survey: &Survey, swift: &[Planned]) -> Error {
    let files = swift.iter().flat_map(|it| &it.plan.tests().left_out);
    let files = Vec::from_iter(files.map(|it| shown(it)));
    Error::Project(match files.is_empty() {
        true => format!(
            "there is no unit test target with sources in {}; give a project or a package that has \
             one, or the tests' source files",
            shown(&survey.start)
        ),
        false => format!(
            "the tests are all in Swift, which cannot be built. Left out:\n  {}",
            files.join("\n  ")
        ),
    })
}
