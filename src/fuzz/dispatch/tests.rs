use super::*;
use crate::objc::check::bugs::Bug;

fn settings(seed: u64, operations: u64, jobs: usize) -> Settings {
    Settings {
        seed,
        operations: Some(operations),
        time: None,
        jobs,
        shard: (0, 1),
    }
}

#[test]
fn the_runtime_agrees_with_the_model() {
    let outcome = run(&settings(0, 60_000, 2)).unwrap();
    if let Some(disagreement) = outcome.disagreement {
        panic!("{disagreement}");
    }
    let tally = outcome.tally;
    assert!(outcome.operations >= 60_000 && outcome.cases.len() == 5);
    assert!(tally.hits.min(tally.misses) > 10_000, "{outcome}");
    let rarest = tally.initializes.min(tally.resolves).min(tally.loads);
    assert!(rarest > 100, "{outcome}");
}

#[test]
fn cases_that_once_disagreed_now_agree() {
    // Under 646: a swizzled +load, and a resolver that changes the superclass inside +initialize.
    for seed in [12725490936973999711, 9919104300721847065] {
        assert_eq!(run(&settings(seed, 1, 1)).unwrap().disagreement, None);
    }
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let [one, three] = [1, 3].map(|jobs| run(&settings(7, 4_000, jobs)).unwrap());
    assert_eq!(one, three);
}

/// The bug is found, its case is small and has `clues`, and its seed repeats it at once.
fn assert_caught(inject: fn(&mut Machine), clues: &[&str]) {
    let outcome = run_prepared(&settings(0, 60_000, 1), inject).unwrap();
    let report = outcome.disagreement.expect("the bug went unnoticed");
    println!("after {} operations: {report}", outcome.operations);
    for clue in clues.iter().chain(&["the model ", ", but the runtime "]) {
        assert!(report.contains(clue), "no `{clue}` in {report}");
    }
    // A whole case takes over 400 lines.
    assert!(report.lines().count() < 40, "{report}");
    let seed = report.rsplit(' ').nth(2).unwrap().parse().unwrap();
    let again = run_prepared(&settings(seed, 1, 1), inject).unwrap();
    assert_eq!(again.disagreement, Some(report));
}

#[test]
fn a_missed_subclass_flush_is_caught() {
    assert_caught(
        |m| Bug::AddedMethodSparesSubclasses.inject(m),
        &["the model misses", "the runtime hits"],
    );
}

#[test]
fn half_an_exchange_is_caught() {
    assert_caught(
        |m| Bug::ExchangeForgetsSecondMethod.inject(m),
        &["method_exchangeImplementations", "the runtime hits"],
    );
}

#[test]
fn the_wrong_category_order_is_caught() {
    assert_caught(|m| Bug::OldestCategoryWins.inject(m), &["(Category)"]);
}

#[test]
fn the_wrong_initialize_order_is_caught() {
    assert_caught(
        |m| Bug::SubclassInitializesFirst.inject(m),
        &["the model initializes", "the runtime initializes"],
    );
}

#[test]
fn the_wrong_load_order_is_caught() {
    assert_caught(|m| Bug::CategoriesLoadFirst.inject(m), &["the next +load"]);
}
