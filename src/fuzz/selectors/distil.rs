//! `--minimize-corpus`: keeps few inputs that together take every edge of the corpus.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::input::Step;
use super::store::{self, Store};
use super::target::Target;
use super::trial::may_be_kept;
use super::workers::Workers;

struct Member {
    path: PathBuf,
    edges: Vec<u32>,
    size: usize,
}

/// Sets the others aside, and gives how many they are and how many there were. An input that
/// cannot be read, fails or is cut short stays, as its edges are not known.
pub fn distil(store: &Store, target: &Target, workers: &Workers) -> Result<(usize, usize), String> {
    let paths = store.list("corpus")?;
    let members = workers.each(&paths, |executor, path| {
        let input = store::read_input(path, target).ok()?;
        may_be_kept(&executor.run(&input)).then(|| {
            let mut edges = Vec::new();
            executor.machine().drain_edges(|edge, _| edges.push(edge));
            let size = |step: &Step| step.size() * step.times as usize;
            Member {
                path: path.clone(),
                edges,
                size: input.steps.iter().map(size).sum(),
            }
        })
    });
    let members = Vec::from_iter(members.into_iter().flatten());
    let needless = needless(&members);
    for &member in &needless {
        store.set_aside(&members[member].path)?;
    }
    Ok((needless.len(), paths.len()))
}

/// Takes whichever adds the most edges, again and again, and gives the positions of the rest.
fn needless(members: &[Member]) -> Vec<usize> {
    let rank = |position: usize, gain: usize| (gain, Reverse((members[position].size, position)));
    let ranks = (0..members.len()).map(|it| rank(it, members[it].edges.len()));
    let mut queue = BinaryHeap::from_iter(ranks);
    let (mut covered, mut needless) = (FxHashSet::<u32>::default(), Vec::new());
    while let Some((promised, Reverse((_, position)))) = queue.pop() {
        let edges = &members[position].edges;
        match edges.iter().filter(|it| !covered.contains(*it)).count() {
            0 => needless.push(position),
            gain if gain == promised => covered.extend(edges),
            gain => queue.push(rank(position, gain)),
        }
    }
    needless
}
